"""Small events for the standings."""

from random import Random

from pairwatch.core.model import MATCH_SCORING, Entrant, Game, Tournament
from support.fields import with_fields


def event_of(size, *games, **fields):
    entrants = tuple(Entrant(id_, f"P{id_}") for id_ in range(1, size + 1))
    return with_fields(Tournament(entrants=entrants, games=games), **fields)


def shuffled_event(size, rounds, seed=0, matches=False):
    """Rated entrants paired at random, so some meet again, with results that favour home."""
    dice = Random(seed)
    entrants = tuple(Entrant(n, f"P{n}", dice.randint(1500, 2100)) for n in range(1, size + 1))
    results, total = ((0, 1, 1.5, 2, 2.5, 3, 3.5, 4), 4) if matches else ((0, 0.5, 1, 1), 1)
    games = []
    for number in range(1, rounds + 1):
        order = dice.sample(range(1, size + 1), size)
        for home, away in zip(order[::2], order[1::2], strict=False):
            points = dice.choice(results)
            games.append(Game(number, home, away, points, total - points))
    kind = {"matches": True, "scoring": MATCH_SCORING, "boards": 4} if matches else {}
    return with_fields(Tournament(entrants=entrants, games=tuple(games), chess=True), **kind)
