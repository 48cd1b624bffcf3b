"""Compare the odds under the look-ahead with a sum over every course of the event.

    python benchmarks/knockout_odds.py [SIZE SEED]...

The sum has no luck in it: each course is paired as the real event would be, and weighed by its
exact chance in each of a set of Sobol points.
"""

import sys
import time
from itertools import product

import numpy as np
from knockout_fields import random_field
from scipy.special import ndtr, ndtri
from scipy.stats.qmc import Sobol

from pairwatch.core.analysis.knockout.odds import Odds, odds
from pairwatch.core.analysis.knockout.simulation import entry_list
from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import opponents
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.model import Results

POINTS = 1 << 15
NO_LOTS = np.random.default_rng(0)  # the look-ahead uses none


def title_chances(draw: Draw, strengths: Floats) -> Floats:
    """[entrant, point] is the exact chance of the title with those strengths."""
    rows = np.vstack([strengths.T, np.full(len(strengths), -1e9)]).astype(np.float32)
    beats, titles = np.array([ndtr(row - rows) for row in rows]), np.zeros_like(rows)

    def onward(lines: Ints, history: list[Results], so_far: Floats) -> None:
        first, second = opponents(lines)
        for won in product((True, False), repeat=first.shape[1]):
            winners, losers = np.where(won, first, second), np.where(won, second, first)
            if draw.model.bye in winners:
                continue
            chance = so_far * beats[winners[0], losers[0]].prod(axis=0)
            if winners.size == 1:
                titles[winners.item()] += chance
            else:
                later = [*history, Results(winners, losers, np.where([won], 1, -1))]
                onward(draw.redraw(winners, later, NO_LOTS), later, chance)

    onward(draw.opening(1, NO_LOTS), [], np.ones(len(strengths), dtype=np.float32))
    return titles[:-1]


def errors(found: Odds, exact: dict[int, float], best_wins: float) -> str:
    worst = max(abs(row.reaches[-1] - exact[row.id]) for row in found.rows)
    return f"best wins {100 * (found.best_wins - best_wins):+.2f}, worst title {100 * worst:.2f}"


def main(size: int, seed: int) -> None:
    event, options = random_field(size, seed), Options()
    knockout = entry_list(event, options)
    strengths = knockout.model.prior.from_normals(ndtri(Sobol(size, seed=seed).random(POINTS)))
    titles = title_chances(draw_of("lookahead", knockout.model), strengths)
    exact = dict(zip(knockout.ids, titles.mean(axis=1).tolist(), strict=True))
    best_wins = float(titles[strengths.argmax(axis=1), np.arange(POINTS)].mean())
    for quick in (False, True):
        start = time.process_time()
        found = odds(event, options, "lookahead", quick=quick)
        seconds, name = time.process_time() - start, "page" if quick else "command"
        print(
            f"{size} {seed} {name}: {errors(found, exact, best_wins)}, {seconds:.1f} s", flush=True
        )


if __name__ == "__main__":
    numbers = list(map(int, sys.argv[1:])) or [8, 1, 12, 2, 16, 3, 16, 4]
    for field in zip(numbers[::2], numbers[1::2], strict=True):
        main(*field)
