"""Small invented TRF files, and seeded events to write as TRF."""

import random
from dataclasses import replace

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats import trf
from pairwatch.adapters.source import Source
from pairwatch.core.model import (
    Acceleration,
    Adjustment,
    Ban,
    Bye,
    ByeKind,
    Constraints,
    Entrant,
    GameStatus,
    Regulations,
    Scoring,
    Tournament,
)
from pairwatch.core.results import Board, Pairing, Row, Standings

NAMES = ("Abel, Ada", "Brandt, Zoë", "Çelik, Can", "Дубов, Ян", "Eze, Obi", "Fox, Fay", "李, 明")


def player(number, points, *cells, name=None, rating=2000):
    name = name or f"Player {number}"
    head = f"001 {number:4}      {name:33} {rating:4}"
    return f"{head:80}{points:>4} {number:4}" + "".join(f"  {cell:>8}" for cell in cells)


def team(number, name, *members, match_points="", game_points=""):
    head = f"310 {number:3} {name:32} {'':12} {match_points:>6} {game_points:>6} {number:3} "
    return head + "".join(f" {member:4}" for member in members)


def source(*lines):
    return Source("event.trf", "".join(f"{line}\r\n" for line in lines).encode())


def read(*lines):
    return trf.read(source(*lines))


def read_back(written):
    return trf.read(Source("written.trf", written.data)).event


def patched(reading, event=None, **additions):
    return trf.write(Report(event or reading.event, (reading,), **additions))


FOUR = (
    player(1, 1.5, "3 w 1", "2 b ="),
    player(2, 1.5, "4 b 1", "1 w ="),
    player(3, 1.0, "1 b 0", "4 w +"),
    player(4, 0.0, "2 w 0", "3 b -"),
)


def substance(event):
    """What must survive a round trip. TRF writes an absence as a zero-point bye."""
    return {
        "entrants": sorted((one.id, one.name, one.rating) for one in event.entrants),
        "games": sorted(
            (game.round, game.home, game.away, game.home_points, game.away_points, game.status)
            for game in event.games
        ),
        "byes": sorted(
            (bye.round, bye.entrant, ByeKind.ZERO if bye.kind is ByeKind.ABSENT else bye.kind)
            for bye in event.byes
        ),
        "points": dict(event.points),
        "bans": set(event.constraints.bans),
        "accelerations": set(event.constraints.accelerations),
    }


def any_pairing(event, seed=0):
    """Some pairing of the next round, lawful or not."""
    number = event.last_round + 1
    out = event.sitting_out(number)
    ids = sorted(event.by_id.keys() - {bye.entrant for bye in out})
    random.Random(seed).shuffle(ids)
    boards = tuple(Board(*pair) for pair in zip(ids[::2], ids[1::2], strict=False))
    return Pairing(number, "swiss", boards, tuple(ids[2 * len(boards) :]), sitting_out=out)


def reversed_standings(event):
    ids = sorted(event.by_id, reverse=True)
    rows = (Row(rank, who, "", 0.0, None) for rank, who in enumerate(ids, 1))
    return Standings("llsm", event.last_round, tuple(rows))


def _result(rng, game, matches):
    if rng.random() < 0.15:
        home, away = rng.choice([(1, 0), (0, 1), (0, 0)])
        size = 4 if matches else 1
        return replace(
            game, home_points=home * size, away_points=away * size, status=GameStatus.FORFEIT
        )
    home = rng.randint(0, 8) / 2 if matches else rng.choice([0, 0.5, 1])
    away = (4 if matches else 1) - home
    awarded = (0.5, 1.5) if rng.random() < 0.03 else None
    return replace(
        game, home_points=home, away_points=away, status=GameStatus.PLAYED, awarded=awarded
    )


def random_event(seed, size=None, rounds=None, matches=False):
    rng = random.Random(seed)
    size, rounds = size or rng.randint(5, 14), rng.randint(0, 5) if rounds is None else rounds
    event = Tournament(
        name=f"Open {seed}",
        entrants=tuple(
            Entrant(who, f"{rng.choice(NAMES)} {who}", rng.choice([None, 1400 + who % 1000]))
            for who in range(1, size + 1)
        ),
        scoring=rng.choice(
            [Scoring(), Scoring(3, 1), Scoring(3, 2, 1, 2, 0.5, {ByeKind.PAIRING: 1.5})]
        ),
        matches=matches,
        planned_rounds=rounds + 2,
        adjustments=(Adjustment(3, -0.5, round=1),)[: rng.randint(0, min(rounds, 1))],
        rules=Regulations(boards=4 if matches else None),
        constraints=Constraints(
            bans=(Ban(frozenset({1, 2})), Ban(frozenset({2, 3, 4}), range(2, 4)))[
                : rng.randint(0, 2)
            ],
            accelerations=(Acceleration(1, 2, 1.0), Acceleration(2, 1, 0.5))[: rng.randint(0, 2)],
        ),
    )
    kinds = [ByeKind.FULL, ByeKind.HALF, ByeKind.ZERO, ByeKind.ABSENT]
    for number in range(1, rounds + 3):
        away = rng.sample(range(1, size + 1), rng.randint(0, 2))
        event = replace(
            event, byes=(*event.byes, *(Bye(number, who, rng.choice(kinds)) for who in away))
        )
        if number <= rounds:
            event = any_pairing(event, rng.random()).added_to(event)
            games = (
                _result(rng, game, matches) if game.round == number else game
                for game in event.games
            )
            event = replace(event, games=tuple(games))
    return event
