"""Who is at home, or has White, on a knockout board (Glickman 2008, Section 2.2)."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from pairwatch.core.arrays import Bools, Floats
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.knockout.rules import Rules
from pairwatch.core.pairing.knockout.series import TieFormat

_SAME_RISK = 1e-11
_LONGEST_WAIT = 2  # extra games on the worse side, after which the better one is due


class Sides:
    """The entrants' earlier sides by seed, and the balance that is owed to them."""

    def __init__(
        self, event: Tournament, ids: Sequence[int], rules: Rules, tie: TieFormat, strict: bool
    ) -> None:
        self._event, self._rules, self._tie = event, rules, tie
        self._strict = strict and tie.games % 2 == 1
        history: defaultdict[int, list[int]] = defaultdict(list)  # 1 at home, -1 away
        for game in sorted(event.games, key=lambda game: game.round):
            if game.played and game.sides_known:
                history[game.home].append(1)
                history[game.away].append(-1)
        self._history = [history[id_] for id_ in ids]
        self._surplus = np.array([sum(sides) for sides in self._history])
        self._forced = rules.must_host | rules.must_visit
        self._due = self._strict | (
            tie.has_better_side & (self._surplus * np.sign(tie.advantage) <= -_LONGEST_WAIT)
        )

    def forbid_in_risk(self, risk: Floats, unpinned: Sequence[int]) -> None:
        """Give the worst risk to each [host, visitor] that a rule or the balance forbids."""
        risk[self._rules.must_visit] = risk[:, self._rules.must_host] = 1.0
        free = ~self._forced & np.isin(np.arange(len(risk)), unpinned)
        for seed in np.flatnonzero(self._due & free):
            risk[seed, free & (self._surplus < self._surplus[seed])] = 1.0
            risk[free & (self._surplus > self._surplus[seed]), seed] = 1.0

    def clashes(self) -> Bools | None:
        """Under strict balance, the pairs in which both are due the same side."""
        if not self._strict or not self._surplus.any():
            return None
        side = np.where(self._forced, 1 - 2 * self._rules.must_host, np.sign(self._surplus))
        clash: Bools = (side[:, None] == side) & (side != 0)
        return clash

    def choose(self, higher: int, lower: int, board: int, risk: Floats) -> tuple[bool, str]:
        """Whether the higher seed is at home, and words that say why."""
        for host, visitor in ((higher, lower), (lower, higher)):
            if self._rules.must_host[host] or self._rules.must_visit[visitor]:
                return host == higher, "because the sides are forced"
        if self._tie.games == 2 and not self._event.chess:
            hosts_last = self._event.rules.first_side is Side.HOME
            seed = "higher" if hosts_last else "lower"
            return not hosts_last, f"so that the {seed} seed hosts the second leg"
        lean = int(self._surplus[lower] - self._surplus[higher])
        gain = float(risk[lower, higher] - risk[higher, lower])
        balance_decides = lean and (self._due[higher] or self._due[lower])
        if abs(gain) > _SAME_RISK and self._tie.has_better_side and not balance_decides:
            return gain > 0, "because that lowers the risk"
        if lean:
            return lean > 0, "to even out the earlier games"
        first, second = self._history[higher], self._history[lower]
        if first and second and first[-1] != second[-1]:
            return first[-1] < second[-1], "to alternate from the last game"
        top_hosts = self._event.rules.first_side is Side.HOME
        if self._event.chess:
            return top_hosts == (board % 2 == 1), "as colours alternate down the boards"
        return top_hosts, f"as the {'higher' if top_hosts else 'lower'} seed"

    def repeat_side_note(self, host: int, visitor: int, names: Sequence[str]) -> str:
        """A sentence for one who gets the worse side yet again, or nothing."""
        worse, sign = (host, 1) if self._tie.advantage < 0 else (visitor, -1)
        matters = self._strict or self._tie.has_better_side
        if not matters or self._surplus[worse] * sign <= 0 or self._forced[[host, visitor]].any():
            return ""
        side = (("is away", "is at home"), ("has Black", "has White"))[self._event.chess][sign > 0]
        if self._surplus[host] <= self._surplus[visitor]:
            return f" {names[worse]} {side} again, since both were due the other side."
        return (
            f" {names[worse]} {side} again, and is due the other side next time; "
            f'"balance_sides: yes" evens the sides out at once.'
        )
