"""What each view says, without a browser."""

import re
from dataclasses import replace

import pytest

from pairwatch.adapters.page.bracket import ROUGH_ODDS
from pairwatch.adapters.page.render import event_html
from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.standings.table import standings
from support.day import Day
from support.events import field
from support.pages import KNOCKOUT, Read, contents, knockout, page_of, swiss

ENTRIES = "name,rating\n" + "".join(f"P{at},{2400 - 50 * at}\n" for at in range(1, 9))
QUARTERS = "round,white,black,result\n1,P1,P8,1-0\n1,P2,P7,1-0\n1,P3,P6,1-0\n1,P4,P5,1-0\n"
BOARDS = """round,home_team,away_team,board,white,black,result
1,Lions,Tigers,1,Ann,Eve,1-0
1,Lions,Tigers,2,Fay,Bob,½-½
1,Bears,Wolves,1,Cat,Gus,0-1
1,Bears,Wolves,2,Hal,Dan,1-0
"""


def drawn(root, settings, *saves):
    """The event's page and the list of events, after a daemon has seen each save in turn."""
    day = Day(root)
    day.save("pairwatch.yaml", settings, refresh=False)
    for save in saves:
        for name, text in save.items():
            day.save(name, text, refresh=False)
        day.refresh()
    day.folder.draw_pages()
    [page] = root.glob("out/*/index.html")
    return Read(page.read_bytes()), Read((root / "out" / "index.html").read_bytes())


def ties(page):
    return [tie.xpath(".//a/text()") for tie in page.tree.xpath("//div[@class='tie']")]


@pytest.mark.parametrize("announced", [False, True])
def test_a_semi_final_without_a_row_is_an_open_tie(tmp_path, announced):
    before = {"entries.csv": ENTRIES, "results.csv": QUARTERS}
    after = before | {"results.csv": QUARTERS + "2,P1,P4,1-0\n"}
    page, _ = drawn(tmp_path, "system: knockout", *[before] * announced, after)
    assert page.state == "In play, 1 of 2 results" and ["P2", "P3"] in ties(page)
    assert "bye" not in page.texts("//section[@id='bracket']")[0]
    finalists = dict(zip(page.column("Name", "odds"), page.column("Final", "odds"), strict=True))
    assert finalists.keys() == {"P1", "P2", "P3"} and finalists["P1"] == "100.0%"


def test_opponents_that_no_file_names_are_not_invented_and_the_odds_stay():
    page = Read(page_of(replace(field(8), games=(Game(1, 1, 8, 1, 0),)), KNOCKOUT, draft=False))
    assert len(ties(page)) == 1 and "bye" not in page.texts("//section[@id='bracket']")[0]
    assert len(page.rows("odds")) == 7 and page.column("Semi-final", "odds").count("100.0%") == 1


def test_one_game_of_two_leaves_the_round_in_play_and_counts_in_the_odds():
    def page(score):
        event = replace(field(2), games=(Game(1, 1, 2, score, 1 - score),))
        return Read(page_of(event.with_rules(games_per_tie=2), KNOCKOUT, draft=False))

    def chance(page):
        [row] = (row for row in page.rows("odds") if row[0].endswith("0001"))
        return float(row[1].removesuffix("%"))

    won, lost = page(1), page(0)
    assert won.state == "In play" and chance(won) > chance(lost) + 20
    assert won.texts("//section[@id='standings']/h2") == ["Standings during round 1"]


def test_the_list_of_events_says_that_a_knockout_is_finished(tmp_path):
    results = QUARTERS + "2,P1,P4,1-0\n2,P2,P3,1-0\n3,P1,P2,0-1\n"
    files = {"entries.csv": ENTRIES, "results.csv": results}
    page, index = drawn(tmp_path, "system: knockout", files)
    assert page.state == index.state == "Finished" and "Won by P2" in index.texts("//li")[0]


def test_approximate_odds_say_so_wherever_a_chance_stands():
    event, options = knockout(16, 0), Options(system="lookahead")
    announced = replace(contents(event, KNOCKOUT), options=options, knockout="lookahead")
    page = Read(event_html(announced, lambda: None))
    for view in ("odds", "bracket"):
        assert ROUGH_ODDS in " ".join(page.texts(f"//section[@id='{view}']/p"))


@pytest.mark.parametrize("method", ["official", "llsm"])
def test_arrows_crosstable_and_chart_keep_to_the_deciding_order_and_name_it(method):
    event, options = swiss(16, 5), Options(system="swiss", method=method)
    page = Read(page_of(event, options))
    order = f"in the {'LLSM' if method == 'llsm' else method} order"
    for place in ("*[@id='standings']/dl", "*[@id='crosstable']/p", "figure[1]/figcaption"):
        assert order in page.texts(f"//{place}")[0]
    assert [row[1] for row in page.rows("crosstable")] == page.column("Name")
    tables = [standings(event.after_round(number), options).rows for number in range(1, 6)]
    by_method = [rows for rows in tables if rows[0].value is not None]
    assert (len(by_method) < 5) == (method == "llsm")
    ranks = [next(row.rank for row in rows if row.id == 1) for rows in by_method]
    assert page.people["1"]["ranks"] == ranks


def test_a_card_explains_equal_points_by_the_tie_break_and_not_by_logarithms():
    data = page_of(swiss(16, 4))
    sentences = [text for card in Read(data).people.values() for text in card["beside"]]
    wording = r"Behind .+ on the tie-break BH/C1, [\d.]+ to [\d.]+\. .+ opponents' points"
    assert any(re.match(wording, text) for text in sentences) and b"logarithm" not in data


def test_names_with_barred_letters_stand_under_the_plain_ones():
    names = ["Zed", "Łukasiewicz", "Øster", "Lutz", "O'Neil", "Đorđević", "Oak", "Lee"]
    listed = [row[0] for row in Read(page_of(swiss(8, 0, names))).rows("names")]
    assert listed == ["Đorđević", "Lee", "Łukasiewicz", "Lutz", "Oak", "O'Neil", "Øster", "Zed"]


@pytest.mark.parametrize("matches", [False, True])
def test_every_ranking_that_a_chart_names_is_explained_under_it(matches):
    page = Read(page_of(replace(swiss(10, 5), matches=matches), draft=False))
    for title in ("Map of rankings", "Relative weights"):
        figure = f"//figure[svg/@aria-label='{title}']"
        labels = set(page.texts(f"{figure}/svg/text[not(contains(@class, 'quiet'))]"))
        assert labels and labels <= set(page.texts(f"{figure}//dt"))
    assert ({"A-LLSM", "C-EM", "Mix"} <= set(page.texts("//figure//dt"))) == matches


def test_a_league_outside_chess_has_won_drawn_and_lost():
    games = Game(1, 1, 2, 3, 0), Game(2, 3, 1, 1, 1), Game(3, 2, 3, 2, 0)
    teams = tuple(Entrant(at, name) for at, name in enumerate("ABC", 1))
    page = Read(page_of(Tournament("League", teams, games, matches=True), draft=False))
    columns = zip(*map(page.column, ("Name", "P", "W", "D", "L")), strict=True)
    assert list(map("".join, columns)) == ["A2110", "B2101", "C2011"]
    assert not Read(page_of(swiss())).tree.xpath("//th[@data-label='W']")


def test_groups_and_the_schedule(tmp_path):
    results = "round,home,away,home_score,away_score\n1,P1,P8,2,0\n"
    files = {"entries.csv": ENTRIES, "results.csv": results}
    page, _ = drawn(tmp_path, "system: round-robin\ngroups: 2\nscoring: 3-1-0", files)
    assert page.rows("groups")[0][:7] == ["1", "P1", "1", "1", "0", "0", "3"]
    assert page.texts("//*[@id='groups']//th[@class='name']") == ["Group A", "Group B"]
    assert len(page.rows("schedule")) == 12
    assert ["Group A", "P1", "2–0", "P8"] in page.rows("schedule")


def test_a_team_event_has_line_ups_and_standings_by_board(tmp_path):
    page, _ = drawn(tmp_path, "rounds: 3", {"results.csv": BOARDS})
    assert page.rows("lineups")[:2] == [
        ["1", "Ann", "1–0", "Eve"],
        ["2", "Bob", "½–½", "Fay"],
    ]
    assert page.texts("//*[@id='lineups']//td[@title='White']")[:2] == ["Ann", "Fay"]
    assert page.texts("//*[@id='lineups']//th")[:4] == ["Board", "Lions", "1½–½", "Tigers"]
    assert [row[:4] for row in page.rows("players")[:2]] == [
        ["1", "Ann", "Lions", "1"],
        ["1", "Gus", "Wolves", "1"],
    ]


def test_the_prize_list_leaves_out_a_category_from_a_private_column(tmp_path):
    entries = ENTRIES.replace("rating", "rating,fee").replace("0\n", "0,waived\n")
    settings = "system: swiss\nrounds: 3\nprizes:\n  places: 100, 50\n  fee waived: 7"
    page, _ = drawn(tmp_path, settings, {"entries.csv": entries, "results.csv": QUARTERS})
    assert [(row[1], row[4]) for row in page.rows("prizes")] == [(f"P{n}", "37.50") for n in "1234"]
    assert page.texts("//*[@id='prizes']/h2") == ["Prizes as things stand"]
    assert "waived" not in page.tree.text_content()


def test_a_board_shows_its_shoot_out(tmp_path):
    results = "round,home,away,result\n1,P1,P4,1-1 (3-4 pens)\n1,P2,P3,\n"
    entries = "name\nP1\nP2\nP3\nP4\n"
    page, _ = drawn(tmp_path, "system: knockout\n", {"e.csv": entries, "r.csv": results})
    assert "1–1 (3–4 pens)" in page.rows("boards")[0]
