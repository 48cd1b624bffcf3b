"""Measure how much more often the best entrant wins with the look-ahead than with Glickman's draw.

Usage: python benchmarks/knockout_lookahead.py scenarios|8|16|32 [SEED [LETTERS]]

Plain simulation would need millions of events to show hundredths of a point. Both estimates
here ask the real draws for their rounds, and average over the luck of the games instead.
"""

import sys
from collections.abc import Sequence
from itertools import product

import numpy as np
from knockout_fields import SCENARIOS, random_field, scenario
from scipy.special import ndtr, ndtri
from scipy.stats import sem
from scipy.stats.qmc import Sobol

from pairwatch.core.analysis.knockout.play import Games
from pairwatch.core.analysis.knockout.simulation import model_of
from pairwatch.core.arrays import Floats, Ints
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import facing, opponents
from pairwatch.core.pairing.knockout.draw import Draw, draw_of
from pairwatch.core.pairing.knockout.lookahead.posterior import TiePosterior
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results

SCRAMBLES, POINTS = 8, 1 << 15
PRIORS = 30
PATHS = {8: 48, 16: 12, 32: 4}  # events played under the look-ahead; Glickman's draw plays 24
NO_LOTS = np.random.default_rng(0)  # these draws use none


def over_all_results(draw: Draw, strengths: Floats) -> Floats:
    """For each draw of the strengths, the exact chance that the best wins."""
    by_entrant = strengths.T.astype(np.float32, order="C")
    beats = np.array([ndtr(row - by_entrant) for row in by_entrant])
    is_best = strengths.argmax(axis=1) == np.arange(len(beats))[:, None]

    def onward(lines: Ints, history: list[Results]) -> Floats:
        first, second = opponents(lines)
        if lines.shape[1] == 2:
            one, other = lines[0]
            return is_best[one] * beats[one, other] + is_best[other] * beats[other, one]
        total = np.zeros(len(strengths), dtype=np.float32)
        for won in product((True, False), repeat=first.shape[1]):
            winners, losers = np.where(won, first, second), np.where(won, second, first)
            later = [*history, Results(winners, losers, np.ones_like(winners))]
            chance = onward(draw.redraw(winners, later, NO_LOTS), later)
            for tie in zip(winners[0], losers[0], strict=True):
                chance *= beats[tie]
            total += chance
        return total

    return onward(draw.opening(1, NO_LOTS), [])


def scenarios(seed: int, letters: str = SCENARIOS) -> None:
    cubes = [Sobol(16, seed=seed * SCRAMBLES + part).random(POINTS) for part in range(SCRAMBLES)]
    normals, gains = ndtri(np.vstack(cubes).clip(1e-12)), []
    for letter in letters:
        model = model_of(scenario(letter), Options(seed=seed))
        strengths = model.prior.from_normals(normals)
        glickman, ours = (
            100 * over_all_results(draw_of(name, model), strengths).reshape(SCRAMBLES, -1).mean(1)
            for name in ("knockout", "lookahead")
        )
        gains.append(ours - glickman)
        print(
            f"{letter}  {glickman.mean():.2f}  {ours.mean():.2f}  {points(gains[-1])}", flush=True
        )
    print(f"Mean gain {points(np.mean(gains, axis=0))}")


def if_never_paired_again(model: KnockoutModel, past: Sequence[Results], line: Ints) -> Floats:
    """Each seed's chance of winning a fixed bracket, given the results, and last the best's."""
    normals = np.random.default_rng(1).standard_normal((4096 if past else POINTS, model.size))
    strengths, weights = TiePosterior(model, past).samples(normals)
    places, reach = line[:, None], np.ones((len(strengths), len(line), 1))
    while (half := len(places) // 2) > 0:
        own = strengths[:, places]
        beats = ndtr(own[..., None] - own[:, ::-1, None])
        reach *= np.einsum("spij,spj->spi", beats, reach[:, ::-1])
        places = np.hstack([places[:half], places[::-1][:half]])
        reach = np.concatenate([reach[:, :half], reach[:, ::-1][:, :half]], axis=2)
    best = (reach[:, 0] * (places == strengths.argmax(axis=1)[:, None])).sum(1)
    return np.append(np.bincount(places[0], weights @ reach[:, 0], model.size), weights @ best)


def along_paths(draw: Draw, paths: int, seed: int) -> Floats:
    """For each simulated event, the first bracket's chances plus what each new pairing adds."""
    model, rng = draw.model, np.random.default_rng([seed, 1])
    luck = rng.standard_normal((model.size.bit_length(), paths, model.size + 1))
    games = Games(model, model.prior.sample(paths, rng), list(luck))
    opening = draw.opening(paths, NO_LOTS)
    history = list(games.rounds(draw, opening, NO_LOTS))
    chances = np.tile(if_never_paired_again(model, (), opening[0]), (paths, 1))
    for path in range(paths):
        own = [Results(*(column[path] for column in results)) for results in history]
        for done in range(1, len(own) - 1):
            chosen = facing(own[done].winners, own[done].losers)
            chances[path] += if_never_paired_again(model, own[:done], chosen)
            chances[path] -= if_never_paired_again(model, own[:done], own[done - 1].winners)
    return chances


def random_priors(size: int, seed: int) -> None:
    gains = []
    for number in range(PRIORS):
        model = model_of(random_field(size, number), Options(seed=seed))
        ours = along_paths(draw_of("lookahead", model), PATHS[size], number)
        glickman = along_paths(draw_of("knockout", model), 24, number)
        gains.append(100 * (ours[:, -1].mean() - glickman[:, -1].mean()))
    print(f"{size} entrants: mean gain {points(np.array(gains))}, least {min(gains):+.2f}")


def points(gains: Floats) -> str:
    return f"{gains.mean():+.3f} ± {sem(gains):.3f}"


if __name__ == "__main__":
    chosen_seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    if sys.argv[1] == "scenarios":
        scenarios(chosen_seed, *sys.argv[3:])
    else:
        random_priors(int(sys.argv[1]), chosen_seed)
