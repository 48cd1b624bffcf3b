"""One simulated Swiss event: true strengths, luck, and the rounds that a system makes of them."""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import NoLegalPairing
from pairwatch.core.model import Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.swiss.rules import expected_rounds
from pairwatch.core.results import Board
from pairwatch.core.strength.priors import home_advantage, prior_of


@dataclass(frozen=True, slots=True)
class Trial:
    """Arrays follow `event.entrants`, in model units.

    Luck belongs to an entrant and a round, whoever the opponent is. Systems that play the same
    trial therefore share most of it, and their difference is measured more exactly than either.
    """

    event: Tournament
    strength: Floats
    luck: Floats  # standard normal, by round, entrant and board of a match

    @classmethod
    def of(cls, event: Tournament, strength: Floats, random: np.random.Generator) -> "Trial":
        boards = (event.rules.boards or 1) if event.matches else 1
        shape = expected_rounds(event), len(strength), boards
        return cls(event, strength, random.standard_normal(shape))

    @classmethod
    def drawn(cls, event: Tournament, options: Options, random: np.random.Generator) -> "Trial":
        """A trial whose true strengths are drawn from the prior."""
        return cls.of(event, prior_of(event, options).sample(1, random)[0], random)

    def played(self, options: Options) -> Tournament:
        """The event at its end, which comes early if a round has no legal pairing."""
        event = self.event
        for _ in self.luck:
            try:
                pairing = pair(event, options)
            except NoLegalPairing:
                break
            games = (self._game(pairing.round, board, options) for board in pairing.boards)
            event = replace(pairing.added_to(event), games=(*event.games, *games))
        return event

    def _game(self, number: int, board: Board, options: Options) -> Game:
        home, away = self.event.position[board.home], self.event.position[board.away]
        luck = self.luck[number - 1]
        lead = self.strength[home] - self.strength[away] + home_advantage(self.event, options)
        leads = (lead + (luck[home] - luck[away]) / sqrt(2)).tolist()
        margin = sum(
            (board_lead > options.draw_threshold) - (board_lead < -options.draw_threshold)
            for board_lead in leads
        )
        points = (len(leads) + margin) / 2
        return Game(number, board.home, board.away, points, len(leads) - points)


def before_round_one(event: Tournament) -> Tournament:
    """The entry list under the event's rules, with everyone playing every round."""
    return replace(
        event,
        entrants=tuple(replace(entrant, withdrawn_from=None) for entrant in event.entrants),
        games=(),
        byes=(),
        adjustments=(),
        players=None,
        planned_rounds=expected_rounds(event),
    ).with_constraints(pins=())
