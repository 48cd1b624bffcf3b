import random
from dataclasses import replace

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import table as tables
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Regulations,
    Scoring,
    Tournament,
)
from pairwatch.core.results import Board, Pairing, Row, Standings
from support.tables import RESULTS, table

NAMES = ["Peña, Ana", "=1+1", "+A", "-B", "@C", "'=D", 'Bo "B" Li', "李", "a;b", "12", "Zoë"]
ROUND_2 = Pairing(2, "swiss", (Board(3, 1),), (2,))

UNLISTED = Origin(entrants_listed=False)  # a table of results is no entry list


def read_back(report):
    return tables.read(Source("out.csv", tables.write(report).data))


def random_game(rng, number, home, away, matches):
    status = rng.choice([GameStatus.PLAYED] * 4 + [GameStatus.FORFEIT, GameStatus.OPEN])
    total = 4 if matches else 1
    points = rng.randint(0, 2 * total) / 2
    score = {
        GameStatus.PLAYED: (points, total - points),
        GameStatus.FORFEIT: rng.choice([(total, 0), (0, total), (0, 0)]),
        GameStatus.OPEN: (0, 0),
    }[status]
    return Game(number, home, away, *score, status, sides_known=rng.random() < 0.97)


def random_event(seed):
    rng = random.Random(seed)
    names, matches = rng.sample(NAMES, rng.randint(4, len(NAMES))), rng.random() < 0.5
    ids = sorted(rng.sample(range(1, 15), len(names)))
    ratings = [rng.choice([None, rng.uniform(1000, 2800)]) for _ in names]
    games, byes = [], []
    for number in range(1, rng.randint(2, 5)):
        waiting = rng.sample(ids, len(ids))
        while len(waiting) > rng.randint(1, 3):
            games.append(random_game(rng, number, waiting.pop(), waiting.pop(), matches))
        for entrant in waiting:
            scored = rng.choice([None, 2.0]) if matches else None
            kind, points = rng.choice(list(ByeKind)), rng.choice([None, 0.25, -1])
            byes.append(Bye(number, entrant, kind, points, scored))
    if matches:
        games[0] = replace(games[0], home_points=2.5, away_points=1.5, status=GameStatus.PLAYED)
    return Tournament(
        entrants=tuple(map(Entrant, ids, names, ratings)),
        games=tuple(games),
        byes=tuple(byes),
        scoring=MATCH_SCORING if matches else Scoring(),
        matches=matches,
        chess=rng.random() < 0.5,
        rules=Regulations(boards=4 if matches else None),
    )


def test_events_read_back_the_same():
    for seed in range(300):
        event = random_event(seed)
        assert read_back(Report(event)).event == replace(event, origin=UNLISTED), seed
        assert tables.write(Report(event)).losses == ()


@pytest.mark.parametrize(
    "style",
    ["Runde;Weiss;Schwarz;Ergebnis", "round\twhite\tblack\twhite_points", "rd,p1,p2,winner"],
)
def test_events_read_back_the_same_in_the_arbiters_style(style):
    model = table(style)
    for seed in range(100):
        event = replace(random_event(seed), chess=model.event.chess)
        assert read_back(Report(event, (model,))).event == replace(event, origin=UNLISTED), seed


def test_entry_lists_read_back_the_same():
    rng = random.Random(3)
    entrants = tuple(
        Entrant(2 * n, name, mu=rng.gauss(0, 1), variance=10 ** rng.uniform(-7, 1), club=name)
        for n, name in enumerate(NAMES, 1)
    )
    assert read_back(Report(Tournament(entrants=entrants))).event.entrants == entrants


def test_another_scoring_keeps_its_points_and_losses_are_named():
    event = replace(random_event(1), name="Open", scoring=Scoring(3, 1))
    event = replace(event, entrants=(*event.entrants, Entrant(99, "Late")))
    assert {**read_back(Report(event)).event.points, 99: 0} == event.points
    (loss,) = tables.write(Report(event)).losses
    assert all(part in loss for part in ("event's name", "scoring system", "(Late)"))


def test_namesakes_stay_apart():
    entrants = (Entrant(1, "Li"), Entrant(2, "Li"), Entrant(3, "Bye"), Entrant(4, ""))
    event = Tournament(entrants=entrants, games=(Game(1, 1, 2, 1, 0), Game(1, 3, 4, 0, 1)))
    assert read_back(Report(event)).event.games == event.games


@pytest.mark.parametrize(
    ("given", "written"),
    [("windows-1252",) * 2, ("utf-8", "utf-8-sig"), ("utf-16",) * 2],
)
def test_a_pairing_keeps_the_style_and_shows_accents_in_excel(given, written):
    header = "Rd;Board;White;Result;Black;Notes\r\n"
    reading = table(header + "1;1;Jörg;1-0;=Bo;x\r\n1;;Zoë;;bye\r\n", encoding=given)
    data = tables.write(Report(reading.event, (reading,), ROUND_2)).data
    assert data == (header + "2;1;Zoë;;Jörg;\r\n2;;'=Bo;;bye;\r\n").encode(written)


def test_a_pairing_is_filled_in_and_dropped_back():
    first = table(RESULTS + "1,A,B,1-0\n1,C,D,0-1\n", "1.csv")
    pairing = replace(ROUND_2, sitting_out=(Bye(2, 4, ByeKind.HALF),))
    blank = tables.write(Report(first.event, (first,), pairing)).data.decode()
    assert blank == RESULTS + "2,C,A,\n2,B,bye,\n2,D,half-point bye,\n"
    filled = table(blank.replace("A,", "A,0-1"), "2.csv")
    assert combine([first, filled, table(blank)])[0].points == {1: 2, 2: 1, 3: 0, 4: 1.5}


@pytest.mark.parametrize("mark", ",.")
def test_standings_keep_the_decimal_mark_and_are_not_read_as_entries(mark):
    reading = table(f"round;home;away;home_points;away_points\n1;A;B;0{mark}5;0{mark}5\n")
    standings = Standings("llsm", 1, (Row(1, 1, "@A", 0.5, 0.25, 1), Row(2, 2, "B", 0.5, None)))
    data = tables.write(Report(reading.event, (reading,), standings=standings)).data
    expected = "rank;id;name;points;played;value\n1;1;'@A;0.5;1;0.25\n2;2;B;0.5;0;\n"
    assert data.decode() == expected.replace(".", mark)
    assert not tables.recognises(Source("standings.csv", data))


def test_the_winner_of_a_level_score_is_kept_through_merging_and_writing():
    results = table("round,home,away,result,winner\n1,Rooks,Pawns,2-2,Pawns\n1,A,B,3-1,A\n")
    event, _ = combine([table("name\nPawns\nA\nB\nRooks\n"), results])
    assert [game.winner for game in event.games] == [1, None] and event.points[1] == 1
    back = table(tables.write(Report(event)).data.decode()).event
    assert back.by_id[back.games[0].winner].name == "Pawns"
