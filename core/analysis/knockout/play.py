"""Play many knockouts at once. A draw sees results, and never a strength."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from pairwatch.core.arrays import Bools, Floats, Ints
from pairwatch.core.pairing.knockout.bracket import opponents
from pairwatch.core.pairing.knockout.draw import Draw
from pairwatch.core.pairing.knockout.model import BYE_WEAKNESS, KnockoutModel, Results


def with_ties_broken(strengths: Floats, rng: Generator) -> Floats:
    """Add tiny noise, so that exactly equal entrants are equally often the best."""
    return strengths + 1e-10 * rng.random(strengths.shape)


class Games:
    """The true strengths of each event, a row to each, and everyone's luck in every round.

    Draws that are played on the same games differ only through their pairings (Glickman 2008,
    Section 3). `luck` is standard normal, by round, event and entrant, with a column for byes.
    """

    def __init__(self, model: KnockoutModel, strengths: Floats, luck: Sequence[Floats]) -> None:
        self._model, self._luck = model, luck
        self._strengths = np.pad(strengths, ((0, 0), (0, 1)), constant_values=-BYE_WEAKNESS)
        self._row_starts = np.arange(len(strengths))[:, None] * (model.size + 1)

    def leads(self, first: Ints, second: Ints) -> Floats:
        return self._differences(self._strengths, first, second)

    def _differences(self, table: Floats, first: Ints, second: Ints) -> Floats:
        # `take` is several times as fast as indexing by row and column.
        return table.take(self._row_starts + first) - table.take(self._row_starts + second)

    def probits(self, number: int, first: Ints, second: Ints, first_hosts: Bools) -> Floats:
        """Φ⁻¹ of the first sides' chances, in ties of this round's length. It counts from 0."""
        return self._model.after(number).win_probit(self.leads(first, second), first_hosts)

    def round(
        self, number: int, first: Ints, second: Ints, first_hosts: Bools, probits: Floats
    ) -> Results:
        won = self._differences(self._luck[number], second, first) / np.sqrt(2) < probits
        # Arithmetic, since `np.where` is slow on a condition that it cannot predict.
        winners = second + won * (first - second)
        return Results(winners, first + second - winners, 2 * (won == first_hosts) - 1)

    def rounds(
        self, draw: Draw, lines: Ints, lots: Generator, played: Sequence[Results] = ()
    ) -> Iterator[Results]:
        """The results of these lines, and of each later round as the draw pairs it."""
        history = list(played)
        while True:
            boards = len(history), *opponents(lines), draw.first_hosts(lines, len(history))
            history.append(self.round(*boards, self.probits(*boards)))
            yield history[-1]
            if lines.shape[1] == 2:
                return
            lines = draw.redraw(history[-1].winners, history, lots)
