import random
import subprocess
import sys

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import table as tables
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError, TooLarge
from pairwatch.core.model import MATCH_SCORING, ByeKind, Entrant, GameStatus
from support.shared import DATA, needs_shared
from support.tables import MATCHES, RESULTS, games_by_name, points_by_name, table

CLEAN = RESULTS + '1,"Peña, Ana",Jörg,0.5-0.5\n1,Zoë,bye,\n2,Zoë,Jörg,+-\n'
DATED = "date,home,away,result\n"


@pytest.mark.parametrize(
    "text",
    [
        "rank,id,name,points,value\n1,1,Anna,3,0.5\n",
        "item,count\n" + "pens,2\n" * 4 + "name\n",
        '{\n"participant": [\n',
        "<team>\n",
        "012 Open\n001    1      Anna\n",
        "",
    ],
)
def test_other_files_are_not_recognised(text):
    assert not tables.recognises(Source("other.csv", text.encode()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_table_as_people_save_it(encoding, separator):
    text = (
        "Club Open;;;;\r\n\r\n Rd. ;WHITE;Notes;Black; Result ;;\r\n"
        "R1;Peña,  Ana;late;Jörg ;0,5 – 0,5;;no heading\r\n;;;;\r\n1.0;Zoë;;BYE\r\n"
        "Round 2\r\n2;zoë;;JÖRG;+/-\r\nTotal;;;;2\r\n"
    )
    assert table(text.replace(";", separator), encoding=encoding).event == table(CLEAN).event


def test_an_entry_list():
    reading = table("No.,Name,Elo,RD,Team,Fed,FIDE ID,Title\n7,Anna,2100,50,Rooks,GER,12,FM\n,Bo,0")
    anna = Entrant(7, "Anna", 2100, 50, club="Rooks", federation="GER", fide_id="12", title="FM")
    assert reading.event.entrants == (anna, Entrant(8, "Bo"))
    assert (reading.numbered, reading.whole, reading.lines) == (True, False, {7: 2, 8: 3})


@pytest.mark.parametrize(
    "text",
    [
        "name\nBerg, Anna\nBo\n",
        "```csv\nname\nBerg, Anna\nBo\n```\n",
        "Players\n\nname\nBerg, Anna\nBo\n",
        "Team\nname;rating\nBerg, Anna\nBo\n",
        "Last name,First name\nBerg,Anna\nBo,\n",
        'id,name\nx7,"Berg, Anna"\nx3,Bo\n',
        'name,rating\n"Berg, Anna",unrated\n# late:\nBo,\nBYE,0\nTotal,0\n',
    ],
)
def test_a_list_of_names_is_numbered_by_row(text):
    assert table(text).event.entrants == (Entrant(1, "Berg, Anna"), Entrant(2, "Bo"))


def test_a_footer_that_could_be_an_entrant_is_pointed_out():
    assert [each.line for each in table("name,rating\nA,1500\n\nPrinted today\n").notices] == [4]


def test_every_kind_of_bye():
    event = table(
        RESULTS + "1,A,B,1-0\n1,C,bye,\n1,D,Half-point bye,\n1,zero point bye,E,\n"
        "1,F,full-point bye,\n1,G,absent,\n1,bye,H,0-½\n1,I,,bye\n2,A,bye,½\n"
    ).event
    assert [bye.kind for bye in event.byes] == [
        *("pairing", "half", "zero", "full", "absent", "pairing", "pairing"),
        ByeKind.HALF,
    ]
    assert list(points_by_name(event).values()) == [1, 0, 1, 0.5, 0, 1, 0, 0.5, 1]


def test_match_scores_give_match_points():
    event = table(MATCHES + "1,A,B,2.5,1.5\n1,C,D,2,2\n1,E,F,+,-\n1,G,bye,2,\n").event
    assert (event.matches, event.rules.boards, event.scoring) == (True, 4, MATCH_SCORING)
    assert list(event.points.values()) == [2, 0, 1, 1, 2, 0, 2]
    assert list(event.game_points.values()) == [2.5, 1.5, 2, 2, 4, 0, 2]


def test_nil_nil_is_a_draw_in_football_and_a_double_forfeit_in_chess():
    assert table(MATCHES + "1,A,B,0,0\n").event.points == {1: 1, 2: 1}
    assert table(RESULTS + "1,A,B,0-0\n").event.games[0].status is GameStatus.FORFEIT


def test_a_winner_column_is_enough():
    event = table("round,player 1,player 2,winner\n1,A,B,b\n1,C,D,draw\n").event
    assert games_by_name(event) == [(1, "A", "B", 0, 1), (1, "C", "D", 0.5, 0.5)]
    assert not event.games[0].sides_known


@pytest.mark.parametrize(
    "days",
    ["2024-03-15 2024-02-01", "15.3.24 1.2.24", "3/15/2024 2/1/2024", "15-Mar-24 1-Feb-24"],
)
def test_dates_give_rounds(days):
    later, earlier = days.split()
    reading = table(f"{DATED}{later},A,C,1-0\n{earlier},A,B,1-0\n{later},E,F,1-0\n")
    assert [game[:3] for game in games_by_name(reading.event)] == [
        (1, "A", "B"),
        (2, "A", "C"),
        (2, "E", "F"),
    ]
    assert "date order" in reading.notices[0].message


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("white,black,result\nA,B,1-0", 1, "no column for the round"),
        ("round,white,black\n1,A,B", 1, "no column for the result"),
        ("round,white,result\n1,A,1-0", 1, "one of the two sides"),
        ("round,white,black,result,White\n1,A,B,1-0,C", 1, "Two columns"),
        (RESULTS + "1,A,a,1-0", 2, "both sides"),
        (RESULTS + "1,A,B,1-0\n\n1,C,A,1-0", 4, "already in round 1, on line 2"),
        (RESULTS + "1,A,bye,\n1,A,bye,", 3, "already in round 1"),
        (RESULTS + "1,A,-,1-0", 2, "name is missing"),
        (RESULTS + "0,A,B,1-0", 2, "not a round"),
        (RESULTS + "1,A,B,1-0\n1,C,D,1-1", 3, "match score among single games"),
        (RESULTS + "1,A,B,#NAME?", 2, "formula"),
        (RESULTS + '1,A,B,1-0\n1,"C,D,1-0\n2,A,C,', 3, "does not end"),
        (MATCHES + "1,A,B,2,5,1,5", 2, "7 cells"),
        (MATCHES + "1,A,B,2,", 2, "Only one side"),
        (MATCHES + "1,A,B,-1,2", 2, "not a score"),
        ("round,white,black,result,winner\n1,A,B,1-0,B", 2, "disagree"),
        (DATED + "1/2/2024,A,B,1-0\n2/1/2024,A,C,1-0", 2, "day or the month"),
        ("name,rating\nAnna,1500\nANNA,1600", 3, "also on line 2"),
        ("id,name\n1,A\n1,B", 3, "also on line 2"),
        ("name,rating\nA,nan", 2, "not a number"),
        ("name,mu,variance\nA,0,-1", 2, "too low"),
        ("name\nA,1500", 2, "2 cells"),
        ("name,rating\n", 1, "no entrants"),
    ],
)
def test_faults_are_named_with_line_and_remedy(text, line, cause):
    assert tables.recognises(Source("table.csv", text.encode()))
    with pytest.raises(InputError, match=cause) as caught:
        table(text)
    notice = caught.value.notice
    assert (notice.file, notice.line, bool(notice.remedy)) == ("table.csv", line, True)


def test_limits():
    for text in (RESULTS + "101,A,B,1-0", "name\n" + "\n".join(f"P{n}" for n in range(10_001))):
        with pytest.raises(TooLarge):
            table(text)


def test_damaged_files_give_only_named_errors():
    rng = random.Random(2)
    samples = [
        CLEAN,
        "id,name,rating,mu,variance\n1,Jörg,1500,,\n2,Zoë,,0.5,1\n",
        "date;team1;team2;score1;score2;winner;no1;no2\n1.2.24;Zoë;B;2,5;1½;Zoë;2;1\n",
    ]
    pieces = [*',;"\n\r\0-+½09.', "bye", "withdrawn", "nan", "9" * 30, "1e99", "\ufdd0", "²", ""]
    outcomes = set()
    for _ in range(1500):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(4) :]
        try:
            readings = (table(text), table(rng.choice(samples)))
            written = tables.write(Report(combine(readings)[0], readings))
            outcomes.add(tables.recognises(Source("out.csv", written.data)))
        except PairwatchError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_reading_does_not_import_numpy():
    check = "import sys, pairwatch.adapters.merge.events; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@needs_shared
@pytest.mark.parametrize(
    ("file", "games", "boards", "chess"),
    [
        ("olympiad2010.csv", 810, 4, False),
        ("olympiad2022.csv", 1018, 4, False),
        ("olympiad2024.csv", 1017, 4, False),
        ("open_avoine_2024.csv", 1519, None, True),
        ("open_france_rapid_2023.csv", 2333, None, True),
        ("ko_fide_world_cup_2023.csv", 204, None, False),
    ],
)
def test_real_events(file, games, boards, chess):
    event = table((DATA / file).read_text("utf-8")).event
    assert (len(event.games), event.rules.boards, event.chess) == (games, boards, chess)
    assert event.matches is not chess
    assert all(game.played for game in event.games)


@needs_shared
def test_a_football_season_falls_into_its_17_weeks_and_4_play_off_rounds():
    header, *lines = (DATA / "nfl_2002_on.csv").read_text("utf-8").splitlines()
    event = table("\n".join([header, *(line for line in lines if ",2019," in line)])).event
    assert (len(event.entrants), len(event.games), event.last_round) == (32, 267, 21)
