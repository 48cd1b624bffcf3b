from pairwatch import api
from support.running import pairwatch
from support.shared import DATA, needs_shared

HEADER = "round,white,black,result\n"
# B needs four games for the semi-final, and so has the most points.
LONG_ROAD = "1,A,D,1-0\n1,B,C,½-½\n1,C,B,½-½\n1,B,C,½-½\n1,C,B,0-1\n2,A,B,1-0\n2,C,D,0-1\n"


def order(path, *options):
    rows = pairwatch("standings", path, *options, "--to", "json").json["rows"]
    return [(row["rank"], row["name"]) for row in rows]


def test_the_winner_ranks_first_unless_a_ranking_by_weights_is_asked_for(tmp_path):
    (tmp_path / "pairwatch.yaml").write_text("system: knockout")
    (path := tmp_path / "cup.csv").write_text(HEADER + LONG_ROAD, "utf-8")
    placed = [(1, "A"), (2, "B"), (3, "D"), (4, "C")]
    assert order(path) == order(path, "--method", "official") == placed
    rows = pairwatch("standings", path, "--method", "llsm", "--to", "json").json["rows"]
    weights = [row["value"] for row in rows if not row["few_games"]]
    assert weights == sorted(weights, reverse=True)
    assert sorted((row["ranks"]["official"], row["name"]) for row in rows) == placed


def test_the_library_ranks_the_winner_on_penalties_first():
    def match(number, home, away, *score, winner=None):
        return api.Game(number, home, away, *score, winner=winner)

    entrants = tuple(api.Entrant(id_, name) for id_, name in enumerate("ABCD", 1))
    games = match(1, 1, 4, 3, 2), match(1, 2, 3, 5, 0), match(2, 1, 2, 1, 1, winner=1)
    event = api.Tournament("Cup", entrants, games, matches=True)
    assert [(row.rank, row.name) for row in api.standings(event).rows[:2]] == [(1, "A"), (2, "B")]
    by_weights = api.standings(event, api.Options(method="llsm"))
    assert [row.rank for row in by_weights.rows[:2]] == [1, 1]


def test_the_library_and_the_job_agree(tmp_path):
    (path := tmp_path / "cup.csv").write_text(
        HEADER + LONG_ROAD.removesuffix("2,C,D,0-1\n"), "utf-8"
    )
    job = api.load(path)
    assert api.standings(job.event) == job.standings()
    assert [row.name for row in job.standings().rows[:2]] == ["A", "B"]


@needs_shared
def test_the_world_cup_has_its_real_first_four():
    names = [name.split(",")[0] for _, name in order(DATA / "ko_fide_world_cup_2023.csv")[:4]]
    assert [name.split()[0] for name in names] == ["Carlsen", "Praggnanandhaa", "Caruana", "Abasov"]


def test_a_semi_final_is_not_taken_for_the_third_place_match(tmp_path):
    quarters = "1,A,H,1-0\n1,D,E,1-0\n1,B,G,1-0\n1,C,F,1-0\n"
    (path := tmp_path / "cup.csv").write_text(
        f"{HEADER}{quarters}2,A,D,1-0\n2,B,C,1-0\n3,A,B,1-0\n"
    )
    assert order(path)[:4] == [(1, "A"), (2, "B"), (3, "D"), (3, "C")]


def test_a_finalist_who_withdraws_is_second(tmp_path):
    (tmp_path / "pairwatch.yaml").write_text("system: knockout\nwithdrawn: [A]")
    (path := tmp_path / "cup.csv").write_text(f"{HEADER}1,A,D,1-0\n1,B,C,1-0\n")
    assert order(path)[:2] == [(1, "B"), (2, "A")]
