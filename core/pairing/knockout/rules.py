"""The arbiter's rules for a round: who may not meet, and who must be at home or away."""

from collections.abc import Iterable, Sequence

import numpy as np

from pairwatch.core.arrays import Bools
from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.matching import obstacle
from pairwatch.core.model import Side, Tournament
from pairwatch.core.pairing.knockout.glickman import with_phantoms
from pairwatch.core.wording import counted, listed


class Rules:
    """The rules as arrays in the order of `seeds`, which holds entrants' ids."""

    def __init__(self, event: Tournament, number: int, seeds: Sequence[int]) -> None:
        self._event, self._round, self._seeds = event, number, seeds
        self._seed_of = {entrant: seed for seed, entrant in enumerate(seeds)}
        self.must_host, self.must_visit = self._forced(Side.HOME), self._forced(Side.AWAY)
        if (torn := np.flatnonzero(self.must_host & self.must_visit)).size:
            raise InputError(
                f"Both sides are forced in round {number} on {self._names(torn)}.",
                "Keep one of the two.",
            )
        self._banned, self.avoid = self._bans(hard=True), self._bans(hard=False)
        self.allowed = ~np.eye(len(seeds), dtype=bool)
        for same_side in (self.must_host, self.must_visit):
            self.allowed[np.ix_(same_side, same_side)] = False
        if self._banned is not None:
            self.allowed &= ~self._banned

    def refusal(self, free: Sequence[int], byes: int) -> NoLegalPairing:
        """Name the entrants who run out of opponents, and the rules that cause it."""
        size = len(free)
        found = obstacle(with_phantoms(self.allowed[np.ix_(free, free)], byes))
        groups = [[free[place] for place in group if place < size] for group in found.groups]
        stuck = sorted(seed for group in groups for seed in group)
        outlets = [free[place] for place in found.outlets if place < size]
        reach = [self._names(outlets)] if outlets else []
        if any(len(group) > 1 for group in groups):
            reach.append("some of one another")
        despite = f", even with {counted(byes, 'bye')}" if byes else ""
        return NoLegalPairing(
            f"Round {self._round} cannot be paired. Because of {self._causes(stuck, outlets)}, "
            f"{self._names(stuck)} can meet {'only ' + ' and '.join(reach) if reach else 'nobody'}"
            f". Someone is always left without an opponent{despite}.",
            "Lift one of these rules for this round.",
        )

    def _causes(self, stuck: list[int], outlets: list[int]) -> str:
        """The rules that keep the stuck entrants from anyone but the outlets."""
        others = np.setdiff1d(np.arange(len(self._seeds)), outlets)
        banned = self._banned is not None and self._banned[stuck][:, others].any()
        forced = any(
            side[stuck].any() and side[others].sum() > 1
            for side in (self.must_host, self.must_visit)
        )
        pinned = any(pin.round == self._round for pin in self._event.constraints.pins)
        causes = {"forbidden pairs": banned, "forced sides": forced, "pins": pinned}
        return " and ".join(cause for cause, applies in causes.items() if applies)

    def _forced(self, side: Side) -> Bools:
        forced = [
            rule.entrant
            for rule in self._event.constraints.forced_sides
            if rule.side is side and self._round in rule.rounds
        ]
        return np.isin(self._seeds, forced)

    def _bans(self, hard: bool) -> Bools | None:
        bans = self._event.constraints.banned(self._round, hard)
        if not bans:
            return None
        banned = np.zeros((len(self._seeds),) * 2, dtype=bool)
        for ban in bans:
            members = [self._seed_of[id_] for id_ in ban if id_ in self._seed_of]
            banned[np.ix_(members, members)] = True
        np.fill_diagonal(banned, False)
        return banned

    def _names(self, seeds: Iterable[int]) -> str:
        return listed(self._event.by_id[self._seeds[seed]].name for seed in seeds)
