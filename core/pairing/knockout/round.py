"""One knockout round: priors and rules in, boards and their reasons out."""

from collections.abc import Iterator

import numpy as np

from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.chances import Chances
from pairwatch.core.pairing.knockout.draw import NEAR_TIE, best_draw, standard_draw, total
from pairwatch.core.pairing.knockout.rules import Rules
from pairwatch.core.pairing.knockout.sides import Sides
from pairwatch.core.pairing.knockout.survivors import Field
from pairwatch.core.results import Board, Pairing
from pairwatch.core.strength.priors import home_advantage, prior_of
from pairwatch.core.wording import counted, listed

_LARGEST_PRIOR = 1e12  # far past any real rating, and far short of overflow
_SAME_RISK = 1e-11


def pair_field(event: Tournament, options: Options, field: Field) -> Pairing:
    return _Round(event, options, field).pairing()


class _Round:
    """The entrants of a round, numbered by seed from 0."""

    def __init__(self, event: Tournament, options: Options, field: Field) -> None:
        self.event, self.field = event, field
        prior = prior_of(event, options)
        self.ids = sorted(field.entrants, key=lambda id_: (-prior.mean[event.position[id_]], id_))
        self.names = [event.by_id[id_].name for id_ in self.ids]
        places = [event.position[id_] for id_ in self.ids]
        mean, variance = prior.mean[places], prior.variance[places]
        usable = (np.abs(mean) < _LARGEST_PRIOR) & (variance >= 0) & (variance < _LARGEST_PRIOR)
        if not usable.all():
            raise InputError(
                f"The rating or its uncertainty is impossible for {self.names[usable.argmin()]}.",
                "Give an ordinary number for each, and no negative variance.",
            )
        self.rules, self.sides = Rules(event, field.round, self.ids), Sides(event)
        chances = Chances(mean, variance)
        self.best = chances.best
        self.risk = chances.risk(_net_advantage(event, options))
        self.risk[self.rules.must_visit] = self.risk[:, self.rules.must_host] = 1.0

    def pairing(self) -> Pairing:
        risk = np.minimum(self.risk, self.risk.T)
        pairs = best_draw(risk, self.rules.allowed, self.field.byes, self.rules.avoid)
        if pairs is None:
            raise self.rules.refusal(self.field.byes)
        byes = sorted(set(range(len(self.ids))).difference(*pairs))
        utility = 1 - total(risk, pairs)
        standard = standard_draw(len(self.ids), self.field.byes)
        legal = all(self.rules.allowed[pair] for pair in standard)
        return Pairing(
            round=self.field.round,
            system="knockout",
            boards=tuple(self._board(number, *pair) for number, pair in enumerate(pairs, 1)),
            byes=tuple(self.ids[seed] for seed in byes),
            bye_reasons={self.ids[seed]: self._bye_reason(seed) for seed in byes},
            sitting_out=self.event.sitting_out(self.field.round),
            utility=utility,
            notes=tuple(self._notes(utility, 1 - total(risk, standard) if legal else None)),
        )

    def _board(self, number: int, higher: int, lower: int) -> Board:
        higher_hosts, why_sides = self._choose_sides(number, higher, lower)
        home, away = (higher, lower) if higher_hosts else (lower, higher)
        reason = (
            f"Seed {higher + 1} meets seed {lower + 1}{self._why_these(higher, lower)}. "
            f"Their chances of being the best are {_percent(self.best[higher])} and "
            f"{_percent(self.best[lower])}, and the risk that the best goes out on this board is "
            f"{_percent(self.risk[home, away])}. {self.names[home]} "
            f"{'has White' if self.event.chess else 'is at home'} {why_sides}."
        )
        return Board(self.ids[home], self.ids[away], reason)

    def _why_these(self, higher: int, lower: int) -> str:
        if self.rules.avoid is not None and self.rules.avoid[higher, lower]:
            return ", although they were to be kept apart: no draw keeps more such pairs apart"
        usual = len(self.ids) + self.field.byes - 1 - higher
        if lower == usual:
            return ", as in the standard seeding"
        if usual < len(self.ids) and usual != higher and not self.rules.allowed[higher, usual]:
            return f", since a forbidden pair or forced sides rule out seed {usual + 1}"
        return " in the permitted draw that is safest for the best entrant over all boards"

    def _choose_sides(self, number: int, higher: int, lower: int) -> tuple[bool, str]:
        for host, visitor in ((higher, lower), (lower, higher)):
            if self.rules.must_host[host] or self.rules.must_visit[visitor]:
                return host == higher, "because the sides are forced"
        gain = self.risk[lower, higher] - self.risk[higher, lower]
        if abs(gain) > _SAME_RISK:
            return gain > 0, "because that lowers the risk"
        return self.sides.higher_hosts(self.ids[higher], self.ids[lower], number)

    def _bye_reason(self, seed: int) -> str:
        why = (
            "as in the standard seeding"
            if seed < self.field.byes
            else "because the permitted draw that is safest for the best entrant gives it one"
        )
        return (
            f"The round has {counted(self.field.byes, 'bye')} to fill the bracket. "
            f"Seed {seed + 1}, with a chance of {_percent(self.best[seed])} of being the best, "
            f"has a bye {why}."
        )

    def _notes(self, utility: float, standard: float | None) -> Iterator[str]:
        if standard is not None and utility - standard > NEAR_TIE:
            yield (
                f"The risk that the best entrant goes out in this round is {1 - utility:.4%}, "
                f"against {1 - standard:.4%} under the standard seeding."
            )
        if self.field.absentees:
            names = listed(self.event.by_id[id_].name for id_ in self.field.absentees)
            yield f"Out of the knockout through absence or withdrawal: {names}."


def _net_advantage(event: Tournament, options: Options) -> float:
    """The first host's advantage per game: sides alternate within a tie, so most of it cancels."""
    eta = home_advantage(event, options)
    if not abs(eta) < _LARGEST_PRIOR:
        raise InputError(f"A home advantage of {eta:g} is impossible.", "Give one such as 0.1.")
    games = options.games_per_tie or 1
    return eta * (games % 2) / games


def _percent(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else f"{chance:.1%}"
