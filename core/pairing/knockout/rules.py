"""The arbiter's rules for a round: forbidden pairs, forced sides, and pinned boards and byes."""

from collections.abc import Iterable, Sequence

import numpy as np

from pairwatch.core.arrays import Bools
from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.matching import obstacle
from pairwatch.core.model import Pin, Side, Tournament
from pairwatch.core.pairing.knockout.bracket import Pairs
from pairwatch.core.pairing.knockout.field import Field
from pairwatch.core.pairing.knockout.glickman import with_phantoms
from pairwatch.core.wording import counted, listed


class Rules:
    """The rules as arrays in the order of `seeds`, which holds entrants' ids."""

    def __init__(self, event: Tournament, number: int, seeds: Sequence[int]) -> None:
        self._event, self._round, self._seeds = event, number, seeds
        self.seed_of = {entrant: seed for seed, entrant in enumerate(seeds)}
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
            members = [self.seed_of[id_] for id_ in ban if id_ in self.seed_of]
            banned[np.ix_(members, members)] = True
        np.fill_diagonal(banned, False)
        return banned

    def _names(self, seeds: Iterable[int]) -> str:
        return listed(self._event.by_id[self._seeds[seed]].name for seed in seeds)


class Pins:
    """The round's pins by seed, and the seeds and byes that are left to pair around them."""

    def __init__(self, event: Tournament, field: Field, rules: Rules) -> None:
        self._event, self._field, self._rules = event, field, rules
        self.of_seed: dict[int, Pin] = {}
        self.pairs: Pairs = []
        self.byes: list[int] = []
        resting = event.ids_sitting_out(field.round) - set(field.absentees)
        for pin in dict.fromkeys(event.constraints.pins):
            granted = pin.away is None and pin.home in resting
            for_third_place = {pin.home, pin.away} == set(field.third_place)
            if pin.round == field.round and not granted and not for_third_place:
                self._add(pin)
        self.free = [seed for seed in range(len(rules.seed_of)) if seed not in self.of_seed]
        self.free_byes = self._byes_left()

    def _add(self, pin: Pin) -> None:
        seeds = []
        for entrant in [pin.home] if pin.away is None else [pin.home, pin.away]:
            if (seed := self._rules.seed_of.get(entrant)) is None:
                raise self._refusal(pin, f"{self._name(entrant)} is not among those to be paired")
            if seed in self.of_seed:
                raise self._refusal(pin, f"{self._name(entrant)} is pinned twice")
            self.of_seed[seed] = pin
            seeds.append(seed)
        if pin.away is None:
            self.byes += seeds
            return
        home, away = seeds
        if self._rules.must_visit[home] or self._rules.must_host[away]:
            raise self._refusal(pin, "a forced side rules it out")
        if not self._rules.allowed[home, away]:
            raise self._refusal(pin, "they are a forbidden pair")
        self.pairs.append((min(seeds), max(seeds)))

    def _byes_left(self) -> int:
        """The byes still to give. Pins may have given more or fewer than fill the bracket."""
        if not self.pairs and len(self.free) < 2:
            raise InputError(
                f"The {counted(len(self.byes), 'pinned bye')} of round {self._field.round} "
                f"would leave it without a game.",
                "Remove a pin.",
            )
        owed = self._field.byes - len(self.byes)
        return min(max(owed, len(self.free) % 2), len(self.free))

    def _refusal(self, pin: Pin, cause: str) -> InputError:
        home = self._name(pin.home)
        what = f"bye for {home}" if pin.away is None else f"board {home} v {self._name(pin.away)}"
        return InputError(
            f"The {what} is pinned in round {pin.round} because {pin.why}, but {cause}.",
            "Remove or correct that pin.",
        )

    def _name(self, entrant: int) -> str:
        known = self._event.by_id.get(entrant)
        return known.name if known else f"number {entrant}"
