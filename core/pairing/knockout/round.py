"""One knockout round: priors and rules in, boards and their reasons out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.bracket import Pairs
from pairwatch.core.pairing.knockout.chances import chances_of
from pairwatch.core.pairing.knockout.field import Field, next_field
from pairwatch.core.pairing.knockout.glickman import NEAR_TIE, best_draw, standard_draw
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.rules import Pins, Rules
from pairwatch.core.pairing.knockout.series import tie_format
from pairwatch.core.pairing.knockout.sides import Sides
from pairwatch.core.results import Board, Pairing
from pairwatch.core.seeding import seed_names, strength_order
from pairwatch.core.strength.priors import LARGEST_PRIOR, prior_of
from pairwatch.core.wording import counted, listed


@dataclass(frozen=True, slots=True)
class Reasons:
    """How a system explains the pairs that it chose."""

    system: str
    why_pair: Callable[[int, int], str]  # follows "Seed 1 meets seed 8"
    why_bye: Callable[[int], str]  # follows "has a bye "
    notes: tuple[str, ...] = ()


class RoundPairer:
    """The field, rules and risk matrix of a round, by default the next. Seeds count from 0."""

    def __init__(self, event: Tournament, options: Options, field: Field | None = None) -> None:
        field = field or next_field(event, options)
        self.event, self.field, self.number = event, field, field.round
        everyone, playing = prior_of(event, options), set(field.entrants)
        self._options = options
        order = strength_order(event, everyone.mean)
        self.ids = [id_ for id_ in order if id_ in playing]
        started = playing.union(*((game.home, game.away) for game in event.games))
        started.update(bye.entrant for bye in event.allocated_byes)
        first_field = seed_names(event, [id_ for id_ in order if id_ in started])
        self._seeds = [first_field[id_] for id_ in self.ids]
        self._standard = "as in the standard seeding" + " of those still in" * (started != playing)
        self.names = [event.by_id[id_].name for id_ in self.ids]
        self.prior = everyone.among([event.position[id_] for id_ in self.ids])
        self._require_usable_prior()
        self.tie = tie_format(event, options, field.games_per_tie(TieLengths(event, options)))
        self.rules = Rules(event, field.round, self.ids)
        self.pins = Pins(event, field, self.rules)
        self.byes = len(self.pins.byes) + self.pins.free_byes
        self._sides = Sides(event, self.ids, self.rules, self.tie, options.balance_sides)
        # Pairs that meet only if they must, the weightier cause first.
        self.unwanted = [
            mask for mask in (self.rules.avoid, self._sides.clashes()) if mask is not None
        ]
        chances = chances_of(self.prior)
        self.risk, self.best = chances.risk(self.tie), chances.best
        self._sides.forbid_in_risk(self.risk, self.pins.free)

    def call_by_name(self) -> None:
        """Have the reasons give names, where today's seeds are not those of the draw."""
        self._seeds = self.names

    def glickman_pairs(self) -> Pairs:
        """The legal draw that least risks the best entrant. Whoever is in no pair has a bye."""
        return self._best_draw(self.risk)

    def closest_to(self, pairs: Pairs) -> Pairs:
        """The legal draw that keeps most of these pairs' byes, and then most of the pairs."""
        if self.permits(pairs) and not any(mask[pair] for mask in self.unwanted for pair in pairs):
            return pairs
        size = len(self.ids)
        resting = np.isin(np.arange(size), self._resting(pairs))
        cost = (1 / size + resting[:, None] + resting) / 3
        for higher, lower in pairs:
            cost[higher, lower] = cost[lower, higher] = 0.0
        return self._best_draw(cost)

    def permits(self, pairs: Pairs) -> bool:
        """Whether a draw keeps the hard rules and the pins."""
        return (
            all(self.rules.allowed[pair] for pair in pairs)
            and set(self.pins.pairs) <= {(min(pair), max(pair)) for pair in pairs}
            and set(self.pins.byes) <= set(self._resting(pairs))
        )

    def glickman_pairing(self) -> Pairing:
        pairs = self.glickman_pairs()
        notes = tuple(self._gain_over_standard(pairs))
        return self.pairing(pairs, Reasons("knockout", self._why_pair, self._why_bye, notes))

    def pairing(self, pairs: Pairs, reasons: Reasons) -> Pairing:
        """Complete a draw with its sides, reasons and utility. The boards keep their order."""
        boards = [self._board(number, pair, reasons) for number, pair in enumerate(pairs, 1)]
        byes = self._resting(pairs)
        return Pairing(
            round=self.number,
            system=reasons.system,
            boards=(*boards, *self._third_place()),
            byes=tuple(self.ids[seed] for seed in byes),
            bye_reasons={self.ids[seed]: self._bye_reason(seed, reasons) for seed in byes},
            sitting_out=self.event.sitting_out(self.number),
            utility=1 - self._total_risk(pairs),
            notes=(*reasons.notes, *self._notes_on_absentees()),
        )

    def _require_usable_prior(self) -> None:
        mean, variance = self.prior.mean, self.prior.variance
        usable = (np.abs(mean) < LARGEST_PRIOR) & (variance >= 0) & (variance < LARGEST_PRIOR)
        if not usable.all():
            raise InputError(
                f"The rating or its uncertainty is impossible for {self.names[usable.argmin()]}.",
                "Give an ordinary number for each, and no negative variance.",
            )

    def _best_draw(self, cost: Floats) -> Pairs:
        free, byes = self.pins.free, self.pins.free_byes
        if len(free) == byes:
            return sorted(self.pins.pairs)
        among = np.ix_(free, free) if self.pins.of_seed else np.s_[:, :]
        avoid = [mask[among] for mask in self.unwanted]
        found = best_draw(cost[among], self.rules.allowed[among], byes, *avoid)
        if found is None:
            raise self.rules.refusal(free, byes)
        return sorted(self.pins.pairs + [(free[higher], free[lower]) for higher, lower in found])

    def _resting(self, pairs: Pairs) -> list[int]:
        return sorted(set(range(len(self.ids))).difference(*pairs))

    def _total_risk(self, pairs: Pairs) -> float:
        placed = (self._place(number, pair)[:2] for number, pair in enumerate(pairs, 1))
        return float(sum(self.risk[pair] for pair in placed))

    def _place(self, number: int, pair: tuple[int, int]) -> tuple[int, int, str]:
        """The host, the visitor and the reason."""
        higher, lower = sorted(pair)
        if pin := self.pins.of_seed.get(higher):
            higher_hosts, why = pin.home == self.ids[higher], "as pinned"
        else:
            higher_hosts, why = self._sides.choose(higher, lower, number, self.risk)
        return (higher, lower, why) if higher_hosts else (lower, higher, why)

    def _board(self, number: int, pair: tuple[int, int], reasons: Reasons) -> Board:
        higher, lower = sorted(pair)
        home, away, why_sides = self._place(number, pair)
        pin = self.pins.of_seed.get(higher)
        why = f", because {pin.why}" if pin else reasons.why_pair(higher, lower)
        reason = (
            f"{_opening(self._seeds[higher])} meets {self._seeds[lower]}{why}. "
            f"Their chances of being the best are {_percent(self.best[higher])} and "
            f"{_percent(self.best[lower])}, and the risk that the best goes out on this board is "
            f"{_percent(self.risk[home, away])}. {self.names[home]} "
            f"{'has White' if self.event.chess else 'is at home'}"
            f"{' first' if self.tie.games > 1 else ''} {why_sides}."
            f"{'' if pin else self._sides.repeat_side_note(home, away, self.names)}"
        )
        return Board(self.ids[home], self.ids[away], reason, self.tie.games)

    def _third_place(self) -> Iterator[Board]:
        if losers := self.field.third_place:
            pins = tuple(pin for pin in self.event.constraints.pins if pin.home in losers)
            match = RoundPairer(
                self.event.with_constraints(pins=pins),
                self._options,
                Field(self.number, losers, 0, for_third=True),
            )
            home, away, _ = match._place(2, match.glickman_pairs()[0])
            reason = "The beaten semi-finalists meet for third place."
            yield Board(match.ids[home], match.ids[away], reason, match.tie.games)

    def _bye_reason(self, seed: int, reasons: Reasons) -> str:
        pin = self.pins.of_seed.get(seed)
        return (
            f"The round has {counted(self.byes, 'bye')} to fill the bracket. "
            f"{_opening(self._seeds[seed])}, with a chance of {_percent(self.best[seed])} "
            "of being the best, "
            f"has a bye {f'because {pin.why}' if pin else reasons.why_bye(seed)}."
        )

    def _notes_on_absentees(self) -> Iterator[str]:
        if self.field.absentees:
            names = listed(self.event.by_id[id_].name for id_ in self.field.absentees)
            yield f"Out of the knockout through absence or withdrawal: {names}."

    def _why_pair(self, higher: int, lower: int) -> str:
        if self.rules.avoid is not None and self.rules.avoid[higher, lower]:
            return ", although they were to be kept apart: no draw keeps more such pairs apart"
        usual = len(self.ids) + self.byes - 1 - higher
        if lower == usual:
            return f", {self._standard}"
        if usual < len(self.ids) and usual != higher and not self.rules.allowed[higher, usual]:
            return f", since a forbidden pair or forced sides rule out {self._seeds[usual]}"
        return " in the permitted draw that is safest for the best entrant over all boards"

    def _why_bye(self, seed: int) -> str:
        if seed < self.byes:
            return self._standard
        return "because the permitted draw that is safest for the best entrant gives it one"

    def _gain_over_standard(self, pairs: Pairs) -> Iterator[str]:
        standard = standard_draw(len(self.ids), self.byes)
        if self.permits(standard):
            ours, usual = self._total_risk(pairs), self._total_risk(standard)
            if usual - ours > NEAR_TIE:
                yield (
                    f"The risk that the best entrant goes out in this round is {ours:.4%}, "
                    f"against {usual:.4%} under the standard seeding."
                )


def _opening(words: str) -> str:
    return words[0].upper() + words[1:]


def _percent(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else f"{chance:.1%}"
