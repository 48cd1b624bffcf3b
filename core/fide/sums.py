"""Sums over opponents that gacrux lacks, such as the virtual opponent's and the Olympiad's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from pairwatch.core.fide.scoresheets import Sheet, Turn, boards_of, exact
from pairwatch.core.model import Tournament

Score = Literal["mpoints", "gpoints"]  # table points, or the results as played


class Part(NamedTuple):
    """One round's share. Parts sort with the least significant first."""

    strength: Decimal
    value: Decimal
    round: int


@dataclass(frozen=True, slots=True)
class Tally:
    """One entrant's tie-break, with its terms by round."""

    value: float | None
    terms: dict[int, Decimal]
    cut: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Sum:
    """Each opponent's total `score`, times the points taken from them if there is a `factor`."""

    score: Score
    factor: Score | None
    cut_low: int = 0
    cut_high: int = 0

    def part(self, number: int, turn: Turn, strength: Decimal) -> Part:
        return Part(strength, strength * turn[self.factor] if self.factor else strength, number)

    def tally(self, parts: Iterator[Part]) -> Tally:
        ranked = sorted(parts)
        kept = ranked[self.cut_low : max(0, len(ranked) - self.cut_high)]
        return Tally(
            float(sum(part.value for part in kept)),
            {part.round: part.value for part in ranked},
            [part.round for part in ranked if part not in kept],
        )


def met(turn: Turn) -> bool:
    return turn["played"] and turn["opponent"] > 0


def with_virtual_opponent(event: Tournament, sheets: Sequence[Sheet], how: Sum) -> list[Tally]:
    """FIDE's rule until September 2023.

    In an opponent's total every unplayed round is a draw. An entrant's own is played against
    someone who starts it level with them, takes the opposite result and then draws every game.
    """
    win, draw = _win_and_draw(event, how.score)
    totals = [
        sum((turn[how.score] if met(turn) else draw for turn in sheet.values()), exact(0))
        for sheet in sheets
    ]

    def parts(sheet: Sheet) -> Iterator[Part]:
        before = exact(0)
        for number, turn in sheet.items():
            own = turn[how.score]
            if met(turn):
                yield how.part(number, turn, totals[turn["opponent"] - 1])
            else:
                opposite = draw if own == draw else max(win - own, exact(0))
                yield how.part(number, turn, before + opposite + draw * (event.last_round - number))
            before += own

    return [how.tally(parts(sheet)) for sheet in sheets]


def as_at_the_olympiad(event: Tournament, sheets: Sequence[Sheet], how: Sum) -> list[Tally]:
    """The rule that gives the official table of 2024.

    A forfeited match counts like any other. In an opponent's total the rounds after a
    withdrawal are draws. A round without an opponent adds nothing, so it is the one cut.
    """
    _, draw = _win_and_draw(event, how.score)

    def total(sheet: Sheet) -> Decimal:
        seen = [n for n, turn in sheet.items() if turn["opponent"] or not turn["vur"]]
        last = max(seen, default=0) if event.last_round in sheet else event.last_round
        return sum((turn[how.score] if n <= last else draw for n, turn in sheet.items()), exact(0))

    totals = [exact(0), *map(total, sheets)]
    return [
        how.tally(how.part(n, turn, totals[turn["opponent"]]) for n, turn in sheet.items())
        for sheet in sheets
    ]


def with_own_score_for_forfeits(sheets: Sequence[Sheet], how: Sum) -> list[Tally]:
    """Swiss-Manager's choice for a round robin, where FIDE counts a forfeit as a game."""
    totals = [sum((turn[how.score] for turn in sheet.values()), exact(0)) for sheet in sheets]
    return [
        how.tally(
            how.part(number, turn, totals[turn["opponent"] - 1] if met(turn) else own)
            for number, turn in sheet.items()
            if turn["opponent"]
        )
        for sheet, own in zip(sheets, totals, strict=True)
    ]


def _win_and_draw(event: Tournament, score: Score) -> tuple[Decimal, Decimal]:
    if score == "mpoints":
        return exact(event.scoring.win), exact(event.scoring.draw)
    return exact(boards_of(event)), exact(boards_of(event) / 2)
