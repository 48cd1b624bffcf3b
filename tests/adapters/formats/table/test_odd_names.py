"""Entrants whose names or notes look like headings, sums, seeds, rounds or withdrawals."""

import pytest

from pairwatch import api
from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from support.running import pairwatch
from support.tables import games_by_name


def read(text, name="table.csv"):
    return registry.read(Source(name, text.replace("|", "\n").encode()))


def saved(folder, text):
    (folder / "entries.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
    return folder / "entries.csv"


def names(holder):
    return [entrant.name for entrant in holder.event.entrants]


@pytest.mark.parametrize(
    "text",
    [
        "Team|Total|Under 12s|Reserves|Open Goal|Group Therapy|Section 8|Bye Bye Birdie|U21|Sum",
        "Team,Rating|Au,1500|Total,|Team,|Berg,1400|Late Night Players,|Camp,1300",
        "Team,Captain|Au,Al|Team,Bo|Total,Ed",
        "Name,Rating|Round,1500|Winner,1400|May,|Name,1200|Nan,1100|Sum,1000|Null,",
        "Name,Rating|Al,1500|Bo,1400||Maria de la Cruz Lopez,|The Artists Formerly Known As,",
        "Team,Section|Total,A|Au,A",
        "Name,Rating,R1|Total,1500,W3|Name,1400,W4|Reserves,,L1|Junior,,L2",
    ],
)
def test_no_entrant_is_lost(text):
    assert names(read(text)) == [row.split(",")[0] for row in text.split("|")[1:] if row]


@pytest.mark.parametrize("last", ["Total,2900", "Total,2 players", "Total:,2||Fee: 5", "Total,"])
def test_a_line_of_sums_is_still_no_entrant(last):
    assert names(read(f"Name,Rating|Al,1500|Bo,1400|{last}")) == [
        "Al",
        "Bo",
    ]


def test_a_rated_bye_is_queried():
    with pytest.raises(InputError, match='line 3: "Bye" has a rating'):
        read("Name,Rating|Al,1500|Bye,1400")
    assert names(read("Name,Rating|Al,1500|Bye,0")) == ["Al"]


@pytest.mark.parametrize("name", ["Under 12s", "Reserves", "Group Therapy", "Section 8", "Junior"])
def test_a_lone_name_that_may_be_a_heading_is_asked_about(tmp_path, name):
    path = saved(tmp_path, f"Team,Rating|Au,1500|Berg,1400|{name},|Camp,1300|Dorf,1200")
    with pytest.raises(api.Question, match=f'line 4: Is "{name}" an entrant') as asked:
        api.load(path)
    entrant, heading = ({answer.key: answer.value} for answer in asked.value.answers)
    assert names(api.load(path, **entrant)) == ["Au", "Berg", name, "Camp", "Dorf"]
    section = {} if name == "Reserves" else {"event": "Main"}
    assert names(api.load(path, **section, **heading)) == ["Au", "Berg"]


def test_the_daemon_divides_a_list_once_it_is_told_of_a_heading(tmp_path):
    saved(tmp_path, "Name,Elo|Al,1500|Bo,1400|Juniors,|Cy,1300|Di,1200")
    (tmp_path / "pairwatch.yaml").write_text("system: swiss\nlone_names: headings\n")
    assert pairwatch("watch", tmp_path, "--once").code == 0
    events = (path.name for path in (tmp_path / "out").iterdir() if path.is_dir())
    assert sorted(map(str.casefold, events)) == ["juniors", "main"]


def test_headings_that_are_nobody_s_name_need_no_gap():
    parts = read("Name|Open|Al|Bo|Under 1400|Cy|Di").sections
    assert {name: names(part) for name, part in parts.items()} == {
        "Open": ["Al", "Bo"],
        "Under 1400": ["Cy", "Di"],
    }
    assert names(read("Team|Group A|Au|Berg|Group B|Camp")) == ["Au", "Berg", "Camp"]
    for rest in ("", "|Cy"):
        assert names(read(f"Name|Al|Bo|Waiting list{rest}")) == ["Al", "Bo"]


@pytest.mark.parametrize(
    ("heading", "row", "out"),
    [
        ("Notes", "Al,withdrawn - ill", True),
        ("Status", "Al,WD", True),
        ("Status", "Al,withdrew after round 2", True),
        ("Club,", "Al,Rooks,withdrawn", True),
        ("Club", "Al (withdrawn),Rooks", True),
        ("Withdrawn?", "Al,✓", True),
        ("Playing?", "Al,No", True),
        ("Status", "Al,reserve", False),
        ("Notes", "Al,not withdrawn", False),
        ("Notes", "Al,withdrawn last year", False),
        ("Notes", "Al,Withdrawn (2019)", False),
        ("Notes", "Al,withdrawn?", False),
        ("Hotel", "Al,waiting list", False),
        ("Last year", "Al,withdrawn", False),
        ("Dropped", "Al,1|Di,2", False),
    ],
)
def test_only_a_plain_withdrawal_counts_and_any_other_is_named(tmp_path, heading, row, out):
    job = api.load(saved(tmp_path, f"Player,{heading}|{row}|Bo|Cy"))
    assert bool(job.event.entrants[0].withdrawn_from) == out
    assert any("Not taken for a withdrawal: Al" in str(note) for note in job.notices) != out


@pytest.mark.parametrize("marks", [(1, 2, 45, 12), (1, 2, 4, 4)])
def test_ages_and_divisions_are_no_seeds(marks):
    rows = (f"{name} ({mark})" for name, mark in zip("ABCD", marks, strict=True))
    assert not any(who.seed for who in read("|".join(["Team", *rows])).event.entrants)


def test_seeds_in_brackets_are_named_and_can_be_declined():
    rows = "|Au (1)|Berg (2)|Camp"
    assert "taken for seeds" in str(read(f"Team{rows}").notices[0])
    assert not any(who.seed for who in read(f"Team,seed{rows}").event.entrants)


def test_an_event_s_name_is_no_round():
    table = "White,Black,Result|A,B,1-0"
    for name in ("5 round swiss", "U12 round robin", "results 2024", "club-3", "results (2)"):
        with pytest.raises(InputError, match="no column for the round"):
            read(table, f"{name}.csv")
    assert read(f"Club 5 Round Swiss|{table}", "round2results.csv").event.last_round == 2
    dated = "Updated week 3|Date,Home,Away,Result|5 Sep,A,B,1-0|12 Sep,B,C,1-0"
    assert read(dated).event.last_round == 2


@pytest.mark.parametrize("days", ["3 Oct|26 Sep|10 Oct", "5 Dec|10 Nov|9 Jan"])
def test_dates_without_a_year_need_not_start_the_season(days):
    rows = (f"{day},A,{other},1-0" for day, other in zip(days.split("|"), "CBD", strict=True))
    event = read("|".join(["Date,Home,Away,Result", *rows])).event
    assert [game[2] for game in games_by_name(event)] == ["B", "C", "D"]


def test_odd_names_in_results():
    event = read(
        "Round,Home,Away,Result|1,Winners 11,Au,1-0|1,Total,,bye|2,Total,Winners 11,"
    ).event
    assert (len(event.games), len(event.byes)) == (2, 1)
    both = read("Round,Match,Score|1,Henry V\xa0- Metz,1-0|1,Au - Ost v Berg,1-0")
    assert names(both) == ["Henry V", "Metz", "Au - Ost", "Berg"]
    with pytest.raises(InputError, match="divided in two ways"):
        read("Round,Match,Score|1,Au - Ost - Berg,1-0")


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("Round,Away,Score,,Home|1,Berg,1,2,Au", (2, 1)),
        ("Round,White,Black,Result,|1,Au,Berg,1,12", (1, 0)),
        ("Round,White,Black,Result,|1,Au,Berg,0,1", (0, 1)),
        ("Round,Winner,Loser|The Final,Au,Berg", (1, 0)),
    ],
)
def test_scores_beside_a_column_without_a_heading(text, score):
    assert games_by_name(read(text).event) == [(1, "Au", "Berg", *score)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name,Surname,Elo|Al,Berg,1500", "Berg, Al"),
        ("Nombre,Apellidos,Elo|Juana,Ana,1500", "Ana, Juana"),
        ("Name,Surname,Elo|Al Berg,Berg,1500", "Al Berg"),
        ("Name,Vorname,Elo|Berg,Al,1500", "Berg, Al"),
    ],
)
def test_a_name_beside_a_surname(text, name):
    assert names(read(text)) == [name]


@pytest.mark.parametrize(
    "rest", ["Total: 2", "|2 players|Updated 3 May", "|Fee £5, on the night", "Bye 1|Bye 2"]
)
def test_remarks_below_a_list_of_one_column(rest):
    reading = read(f"Player|Al|Bo|{rest}")
    assert (names(reading), bool(reading.notices)) == (["Al", "Bo"], True)


def test_runs_and_wickets_are_no_sets():
    with pytest.raises(InputError, match="runs and wickets"):
        read("Round,Home,Away,Result|1,Au,Berg,145/6 - 146/3")


def test_a_likely_misspelling_is_said_once(tmp_path):
    path = saved(tmp_path, "Round,White,Black,Result|1,Al Berg,Bo,1-0|2,Bo,Al Bergg,1-0")
    assert pairwatch("pair", path, "--system", "swiss").messages.count("Did you mean") == 1


def test_footballcsv_s_count_of_matches_is_no_part_of_a_name():
    event = read(
        "Round,Date,Team 1,FT,HT,Team 2|?,(Sun) 10 Feb 1929 (5),Au (1),0-2,?,Berg (1)"
        "|?,(Sun) 17 Feb 1929 (W6),Berg (2),1-1,?,Au (2)"
    ).event
    assert games_by_name(event) == [(1, "Au", "Berg", 0, 2), (2, "Berg", "Au", 1, 1)]


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ("1,0,forfeit", "forfeit"),
        ("3,0,Walkover (Berg ill)", "forfeit"),
        ("0,1,won by default", "forfeit"),
        ("0,0,Postponed", "open"),
        ("1,0,postponed", "played"),
        ("1,0,forfeit claim rejected", "played"),
        ("1,0,no forfeit", "played"),
    ],
)
def test_a_note_beside_a_result(cells, status):
    reading = read(f"round,home,away,home_points,away_points,Notes|1,Au,Berg,{cells}")
    assert reading.event.games[0].status == status
    assert ("Notes" in reading.unused_columns) == (status == "played")


def test_an_event_s_frame_is_read_back(tmp_path):
    results = "round,home,away,result|1,A,B,1F-0F|1,C,D,½-½|2,A,C,0F-0F|2,B,D,"
    event = api.load(saved(tmp_path, results)).event
    assert [game.status for game in event.games] == ["forfeit", "played", "forfeit", "open"]
    assert api.load(api.to_frame(event)).event.games == event.games
