"""Pair a round so that the best of the original field most likely wins the whole event.

A search on one set of draws proposes a round. It replaces the paper's only if it also does better
when both are played out on a second set. All the work is bounded by counts.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.draws import bracket_search, replanning
from pairwatch.core.pairing.draws.belief import MOST_ENTRANTS, Belief
from pairwatch.core.pairing.draws.contest import BYE_WEAKNESS, Contest, Results, comes_off
from pairwatch.core.pairing.draws.lines import opponents, pairs_of
from pairwatch.core.pairing.draws.paper import MOST_REMEMBERED, Glickman, PaperRound, distinct
from pairwatch.core.pairing.draws.profiles import Profiles
from pairwatch.core.pairing.draws.rivals import Draw
from pairwatch.core.pairing.knockout.sampled import MOST_POINTS

_DRAWS = {4: 1 << 13, 8: 1 << 16}  # by the size of the round
_MOST_DRAWS = 1 << 17
_MOST_NUMBERS = 1 << 23  # in one set of draws
_BRACKET_WORK = 1 << 22  # trials of a bracket, times its size
_ROUND_TRIALS = 400
_RESTARTS = {4: 0, 8: 0, 16: 4}
_CONFIRMING_ERRORS = 1.0
_SEARCH, _CHECK, _LUCK, _STARTS = range(4)  # streams of random numbers


class Verdict(NamedTuple):
    line: Ints  # of the survivors, numbered afresh
    chance: float = 0.0  # that the best wins the event, with this round and with the paper's
    paper_chance: float = 0.0
    changed: bool = False


class _Plan(NamedTuple):
    line: Ints
    sequels: Ints | None = None  # the bracket after each result; unset if it is the line's own


class Outlook:
    """The choice of one round. It knows the priors and who has beaten whom, and nothing else."""

    def __init__(
        self,
        contest: Contest,
        history: Sequence[Results],
        paper: PaperRound,
        legal: Bools | None = None,
    ) -> None:
        self._contest, self._paper, self._size = contest, paper, len(paper.line)
        self._bye = len(paper.survivors)
        self._legal = ~np.eye(self._bye + 1, dtype=bool) if legal is None else legal
        self._history = history
        self._count = min(_DRAWS.get(self._size, _MOST_DRAWS), _MOST_NUMBERS // contest.size)
        self._trials = contest.effort * _BRACKET_WORK // self._size

    def verdict(self) -> Verdict:
        paper = self._paper.line
        profiles = self._profiles()
        if profiles is None:
            return Verdict(paper)
        usual, ours = self._plans(profiles)
        if sorted(pairs_of(ours.line, self._bye)) == sorted(pairs_of(paper, self._bye)):
            return Verdict(paper)
        chance, paper_chance, error = self._check(ours, usual)
        if chance - paper_chance > _CONFIRMING_ERRORS * error + bracket_search.LEAST_GAIN:
            return Verdict(ours.line, chance, paper_chance, changed=True)
        return Verdict(paper)

    def best_bracket(self) -> Ints:
        """The best line for a host that cannot pair again."""
        profiles = self._profiles()
        if profiles is None:
            return self._paper.line
        return max(self._brackets(profiles, self._paper.line), key=profiles.worth)

    @cached_property
    def _belief(self) -> Belief:
        return Belief(self._contest, self._history)

    def _plans(self, profiles: Profiles) -> tuple[_Plan, _Plan]:
        """The best way on from the paper's round, and the best way found."""
        paper = self._paper.line
        if self._size not in replanning.SIZES:
            usual = bracket_search.climb(profiles, paper, None, self._trials // 4)
            return _Plan(usual), _Plan(max(self._brackets(profiles, usual), key=profiles.worth))
        planner = replanning.Replanner(profiles, self._size)
        starts = [paper, *self._brackets(profiles, paper)]
        trials = self._contest.effort * _ROUND_TRIALS
        ends = [planner.climb(start, self._legal, trials) for start in starts]
        best = max(ends, key=planner.worth)
        return _Plan(paper, planner.sequels(paper)), _Plan(best, planner.sequels(best))

    def _brackets(self, profiles: Profiles, start: Ints) -> list[Ints]:
        """The fixed brackets reached from a line and from shuffles of it."""
        lots = np.random.default_rng([self._contest.seed, _STARTS])
        restarts = self._contest.effort * _RESTARTS.get(self._size, 0)
        entrants = start != self._bye
        starts = np.tile(start, (restarts + 1, 1))
        starts[1:, entrants] = lots.permuted(starts[1:, entrants], axis=1)
        return [
            bracket_search.climb(profiles, line, self._legal, self._trials)
            for line in starts
            if self._legal[opponents(line)].all()
        ]

    def _profiles(self) -> Profiles | None:
        """None when the field is too large, or the best entrant is surely out."""
        if self._contest.size > MOST_ENTRANTS:
            return None
        parts = [self._draws(_SEARCH, part) for part in range(self._contest.effort)]
        behind, leads, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
        if not len(weights):
            return None
        return Profiles(behind, leads, weights / len(parts), self._contest.tie)

    def _draws(self, stream: int, part: int) -> tuple[Floats, Floats, Floats]:
        """Of the draws in which the best is still in: the survivors' distances behind the best,
        the best's lead on the field, and the weights."""
        prior = self._contest.prior
        strengths, weights = self._belief.draws(self._normals(stream, part))
        best = strengths.max(axis=1)
        behind = best[:, None] - strengths[:, self._paper.survivors]
        still_in = behind.min(axis=1) == 0
        # What the whole field has in common, judged by those whose strength is surest.
        sureness = 1 / (prior.variance + 1e-9)
        leads = best - strengths @ (sureness / sureness.sum())
        return behind[still_in], leads[still_in], weights[still_in]

    def _normals(self, stream: int, part: int) -> Floats:
        return _normals(self._contest.seed, stream, part, self._contest.size)[: self._count]

    def _check(self, ours: _Plan, usual: _Plan) -> tuple[float, float, float]:
        """Both plans' chances on fresh draws, and the standard error of their difference."""
        totals, squares, parts = np.zeros(2), 0.0, self._contest.effort
        for part in range(parts):
            behind, _, weights = self._draws(_CHECK, part)
            lots = np.random.default_rng([self._contest.seed, _LUCK, part])
            luck = lots.standard_normal((self._size.bit_length() - 2, len(behind), self._bye + 1))
            behind = np.pad(behind, ((0, 0), (0, 1)), constant_values=BYE_WEAKNESS)
            wins = [weights * self._play_out(plan, behind, luck) for plan in (ours, usual)]
            totals += np.sum(wins, axis=1)
            squares += np.sum((wins[0] - wins[1]) ** 2)
        return totals[0] / parts, totals[1] / parts, sqrt(squares) / parts

    def _play_out(self, plan: _Plan, behind: Floats, luck: Floats) -> Floats:
        """The best's chance of the title in each draw. Only the others' ties are left to luck."""
        lines = np.tile(plan.line, (len(behind), 1))
        chances, rows = np.ones(len(behind)), np.arange(len(behind))[:, None]
        for number in range(self._size.bit_length() - 1):
            first, second = opponents(lines)
            one, other = behind[rows, first], behind[rows, second]
            odds = self._contest.win_chance(other - one, self._paper.hosts[first, second])
            chances *= np.where(one == 0, odds, np.where(other == 0, 1 - odds, 1)).prod(axis=1)
            if number == len(luck):
                break
            lucky = comes_off(odds, luck[number][rows, first] - luck[number][rows, second])
            won = (one == 0) | (lucky & (other != 0))
            lines = np.where(won, first, second)
            if number == 0 and plan.sequels is not None:
                lines = plan.sequels[~won @ (1 << np.arange(won.shape[1]))]
        return chances


class Lookahead(Glickman):
    """Each history of results is thought about only once."""

    later_points = MOST_POINTS

    def __init__(self, contest: Contest) -> None:
        super().__init__(contest)
        self._lines: dict[bytes, Ints] = {}

    def redraw(self, lines: Ints, history: Sequence[Results], lots: Generator) -> Ints:
        if lines.shape[1] == 2:
            return super().redraw(lines, history, lots)
        # The rounds before are this draw's own, so their winners tell the whole story.
        stories = np.hstack([lines, *(results.winners for results in history)])
        examples, of_event = distinct(stories)
        chosen = []
        for event in examples:
            key = stories[event].astype(np.int16).tobytes()
            if (line := self._lines.get(key)) is None:
                own = [Results(*(column[event] for column in results)) for results in history]
                paper = self.round_of(lines[event])
                line = paper.played(
                    Outlook(self.contest, own, paper).verdict().line, self.contest.bye
                )
                if len(self._lines) < MOST_REMEMBERED:
                    self._lines[key] = line
            chosen.append(line)
        return np.array(chosen)[of_event]


class Fixed(Draw):
    """The best bracket that is chosen once, before the first game."""

    @cached_property
    def _line(self) -> Ints:
        everyone = Glickman(self.contest).round_of(np.arange(self.contest.size))
        return Outlook(self.contest, (), everyone).best_bracket()

    def opening(self, events: int, lots: Generator) -> Ints:
        return np.tile(self._line, (events, 1))


@lru_cache(maxsize=2)
def _normals(seed: int, stream: int, part: int, size: int) -> Floats:
    count = min(_MOST_DRAWS, _MOST_NUMBERS // size)
    return np.random.default_rng([seed, stream, part]).standard_normal((count, size))
