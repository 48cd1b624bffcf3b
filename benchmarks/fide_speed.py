"""CPU time of the official order by the size of the field, and of one round of FIDE Dutch."""

import time
from dataclasses import replace
from random import Random

from pairwatch.core.fide.pairing import pair_dutch
from pairwatch.core.fide.tiebreaks import official_order
from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.options import Options


def swiss(size: int, rounds: int) -> Tournament:
    """Neighbours on points meet. The odd rematch does not matter to a timing."""
    dice = Random(size)
    entrants = tuple(Entrant(n, f"P{n}", 2700 - 1300 * n // size) for n in range(1, size + 1))
    event = Tournament(entrants=entrants, chess=True, planned_rounds=9)
    whites = dict.fromkeys(event.by_id, 0)
    for number in range(1, rounds + 1):
        order = sorted(event.by_id, key=lambda who: (event.points[who], dice.random()))
        games = []
        for pair in zip(order[::2], order[1::2], strict=False):
            home, away = sorted(pair, key=whites.__getitem__)
            whites[home] += 1
            points = dice.choice([0, 0, 0.5, 1, 1])
            games.append(Game(number, home, away, points, 1 - points))
        event = replace(event, games=(*event.games, *games))
    return event


def seconds(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


if __name__ == "__main__":
    pair_dutch(swiss(10, 0), Options())  # imports are not timed
    for size in 100, 1000, 9999:
        event = swiss(size, 9)
        for codes in ["BH/C1", "BH", "SB"], ["DE", "BH/C1", "WIN", "ARO"]:
            taken = seconds(official_order, event, codes)
            print(f"{size:5} entrants, {', '.join(codes)}: {taken:.2f} s")
    for size in 32, 150, 500, 1000:
        taken = seconds(pair_dutch, swiss(size, 4), Options())
        print(f"{size:5} entrants, Dutch round 5: {taken:.2f} s")
