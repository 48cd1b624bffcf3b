import random
from pathlib import Path

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.common import workbook
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, UnknownFormat
from pairwatch.core.model import ByeKind, GameStatus, Structure
from support.tables import games_by_name, points_by_name

CASES = Path(__file__).parents[3] / "cases"


def read(text):
    return registry.read(Source("chart.csv", text.encode()))


def results(event):
    return {
        (game.round, who, game.opponent(who), game.points_of(who))
        for game in event.games
        for who in (game.home, game.away)
    }


@pytest.mark.parametrize(
    ("file", "games", "byes", "points"),
    [
        ("wall-chart/wall.csv", 4, 0, [2, 1, 0.5, 0.5]),
        ("swiss-perfect/e.txt", 4, 0, [2, 1, 0.5, 0.5]),
        ("uscf/crosstable.txt", 3, 2, [2, 1, 0.5, 1]),
    ],
)
def test_cases(file, games, byes, points):
    event = registry.read(Source(file, (CASES / file).read_bytes())).event
    assert (len(event.games), len(event.byes), list(event.points.values())) == (games, byes, points)
    assert {game.sides_known for game in event.games} == {file.startswith("uscf")}


def test_us_chess_gives_colours_and_the_rating_before_the_event():
    event = read((CASES / "uscf/crosstable.txt").read_text()).event
    assert [entrant.rating for entrant in event.entrants] == [1800, 1700, 1600, None]
    assert [(game.home, game.away) for game in event.games] == [(1, 3), (4, 2), (2, 1)]


# {o} is the opponent and {c} the colour. The result is a letter, a sign or a number.
SPELLINGS = [
    *(
        "{l}{o}",
        "{o}{l}",
        "{l}-{o}",
        "{l} #{o}",
        "{n} ({o})",
        "{l} {o}",
        "{s}{o}",
        "{o}:{l}",
        "{o}{s}",
        "{o} {n}",
        "{o}{c}{n}",
        "{o}{c}{d}",
    ),
    *("{s}{c}{o}", "{l}{o}{c}", "{l}{o} ({c})", "{o}{c}{s}", "{c}{o} {n}", "{o} {c} {l}"),
    *("{o};{c};{n}", "{o};{c};{l}", "{o};{c};{s}", "{o};{c};{d}"),
]
HEADINGS = ["R{}", "Rd {}", "Round {}", "{}", "Rnd.{}", "Runde {}"]
APART = ["R{0} Opp;R{0} Col;R{0} Res", "Opp {0};Colour {0};Result {0}", "Opp;Col;Res", "R{};;"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_random_events_in_every_spelling(spelling):
    rng = random.Random(spelling)
    for heading in (APART if ";" in spelling else HEADINGS) * 2:
        ids, rounds = list(range(1, rng.choice([4, 7, 14]) + 1)), range(1, rng.randint(2, 4) + 1)
        cells, points, games, whites = {}, dict.fromkeys(ids, 0), set(), set()
        for number in rounds:
            order = rng.sample(ids, len(ids))
            if len(order) % 2:
                cells[number, order[-1]] = "bye" + ";" * spelling.count(";")
                points[order.pop()] += 1
            for white, black in zip(order[::2], order[1::2], strict=True):
                score = rng.randrange(3)
                whites.add((number, white))
                for who, other, colour, at in (
                    (white, black, "w", score),
                    (black, white, "b", 2 - score),
                ):
                    marks = {"l": "LDW"[at], "s": "-=+"[at], "n": "0½1"[at], "d": f"{at / 2:g}"}
                    cells[number, who] = spelling.format(o=other, c=colour, **marks)
                    points[who] += at / 2
                    games.add((number, who, other, at / 2))
        lines = [";".join(["No", "Name", *map(heading.format, rounds), "Total"])]
        for who in rng.sample(ids, len(ids)):
            row = [str(who), f"P{who}", *(cells[at, who] for at in rounds), str(points[who])]
            lines.append(";".join(row))
        event = read("\n".join(lines)).event
        assert (results(event), event.points) == (games, points), lines
        assert all(game.played for game in event.games)
        known = {(game.round, game.home) for game in event.games if game.sides_known}
        assert known == (whites if "{c}" in spelling else set())


@pytest.mark.parametrize(
    ("kind", "cells"),
    [
        (ByeKind.PAIRING, "bye BYE B B--- -B- 0:W +bye B0 :W"),
        (ByeKind.HALF, "H H--- -H- 0:D ½ =bye H0 0.5"),
        (ByeKind.FULL, "X X--- X0"),
        (ByeKind.ZERO, "0:L Z"),
        (ByeKind.ABSENT, "U U--- -U- F -- : -0 U0"),
    ],
)
def test_rounds_without_a_game(kind, cells):
    for cell in cells.split():
        event = read(f"No,Name,R1\n1,A,W2\n2,B,L1\n3,C,{cell}\n").event
        assert [bye.kind for bye in event.byes] == [kind], cell


@pytest.mark.parametrize("cells", ["X2 F1", "2w+ 1b-", "2:+ 1:-", "+F2 -F1", "X2 L1"])
def test_forfeits(cells):
    first, second = cells.split()
    game = read(f"No,Name,R1\n1,A,{first}\n2,B,{second}\n3,C,4w1\n4,D,3b0\n").event.games[0]
    assert (game.status, game.points_of(1)) == (GameStatus.FORFEIT, 1)


def test_the_next_round_may_be_paired_asked_off_or_blank():
    event = read("#,Name,R1,R2,R3\n1,A,W2,B3,H\n2,B,L1,bye,-\n3,C,,W1,\n4,D,H,wd,\n").event
    assert (event.games[1].home, event.games[1].is_open) == (3, True)
    assert [(bye.entrant, bye.kind) for bye in event.sitting_out(3)] == [(1, "half"), (4, "absent")]


def test_opponents_may_be_places_or_names():
    by_place = read("Place,No,Name,R1\n1,3,C,W3\n2,1,A,bye\n3,2,B,L1\n").event
    by_name = read("Name,R1 Opponent,R1 Result\nA,bye,1\nB,C,0\nC,b,1\n").event
    assert games_by_name(by_place) == games_by_name(by_name) == [(1, "B", "C", 0, 1)]


def test_a_header_of_two_lines_and_running_scores():
    two = read("No,Name,Round 1,,Round 2,,Pts\n,,Opp,Res,Opp,Res,\n1,A,2,1,2,½,1.5\n2,B,1,0,1,½,.5")
    running = read("#,Name,Rd 1,Rd 2\n1,A,W 2,B 2\n,1800,1.0,1.5\n2,B,B 1,W 1\n,unr.,0.0,0.5\n")
    assert results(two.event) == results(running.event)
    assert points_by_name(two.event) == {"A": 1.5, "B": 0.5}


def test_columns_lined_up_with_spaces():
    event = read(
        "Club Open\n\nNo  Name            Feder Rtg  Total  1    2  \n\n"
        "1.  Berg, Anna      SWE   2264 1.5    2:W  3:D\n"
        "2.  Ode, Carl Otto        1900 1      1:L  0:W\n"
        "3.  Li,                        .5      :   1:D\n"
    ).event
    assert points_by_name(event) == {"Berg, Anna": 1.5, "Ode, Carl Otto": 1, "Li": 0.5}
    assert [entrant.rating for entrant in event.entrants] == [2264, 1900, None]


def test_a_round_robin_grid():
    event = read("Name,Rating,1,2,3,Pts\nA,,X,1,½,1.5\nB,,0,X,,0\nC,,½,,X,½\n").event
    assert event.origin.declared.structure is Structure.ROUND_ROBIN
    assert [game[1:] for game in games_by_name(event)] == [("A", "B", 1, 0), ("A", "C", 0.5, 0.5)]


def test_totals_may_show_another_scoring():
    reading = read("Team,R1,Pts\nA,W2,3\nB,L1,0\nC,D4,1\nD,D3,1\n")
    assert (reading.event.scoring.win, len(reading.notices)) == (3, 1)


def test_a_workbook_that_has_lost_its_plus_signs():
    rows = [["No", "Name", 1.0, "Fee"], [1.0, "A", 2.0, "paid"], [2.0, "B", -1.0, ""]]
    reading = registry.read(Source("w.xlsx", workbook.write_sheets([workbook.Sheet("S", rows)])))
    assert games_by_name(reading.event) == [(1, "A", "B", 1, 0)]
    assert reading.unused_columns == ("Fee",)


@pytest.mark.parametrize(
    ("rows", "lines", "cause"),
    [
        ("1,A,W2,1\n2,B,W1,1\n3,C,W4,1\n4,D,D3,.5", [2, 4], 'A has "W2", but B has "W1"'),
        ("1,A,W2,1\n2,B,,0", [2], "B has nothing"),
        ("1,A,W9,1\n2,B,W2,1", [2, 3], "no other entrant has that number"),
        ("1,A,2w1,1\n2,B,1w0,0", [2], "but B has"),
        ("1,A,W2,0\n2,B,L1,1", [2, 3], "total of 0, but the rounds add up to 1"),
        ("1,A,W2,1\n2,B,L1,0\n3,C,late,0\n4,D,#NAME?,0", [4, 5], "neither a game nor a bye"),
        ("1,A,W2,1\n2,B,L1,0\n1,C,bye,1", [4], "also on line 2"),
        ("1,A,L2,\n2,B,L1,", [2], 'A has "L2", but B has "L1"'),
    ],
)
def test_every_mistake_is_named(rows, lines, cause):
    with pytest.raises(InputError, match=cause) as caught:
        read(f"No,Name,R1,Total\n{rows}")
    assert [notice.line for notice in caught.value.notices] == lines


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Name,Rating,R1,R2\nA,1500,1,0\nB,1400,0,1\n", UnknownFormat),
        ("Name,R1,R2,Total\nA,72,70,142\nB,68,75,143\n", UnknownFormat),
        ("Name,Rating,R1,R3\nA,1500,W2,W2\nB,1400,L1,L1\n", InputError),
        ("Name,Rating,R2\nA,1500,W2\nB,1400,L1\n", InputError),
        ("Name,Rating,Monday\nA,1500,W2\nB,1400,L1\n", InputError),
    ],
)
def test_rounds_that_cannot_be_read_never_leave_an_entry_list(text, error):
    with pytest.raises(error):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Rank,Name,R1,R2\n1,A,W2,D2\n1,B,L1,D1\n",
        "No,Name,R1,R2,Total\n1,A,2,2,1.5\n2,B,-1,1,0.5\n",
        "No,Name,R1,Score,R2,Score\n1,A,2w,1,2b,1.5\n2,B,1b,0,1w,0.5\n",
        "No,Name,R1,Score,R2,Score\n1,A,W2,1,B2,5E-01\n2,B,B1,0,W1,0.5\n",
        "No,Name,R1,Score,R2,Score\n1,A,W2,1,D2,1.5\n2,B,L1,0,D1,0.5\n",
    ],
)
def test_shared_ranks_lost_signs_and_points_by_round(text):
    assert points_by_name(read(text).event) == {"A": 1.5, "B": 0.5}


def test_the_charts_own_places_are_kept():
    event = read("Place,No,Name,R1\n1-2,3,C,W2\n,1,A,bye\n3,2,B,L3\n").event
    assert [(own.entrant, own.rank) for own in event.origin.printed_ranks] == [
        (3, 1),
        (1, 1),
        (2, 3),
    ]


def test_a_first_round_that_is_only_paired():
    event = read("No,Name,R1,Pts\n1,A,2,0\n2,B,1,0\n3,C,bye,0\n").event
    assert [(game.home, game.away, game.is_open) for game in event.games] == [(1, 2, True)]


@pytest.mark.parametrize("system", ["Q", "B", "OR", "OB"])
def test_us_chess_ratings_of_any_time_control_are_read(system):
    text = (CASES / "uscf/crosstable.txt").read_text().replace("R:", f"{system}:")
    assert [entrant.rating for entrant in read(text).event.entrants] == [1800, 1700, 1600, None]


def test_the_second_rating_of_a_dual_rated_event_is_passed_over():
    lines = (CASES / "uscf/crosstable.txt").read_text().splitlines()
    quick = "\n      |            Q: 1500   ->1510     |     |     |     |"
    reading = read("\n".join(line + quick * ("R:" in line) for line in lines))
    assert [entrant.rating for entrant in reading.event.entrants] == [1800, 1700, 1600, None]
    assert not reading.notices


def test_a_grid_may_name_the_opponent_in_each_cell():
    event = read("Pair,Name,1,2,3\n1,Ada,*,W 2,D 3\n2,Bo,L 1,*,X 3\n3,Cy,D 1,F 2,*\n").event
    assert points_by_name(event) == {"Ada": 1.5, "Bo": 1, "Cy": 0.5}
    assert event.origin.declared.structure is Structure.ROUND_ROBIN
    assert [game.status for game in event.games].count(GameStatus.FORFEIT) == 1


@pytest.mark.parametrize(
    "text",
    [
        "#\tName/Rtng/ID\tRd 1\tTot\n1\tArnvik, Ada\tW 2\n\t1830 10000001\t1.0\t1.0\n"
        "2\tBrisco, Bo\tB 1\n\tunr. 10000002\t0.0\t0.0\n",
        "No. Name                  Rate  1    Score\n"
        " 1. Arnvik, Ada (1)...... 1830  W2   1.0\n"
        " 2. Brisco, Bo........... nnnn  L1   0.0\n",
    ],
)
def test_names_and_ratings_in_american_wall_charts(text):
    event = read(text).event
    assert points_by_name(event) == {"Arnvik, Ada": 1, "Brisco, Bo": 0}
    assert [entrant.rating for entrant in event.entrants] == [1830, None]


@pytest.mark.parametrize(
    ("rows", "games", "points"),
    [
        (["X,W,D,1.5", "L,X,W,1", "D,L,X,0.5"], 3, [1.5, 1, 0.5]),
        (["#,1,=,1.5", "0,#,1,1", "=,0,#,0.5"], 3, [1.5, 1, 0.5]),
        (["X,1,0.5,4", "0,X,1,3", "0.5,0,X,1"], 3, [4, 3, 1]),
        (["X,3,1,4", "0,X,3,3", "1,0,X,1"], 3, [4, 3, 1]),
        (["**,1 1,1 ½,3.5", "0 0,**,1,1", "0 ½,0,**,0.5"], 5, [3.5, 1, 0.5]),
        (["**,11,1½,3.5", "00,**,10,1", "0½,01,**,1.5"], 6, [3.5, 1, 1.5]),
    ],
)
@pytest.mark.parametrize("header", ["No,Name,1,2,3,Total", "Id,Player,1,2,3,Score"])
def test_a_typed_grid_is_read_with_its_totals(header, rows, games, points):
    lines = [f"{at},P{at},{row}" for at, row in enumerate(rows, 1)]
    event = read("\n".join([header, *lines])).event
    assert (len(event.games), list(event.points.values())) == (games, points)
    with pytest.raises(InputError, match="P1 has a total of 17"):
        read("\n".join([header, lines[0].rpartition(",")[0] + ",17", *lines[1:]]))


def test_us_chess_heads_the_columns_of_a_grid_as_rounds():
    event = read("Pair,Name,Round 1,Round 2\n1,Ada,*,W 2\n2,Bo,L 1,*\n").event
    assert points_by_name(event) == {"Ada": 1, "Bo": 0}


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,R1,Pts,R2,Pts\n1,A,L2,0,W3,1\n2,B,W1,1,bye,2\n3,C,bye,1,L1,1\n",
        "No,Name,R1,R2\n1,A,L2,W3\n,,0,1\n2,B,W1,bye\n,,1,2\n3,C,bye,L1\n,,1,1\n",
    ],
)
def test_a_win_beside_a_running_score_does_not_give_white(text):
    event = read(text).event
    assert points_by_name(event) == {"A": 1, "B": 2, "C": 1}
    assert [game.sides_known for game in event.games] == [False, False]


@pytest.mark.parametrize(
    "text",
    [
        "No  Name         Rtg   1\n1.  Ada Arnvik   1800  2:W\n2.  Bo Brisco    1700  1:L\n\n"
        "by Swiss Perfect  (TM)\n",
        "No,Name,R1\n1,A,W2\n2,B,L1\n\nNext round:,Tuesday\n",
    ],
)
def test_a_footer_is_no_entrant(text):
    reading = read(text)
    assert len(reading.event.entrants) == 2
    assert any("was not taken for an entrant" in notice.message for notice in reading.notices)


@pytest.mark.parametrize(
    "cells", ["2w1,1b0,-1,-0", "w2 1,b1 0,1,0", "X-2,F-1,B-0,U-0", "W2,L1,bye,dnp"]
)
def test_a_bye_and_an_absence_in_the_style_of_the_games(cells):
    rows = (f"{at},{'ABCD'[at - 1]},{cell}\n" for at, cell in enumerate(cells.split(","), 1))
    event = read("No,Name,R1\n" + "".join(rows)).event
    assert points_by_name(event) == {"A": 1, "B": 0, "C": 1, "D": 0}


def test_a_forfeit_may_be_marked_on_the_running_score():
    event = read(
        "#,Name/Rtng/ID,Rd 1,Rd 2\n1,A,W 2,B 2\n,1800 11,X1.0,1.5\n2,B,B 1,W 1\n,1700 12,F0.0,0.5\n"
    ).event
    assert [game.status for game in event.games] == [GameStatus.FORFEIT, GameStatus.PLAYED]
    assert points_by_name(event) == {"A": 1.5, "B": 0.5}


@pytest.mark.parametrize(
    ("headings", "first", "second"),
    [
        ("Rtg,Loc", "0,1800", "0,0"),
        ("Pre,Post", "1800,1810", ",1400"),
        ("ECF,Club", "1800,Mill", "ug,Mill"),
        ("Old rating,New rating", "1800,1810", ",1400"),
    ],
)
def test_the_rating_is_the_one_that_the_event_began_with(headings, first, second):
    event = read(f"No,Name,{headings},R1\n1,A,{first},W2\n2,B,{second},L1\n").event
    assert [entrant.rating for entrant in event.entrants] == [1800, None]
