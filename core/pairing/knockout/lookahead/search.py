"""Choose a round so that the best of the original field most likely wins the whole event.

A search on one set of posterior samples proposes a round. It replaces Glickman's only if it gains
more than its standard error on a fresh set. All the work is bounded by counts.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.knockout.bracket import byes_are_even, facing, opponents, pairs_of
from pairwatch.core.pairing.knockout.glickman import GlickmanRound
from pairwatch.core.pairing.knockout.lookahead import bracket_search, replanning
from pairwatch.core.pairing.knockout.lookahead.posterior import (
    MOST_ENTRANTS,
    TiePosterior,
    by_seed,
    exchangeable_groups,
)
from pairwatch.core.pairing.knockout.lookahead.profiles import Profiles, Samples
from pairwatch.core.pairing.knockout.lookahead.rollouts import Plan, play_out
from pairwatch.core.pairing.knockout.model import KnockoutModel, Results

_SAMPLES = {4: 1 << 13, 8: 1 << 15}  # by the size of the round
_MOST_SAMPLES = 1 << 17
_MOST_NUMBERS = 1 << 22  # in one set of samples
_BRACKET_WORK = 1 << 22  # trials of a bracket, times its size
_ROUND_TRIALS = 400
_RESTARTS = {16: 2}
_LEAST_GAIN = 5e-5  # worth leaving Glickman's round for
_BATCHES = 6  # of the fresh samples, whose gains give the standard error
_SEARCH, _CHECK, _LUCK, _STARTS = range(4)  # streams of random numbers


class SearchResult(NamedTuple):
    line: Ints  # of the survivors, numbered afresh
    chance: float = 0.0  # that the best wins the event; set only if the round is not Glickman's
    gain: float = 0.0  # over Glickman's round, followed by the best way on


class RoundSearch:
    """The search for one round, from the priors and the decided ties only."""

    def __init__(
        self,
        model: KnockoutModel,
        history: Sequence[Results],
        glickman: GlickmanRound,
        legal: Bools | None = None,
    ) -> None:
        self._model, self._history, self._glickman = model, history, glickman
        self._size, self._bye = len(glickman.line), len(glickman.survivors)
        self._legal = ~np.eye(self._bye + 1, dtype=bool) if legal is None else legal
        self._exchangeable = exchangeable_groups(model, history, glickman.survivors)
        self._count = _SAMPLES.get(self._size, _MOST_SAMPLES)
        self._trials = model.effort * _BRACKET_WORK // self._size

    def best_round(self) -> SearchResult:
        glickman = self._glickman.line
        if (profiles := self._profiles(_SEARCH)) is None:
            return SearchResult(glickman)
        ours, usual = self._plans(profiles)
        if sorted(pairs_of(ours.line, self._bye)) == sorted(pairs_of(glickman, self._bye)):
            return SearchResult(glickman)
        # Profiles know nothing of correlations or sides. Without those they are far less noisy.
        plain = self._model.prior.covariance is None and not self._model.tie.has_better_side
        chance, gain, standard_error = (self._check_profiles if plain else self._check_rollouts)(
            ours, usual
        )
        if gain > standard_error + _LEAST_GAIN:
            return SearchResult(self._seeded(ours.line), chance, gain)
        return SearchResult(glickman)

    def best_bracket(self, even_byes: bool = False) -> Ints:
        """The best line for a host that cannot pair again, and may need the byes spread evenly."""
        first, second = opponents(self._glickman.line)
        byes_first = np.argsort(second != self._bye, kind="stable")
        start = facing(first[byes_first], second[byes_first])
        if (profiles := self._profiles(_SEARCH)) is None:
            return start

        def allows(line: Ints) -> bool:
            return self._allows(line) and (not even_byes or byes_are_even(line, self._bye))

        best = max(self._brackets(profiles, start, allows), key=profiles.title_chance)
        gains = profiles.title_chance(best) > profiles.title_chance(start) + _LEAST_GAIN
        return self._seeded(best) if gains else start

    def _seeded(self, line: Ints) -> Ints:
        ordered = by_seed(line, self._exchangeable, self._bye)
        return ordered if self._allows(ordered) else line

    def _allows(self, line: Ints) -> bool:
        return bool(self._legal[opponents(line)].all())

    def _plans(self, profiles: Profiles) -> tuple[Plan, Plan]:
        """The best plan found, and the best that begins with Glickman's round."""
        glickman = self._glickman.line
        if self._size not in replanning.SIZES:
            usual = bracket_search.climb(profiles, glickman, None, self._trials // 4)
            ours = max(self._brackets(profiles, usual, self._allows), key=profiles.title_chance)
            return Plan(ours), Plan(usual)
        planner = replanning.Replanner(profiles, self._size)
        trials = self._model.effort * _ROUND_TRIALS
        starts = [glickman, *self._brackets(profiles, glickman, self._allows)]
        best = max(
            (planner.climb(line, self._allows, trials) for line in starts), key=planner.title_chance
        )
        return Plan(best, planner.next_lines(best)), Plan(glickman, planner.next_lines(glickman))

    def _brackets(
        self, profiles: Profiles, start: Ints, allows: Callable[[Ints], bool]
    ) -> list[Ints]:
        """The fixed brackets reached from a line and from shuffles of it."""
        lots = np.random.default_rng([self._model.seed, _STARTS])
        starts = np.tile(start, (1 + self._model.effort * _RESTARTS.get(self._size, 0), 1))
        entrants = start != self._bye
        starts[1:, entrants] = lots.permuted(starts[1:, entrants], axis=1)
        return [
            bracket_search.climb(profiles, line, allows, self._trials)
            for line in starts
            if allows(line)
        ]

    def _check_profiles(self, ours: Plan, usual: Plan) -> tuple[float, float, float]:
        """Our chance, our gain and its standard error, from the gain in each of a few batches."""
        first = self._samples(_CHECK, 0)
        others = (self._samples(_CHECK, part) for part in range(1, self._model.effort))
        chance, gain = self._chance_and_gain(chain([first], others), ours, usual)
        if gain <= _LEAST_GAIN:
            return chance, gain, 0.0
        scale = _BATCHES * self._model.effort
        batches = (
            Samples(*(column[start::_BATCHES] for column in first)) for start in range(_BATCHES)
        )
        gains = [scale * self._chance_and_gain([batch], ours, usual)[1] for batch in batches]
        return chance, gain, float(np.std(gains, ddof=1)) / sqrt(scale)

    def _chance_and_gain(
        self, parts: Iterable[Samples], ours: Plan, usual: Plan
    ) -> tuple[float, float]:
        if (profiles := self._counted(parts)) is None:
            return 0.0, 0.0
        evaluator = (
            profiles if ours.next_lines is None else replanning.Replanner(profiles, self._size)
        )
        chance = evaluator.title_chance(ours.line)
        return chance, chance - evaluator.title_chance(usual.line)

    def _check_rollouts(self, ours: Plan, usual: Plan) -> tuple[float, float, float]:
        """Our chance, our gain and its standard error."""
        model, totals = self._model, np.zeros(3)
        for part in range(model.effort):
            behind, _, weights = self._samples(_CHECK, part)
            shape = (self._size.bit_length() - 1, len(behind), self._bye + 1)
            luck = np.random.default_rng([model.seed, _LUCK, part]).standard_normal(shape)
            wins, usual_wins = (
                weights * play_out(model, self._glickman.hosts, plan, behind, luck)
                for plan in (ours, usual)
            )
            totals += wins.sum(), (wins - usual_wins).sum(), ((wins - usual_wins) ** 2).sum()
        chance, gain, squares = totals.tolist()
        return chance, gain, sqrt(squares)

    def _profiles(self, stream: int) -> Profiles | None:
        """One stream's profiles, or None if the field is too large or the best is out."""
        if self._model.size > MOST_ENTRANTS:
            return None
        return self._counted(self._samples(stream, part) for part in range(self._model.effort))

    def _counted(self, parts: Iterable[Samples]) -> Profiles | None:
        if profiles := Profiles.counted(parts, self._model.tie):
            for group in self._exchangeable:
                profiles.of[group] = profiles.of[group].mean(axis=0)
        return profiles

    def _samples(self, stream: int, part: int) -> Samples:
        prior = self._model.prior
        normals = _normals(self._model.seed, stream, part, self._model.size)
        strengths, weights = self._posterior.samples(normals[: self._count])
        best = strengths.max(axis=1)
        behind = best[:, None] - strengths[:, self._glickman.survivors]
        still_in = behind.min(axis=1) == 0
        if prior.covariance is not None:
            # Take out what the whole field shares, judged by those whose strength is surest.
            best -= np.average(strengths, axis=1, weights=1 / (prior.variance + 1e-9))
        return Samples(behind[still_in], best[still_in], weights[still_in] / self._model.effort)

    @cached_property
    def _posterior(self) -> TiePosterior:
        return TiePosterior(self._model, self._history)


@lru_cache(maxsize=2)
def _normals(seed: int, stream: int, part: int, size: int) -> Floats:
    """Seeded standard normal numbers, cached since a simulation asks for them at every history."""
    count = min(_MOST_SAMPLES, _MOST_NUMBERS // size)
    return np.random.default_rng([seed, stream, part]).standard_normal((count, size))
