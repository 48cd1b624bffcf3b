"""Tables that were not made for us: football sites' results, and entry lists with any columns."""

from pathlib import Path

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common import workbook
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, UnknownFormat
from pairwatch.job.audit import audit
from pairwatch.job.prepare import prepare
from pairwatch.job.settings.keys import Settings
from support.tables import RESULTS, games_by_name, points_by_name, table

CASES = Path(__file__).parents[3] / "cases"


def case(file):
    return registry.read(Source(file, (CASES / file).read_bytes()))


@pytest.mark.parametrize("file", ["football/ft.csv", "football/fthg.csv"])
def test_football_cases(file):
    event = case(file).event
    assert games_by_name(event) == [(1, "Arnvik", "Brisco", 2, 1)]
    assert (event.games[0].sides_known, event.points) == (True, {1: 3, 2: 0})


@pytest.mark.parametrize(
    ("text", "win"),
    [
        (
            "Div,Date,Time,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HTR,HS,AS,B365H,B365>2.5,,\n"
            "E0,08/01/26,15:00,A,B,0,1,A,0,0,D,9,9,2.1,1.9,,\nE0,01/02/26,15:00,B,C,0,0,D\n"
            "E0,02/02/26,15:00,C,A\n,,,,,,\n",
            3,
        ),
        (
            "Country,League,Season,Date,Home,Away,HG,AG,Res\nX,L,2026,08/01/2026,A,B,0,1,A\n"
            "X,L,2026,01/02/2026,B,C,0,0,D\nX,L,2026,02/02/2026,C,A,,,\n",
            3,
        ),
        (
            "Round,Date,Team 1,FT,HT,Team 2\n?,Thu Jan 8 2026,A,0-1,0-0,B\n"
            "?,(Sun) Feb 1 2026 (W5),B,0-0,0-0,C\n?,Mon Feb 2 2026(P),C,?,?,A\n",
            3,
        ),
        (
            "Wk,Day,Date,Time,Home,xG,Score,xG,Away,Attendance,Venue,Referee,Match Report,Notes\n"
            "1,Thu,2026-01-08,,A,1.1,0–1,0.4,B,,,,Match Report,\n,,,,,,,,,,,,,\n"
            "2,Sun,2026-02-01,,B,1.1,0–0,0.4,C,,,,Match Report,\n"
            "3,Mon,2026-02-02,,C,,,,A,,,,Head-to-Head,Match Postponed\n",
            3,
        ),
        (
            "Match Number,Round Number,Date,Location,Home Team,Away Team,Result\n"
            "1,1,08/01/2026 20:00,Park,A,B,0 - 1\n2,2,01/02/2026 20:00,Park,B,C,0 - 0\n"
            "3,Final,02/02/2026 20:00,Park,C,A,\n",
            2,
        ),
    ],
)
def test_a_league_as_each_site_publishes_it(text, win):
    event = combine([registry.read(Source("league.csv", text.encode()))])[0]
    assert [game[:3] for game in games_by_name(event)] == [
        (1, "A", "B"),
        (2, "B", "C"),
        (3, "C", "A"),
    ]
    assert points_by_name(event) == {"A": 0, "B": win + 1, "C": 1}
    assert [game.is_open for game in event.games] == [False, False, True]


@pytest.mark.parametrize(
    ("file", "count", "unused"),
    [("name-class/entries.csv", 4, ("Class",)), ("seed-club-email/entries.csv", 6, ("email",))],
)
def test_unused_columns_are_named(file, count, unused):
    reading = case(file)
    assert (len(reading.event.entrants), reading.unused_columns) == (count, unused)


def test_each_sheets_columns_are_named():
    sheets = [
        workbook.Sheet("List", [["Name", "Paid"], ["A", "y"], ["B", "n"]]),
        workbook.Sheet("Phones", [["Name", "Phone"], ["Caretaker", "1"]]),
        workbook.Sheet("Games", [[*RESULTS.strip().split(","), "ECO"], ["1", "A", "B", "1-0"]]),
    ]
    reading = registry.read(Source("event.xlsx", workbook.write_sheets(sheets)))
    assert reading.unused_columns == ("Paid (List)", "ECO (Games)")
    assert [notice.message for notice in reading.notices] == ['The sheet "Phones" was not read.']


@pytest.mark.parametrize(
    "text",
    [
        "Players\nAnna\nBo\n",
        "Club night\n\nParticipants:\nAnna\nBo\n",
        "Player,Shoe\nAnna,38\nBo,44\n",
        "Timestamp,Student Name,Year group,Lunch\n1,Anna,5,y\n2,Bo,6,n\n",
        "First name,Class\nAnna,5A\nBo,5B\n",
        "Surname,Given name,E-mail\nAnna,,a@b\nBo,,b@b\n",
        "Spring Cup;;\nName;T-shirt;Phone\nAnna;S;1\nBo;M;2\n",
    ],
)
def test_entry_lists_with_any_columns(text):
    assert [entrant.name for entrant in table(text).event.entrants] == ["Anna", "Bo"]


@pytest.mark.parametrize(
    "header",
    ["name,phone,address", "name,home,work", "id,name,value", "name,category,price", "name,1,2"],
)
def test_other_tables_of_names_are_not_events(header):
    with pytest.raises(UnknownFormat):
        table(f"{header}\nAnna,17,25\n")


def test_marked_ratings():
    assert case("rating-suffix/e.csv").event.entrants[1].rating == 1850
    cells = ["1850P", "1850P12", "1850/12", "(1850)", "1850*", "1850 (N)", "unr.", "UNR"]
    text = "Name,USCF Rating\n" + "\n".join(f"P{at},{cell}" for at, cell in enumerate(cells))
    assert [entrant.rating for entrant in table(text).event.entrants] == [1850] * 6 + [None] * 2
    with pytest.raises(InputError):
        table("name,rating\nA,185O\n")


def test_the_choice_between_two_ratings_is_shown():
    reading = table("Name,Club rating,FIDE rating\nA,1500,1700\n")
    assert reading.event.entrants[0].rating == 1700
    assert 'from "FIDE rating", not from "Club rating"' in reading.notices[0].message


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (RESULTS + "1,A,B,2-x\n1,C,-,1-0\n1,E,F,1-0\nx,G,H,1-0\n1,I,J,1,0\n", [2, 3, 5, 6]),
        ("name,rating\nA,high\nB,1500\nb,1600\nC,1,5\n", [2, 4, 5]),
    ],
)
def test_all_mistakes_are_reported_at_once(text, lines):
    with pytest.raises(InputError) as caught:
        table(text)
    assert [notice.line for notice in caught.value.notices] == lines


def test_a_match_with_more_points_than_boards_is_queried():
    reading = case("impossible-match/r.csv")
    [notice] = combine([reading])[1]
    assert "B - A in round 2 is scored 2-3" in notice.message
    [broken] = audit(prepare([reading], Settings())).broken
    assert broken.startswith("Round 2: B - A is scored 2-3")


def from_text(text):
    return registry.read(Source("table.csv", text.encode()))


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Rating 2025,Rating 2026", "1500,1600"),
        ("Rating 2026,Rating 2025", "1600,1500"),
        ("Old rating,New rating", "1500,1600"),
        ("Elo Dec 2025,Elo January 2026", "1500,1600"),
        ("Elo Feb 2026,Elo Apr 2026", "1500,1600"),
        ("Old rating,New rating", "1600,"),
        ("Rating,New rating", "1600,1500"),
        ("Rating 2025,Blitz rating 2026", "1600,1500"),
    ],
)
def test_the_later_of_two_like_ratings_is_used(headings, cells):
    event = from_text(f"Player,{headings}\nA,{cells}\nB,{cells}\n").event
    assert [entrant.rating for entrant in event.entrants] == [1600, 1600]


def test_a_tours_points_give_the_strengths():
    event = from_text("Player,ATP Points\nA,320\nB,11500\n").event
    ranked = from_text("Player,Ranking points\nA,320\nB,11500\n").event
    assert [entrant.rating for entrant in event.entrants] == [320, 11500]
    assert event == ranked


@pytest.mark.parametrize("heading", ["", "v", "FT Score"])
def test_the_score_may_stand_between_the_sides(heading):
    event = from_text(f"Round,Home,{heading},Away\n1,A,2 - 1,B\n1,C,0 - 3,D\n").event
    assert games_by_name(event) == [(1, "A", "B", 2, 1), (1, "C", "D", 0, 3)]


def test_footystats_writes_a_match_still_to_come_as_a_goalless_draw():
    event = from_text(
        "status,home_team_name,away_team_name,Game Week,home_team_goal_count,away_team_goal_count\n"
        "complete,A,B,1,2,1\ncomplete,C,D,1,0,0\nincomplete,B,C,2,0,0\nsuspended,D,A,2,0,0\n"
    ).event
    assert points_by_name(event) == {"A": 3, "B": 0, "C": 1, "D": 1}
