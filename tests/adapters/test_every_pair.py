"""From any format to any other: what is read back is the same event, or the writer said why not."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Origin,
    Structure,
    Tournament,
    name_key,
)
from support.trf import NAMES

READ_AS_TRF = ("trf-vega", "trf-sharly")
SOURCES = [one.name for one in registry.FORMATS.values() if one.reads and one.writes]
SEEDS = range(2)
# Each part of an event, and the words by which a writer owns up to losing it.
EXCUSES = {
    "names": r"\bnames\b",
    "ratings": r"rating",
    "results": r"no games|match scores are written|forfeits",
    "open games": r"without a result|open games",
    "rounds": r"round of its own",
    "sides": r"colours of|are colours|which side",
    "points": r"points|scoring|hold.*\bbyes\b",
}


def field(dice, size):
    return tuple(
        Entrant(who, f"{dice.choice(NAMES)} {'abcdefghijkl'[who]}", 2400 - 37 * who)
        for who in range(1, size + 1)
    )


def swiss(seed, matches=False):
    dice = Random(seed)
    entrants, games, byes = field(dice, dice.randint(7, 10)), [], []
    circle = dice.sample([one.id for one in entrants], len(entrants)) + [0] * (len(entrants) % 2)
    total = 4 if matches else 1
    for number in range(1, 4):
        for home, away in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            points, luck = dice.randint(0, 2 * total) / 2, dice.random()
            if not home or not away:
                byes.append(Bye(number, home or away))
            elif luck < 0.08 and not matches:
                byes += [Bye(number, home, ByeKind.HALF), Bye(number, away, ByeKind.ABSENT)]
            elif luck < 0.2:
                games.append(Game(number, home, away, total, 0, GameStatus.FORFEIT))
            else:
                games.append(Game(number, home, away, points, total - points))
        circle.insert(1, circle.pop())
    event = Tournament("Spring Open", entrants, tuple(games), tuple(byes), chess=True)
    return (
        replace(event, matches=True, scoring=MATCH_SCORING).with_rules(boards=4)
        if matches
        else event
    )


def knockout(seed):
    dice = Random(seed)
    entrants, games = field(dice, 8), []
    alive = [1, 8, 4, 5, 2, 7, 3, 6]
    for number in (1, 2):
        ties = [(*pair, dice.randint(0, 1)) for pair in zip(alive[::2], alive[1::2], strict=True)]
        games += [Game(number, home, away, won, 1 - won) for home, away, won in ties]
        alive = [home if won else away for home, away, won in ties]
    declared = Declaration(Structure.KNOCKOUT, "the test says so")
    return Tournament("Spring Cup", entrants, tuple(games), origin=Origin(declared=declared))


def running(event):
    last = replace(event.games[-1], home_points=0, away_points=0, status=GameStatus.OPEN)
    return replace(event, games=(*event.games[:-1], last))


EVENTS = {
    "swiss": swiss,
    "teams": lambda seed: swiss(seed, matches=True),
    "running": lambda seed: running(swiss(seed + 100)),
    "knockout": knockout,
    "entries": lambda seed: replace(swiss(seed), games=(), byes=()),
}


def parts(event, by_name, unit=1):
    who = {one.id: name_key(one.name) if by_name else one.id for one in event.entrants}
    games = [game for game in event.games if game.status is not GameStatus.OPEN]

    def seats(game):
        return frozenset(
            (who[side], game.points_of(side) / unit) for side in (game.home, game.away)
        )

    return {
        "names": sorted(name_key(one.name) for one in event.entrants),
        "ratings": {who[one.id]: one.rating for one in event.entrants if one.rating},
        "results": Counter((seats(game), game.status) for game in games),
        "open games": len(event.games) - len(games),
        "rounds": Counter(
            (game.round, frozenset((who[game.home], who[game.away]))) for game in games
        ),
        "sides": Counter((who[game.home], who[game.away]) for game in games if game.played),
        "points": {who[number]: points for number, points in event.points.items() if points},
    }


def converted(event, readings, name):
    """Write and read back, and check that every difference was declared."""
    try:
        written = registry.write(Report(event, readings), name)
    except InputError as refusal:
        assert refusal.notice.remedy
        return None
    reading = registry.read(Source(f"event{registry.FORMATS[name].suffix}", written.data))
    by_name = all(one.name for one in (*event.entrants, *reading.event.entrants))
    said = " ".join(written.losses)
    unit = 2 if "Scores are doubled" in said else 1
    before, after = parts(event, by_name), parts(reading.event, by_name, unit)
    excused = {part for part, words in EXCUSES.items() if re.search(words, said, re.IGNORECASE)}
    if not all(one.name for one in event.entrants):
        excused.add("names")  # a format that needs names has to make them up
    if "results" in excused and before["results"].total() != after["results"].total():
        excused |= {"rounds", "sides", "points"}
    for part in before.keys() - excused:
        assert after[part] == before[part], f"{name} changes the {part}, but says only: {said}"
    return reading


@cache
def as_read_from(name, kind, seed):
    return converted(EVENTS[kind](seed), (), name)


@pytest.mark.parametrize("target", [*SOURCES, *READ_AS_TRF])
@pytest.mark.parametrize("source", SOURCES)
def test_conversion_keeps_all_that_it_does_not_declare_lost(source, target):
    readings = filter(None, (as_read_from(source, kind, seed) for kind in EVENTS for seed in SEEDS))
    results = [converted(reading.event, (reading,), target) for reading in readings]
    assert any(results), "every event was refused"
