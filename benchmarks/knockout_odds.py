"""Compare the odds under the look-ahead with a sum over every course of the event.

    python benchmarks/knockout_odds.py [SIZE SEED]...

The sum has no luck in it: each course is paired as the real event would be, and weighed by its
exact chance in each of a set of Sobol points. Above 16 entrants that sum is too long, so a sample
of the courses takes its place, and its standard errors are shown.
"""

import sys
import time
from collections.abc import Sequence
from itertools import product

import numpy as np
from knockout_fields import random_field
from knockout_lookahead import along_paths
from scipy.special import ndtr, ndtri
from scipy.stats import sem
from scipy.stats.qmc import Sobol

from pairwatch.core.analysis.knockout.odds import Odds, odds
from pairwatch.core.analysis.knockout.simulation import entry_list
from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import opponents
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.model import Results

POINTS = 1 << 15
MOST_SUMMED, PATHS = 16, 200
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


def true_chances(draw: Draw, seed: int) -> tuple[Floats, Floats]:
    """Each seed's chance of the title and last the best entrant's, and their standard errors."""
    size = draw.model.size
    if size > MOST_SUMMED:
        paths = along_paths(draw, PATHS, seed)
        return paths.mean(axis=0), sem(paths)
    strengths = draw.model.prior.from_normals(ndtri(Sobol(size, seed=seed).random(POINTS)))
    titles = title_chances(draw, strengths)
    best_wins = titles[strengths.argmax(axis=1), np.arange(POINTS)].mean()
    return np.append(titles.mean(axis=1), best_wins), np.zeros(size + 1)


def errors(found: Odds, ids: Sequence[int], true: Floats, doubt: Floats) -> str:
    titles = {row.id: row.reaches[-1] for row in found.rows}
    error = 100 * (np.array([*(titles[id_] for id_ in ids), found.best_wins]) - true)
    worst = np.abs(error[:-1]).argmax()
    return (
        f"best wins {error[-1]:+.2f} ± {100 * doubt[-1]:.2f},"
        f" worst title {abs(error[worst]):.2f} ± {100 * doubt[worst]:.2f}"
    )


def main(size: int, seed: int) -> None:
    event, options = random_field(size, seed), Options()
    knockout = entry_list(event, options)
    true = true_chances(draw_of("lookahead", knockout.model), seed)
    for quick in (False, True):
        start = time.process_time()
        found = odds(event, options, "lookahead", quick=quick)
        seconds, name = time.process_time() - start, "page" if quick else "command"
        print(
            f"{size} {seed} {name}: {errors(found, knockout.ids, *true)}, {seconds:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    numbers = list(map(int, sys.argv[1:])) or [8, 1, 12, 2, 16, 3, 16, 4, 32, 5]
    for field in zip(numbers[::2], numbers[1::2], strict=True):
        main(*field)
