"""Events of any size and stage, made quickly and without the pairing code that is being timed."""

from dataclasses import replace
from random import Random
from statistics import NormalDist

from pairwatch.core.model import Bye, Entrant, Game, Tournament


def swiss(size, rounds, rated=True, seed=0):
    """Ratings of 1400-2400, strengths 100 Elo off them, and neighbours on points meeting."""
    dice = Random(f"{size} {seed}")
    ratings = sorted((dice.randint(1400, 2400) for _ in range(size)), reverse=True)
    strength = {n: dice.gauss(rating, 100) / 283 for n, rating in enumerate(ratings, 1)}
    entrants = (
        Entrant(n, f"Surname{n}, Given", rating if rated else None)
        for n, rating in enumerate(ratings, 1)
    )
    event = Tournament(f"Open {size}", tuple(entrants), chess=True, planned_rounds=rounds + 3)
    met, sides = {n: set() for n in event.by_id}, dict.fromkeys(event.by_id, "")
    for number in range(1, rounds + 1):
        pairs, mixing = None, 0.4  # in points; it grows when the foot of the table cannot be paired
        while pairs is None:
            order = sorted(event.by_id, key=lambda n: mixing * dice.random() - event.points[n])
            mixing += 0.1
            had_bye = {bye.entrant for bye in event.byes}
            resting = [next(n for n in order[::-1] if n not in had_bye)] if size % 2 else []
            pairs = _greedy([n for n in order if n not in resting], met, sides)
        games = []
        for home, away in pairs:
            lead = strength[home] - strength[away] + 0.1 + NormalDist().inv_cdf(dice.random())
            points = 0.5 if abs(lead) < 0.35 else float(lead > 0)
            games.append(Game(number, home, away, points, 1 - points))
            met[home].add(away)
            met[away].add(home)
            sides[home] += "w"
            sides[away] += "b"
        byes = (*event.byes, *(Bye(number, n) for n in resting))
        event = replace(event, games=(*event.games, *games), byes=byes)
    return event


def _greedy(order, met, sides):
    """Pair down the list, colours due first, or give up so that the caller shuffles again."""

    def due(n):
        return sides[n].count("b") - sides[n].count("w") + (0.1 if sides[n][-1:] == "b" else -0.1)

    def may(n, side):
        after = sides[n] + side
        return not after.endswith(side * 3) and abs(2 * after.count("w") - len(after)) <= 2

    def seats(first, second):
        home, away = sorted((first, second), key=due, reverse=True)
        legal = second not in met[first] and may(home, "w") and may(away, "b")
        return (home, away) if legal else None

    waiting, pairs = order[::-1], []
    while waiting:
        first = waiting.pop()
        near = [n for n in waiting[:-13:-1] if seats(first, n)]
        second = next((n for n in near[:4] if due(n) * due(first) < 0), near[0] if near else None)
        if second is None:
            return None
        del waiting[len(waiting) - 1 - waiting[::-1].index(second)]
        pairs.append(seats(first, second))
    return pairs
