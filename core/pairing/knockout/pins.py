"""The boards and byes of a knockout round that are settled in advance."""

from collections.abc import Sequence

from pairwatch.core.errors import InputError
from pairwatch.core.model import Pin, Tournament
from pairwatch.core.pairing.knockout.bracket import Pairs
from pairwatch.core.pairing.knockout.rules import Rules
from pairwatch.core.pairing.knockout.state import Field
from pairwatch.core.wording import counted


class Pins:
    """The round's pins by seed, and the seeds and byes that are left to pair around them."""

    def __init__(self, event: Tournament, field: Field, ids: Sequence[int], rules: Rules) -> None:
        self._event, self._field, self._rules = event, field, rules
        self._seed_of = {entrant: seed for seed, entrant in enumerate(ids)}
        self.of_seed: dict[int, Pin] = {}
        self.pairs: Pairs = []
        self.byes: list[int] = []
        resting = {bye.entrant for bye in event.sitting_out(field.round)} - set(field.absentees)
        for pin in dict.fromkeys(event.constraints.pins):
            granted = pin.away is None and pin.home in resting
            for_third_place = {pin.home, pin.away} == set(field.third_place)
            if pin.round == field.round and not granted and not for_third_place:
                self._add(pin)
        self.free = [seed for seed in range(len(ids)) if seed not in self.of_seed]
        self.free_byes = self._byes_left()

    def _add(self, pin: Pin) -> None:
        members = [pin.home] if pin.away is None else [pin.home, pin.away]
        for entrant in members:
            if entrant not in self._seed_of:
                raise self._refusal(pin, f"{self._name(entrant)} is not among those to be paired")
            if self._seed_of[entrant] in self.of_seed:
                raise self._refusal(pin, f"{self._name(entrant)} is pinned twice")
            self.of_seed[self._seed_of[entrant]] = pin
        seeds = [self._seed_of[entrant] for entrant in members]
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
        """Pins may ask for more or fewer byes than fill the bracket, as a host's tree can."""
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
