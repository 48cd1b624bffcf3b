"""Sums over opponents that gacrux lacks, such as the virtual opponent's and the Olympiad's."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from pairwatch.core.fide.scoresheets import RoundResult, Sheet, boards_of, exact
from pairwatch.core.model import Tournament

Score = Literal["mpoints", "gpoints"]  # table points, or the results as played


class Contribution(NamedTuple):
    """One round's term in a sum. They sort with the least significant first."""

    strength: Decimal
    value: Decimal
    round: int


class TiebreakValue(NamedTuple):
    """One entrant's tie-break, with its terms by round."""

    value: float | None
    terms: dict[int, Decimal]
    cut: Sequence[int] = ()


class OpponentSum(NamedTuple):
    """Each opponent's total `score`, times the points taken from them if there is a `factor`."""

    score: Score
    factor: Score | None
    cut_low: int = 0
    cut_high: int = 0

    def part(self, number: int, result: RoundResult, strength: Decimal) -> Contribution:
        return Contribution(
            strength, strength * result[self.factor] if self.factor else strength, number
        )

    def value_of(self, parts: Iterator[Contribution]) -> TiebreakValue:
        ranked = sorted(parts)
        kept = ranked[self.cut_low : max(0, len(ranked) - self.cut_high)]
        return TiebreakValue(
            float(sum(part.value for part in kept)),
            {part.round: part.value for part in ranked},
            [part.round for part in ranked if part not in kept],
        )


def met(result: RoundResult) -> bool:
    return result["played"] and result["opponent"] > 0


def with_virtual_opponent(
    event: Tournament, sheets: Sequence[Sheet], rule: OpponentSum
) -> list[TiebreakValue]:
    """FIDE's rule until September 2023.

    In an opponent's total every unplayed round is a draw. An entrant's own is played against
    someone who starts it level with them, takes the opposite result and then draws every game.
    """
    win, draw = _win_and_draw(event, rule.score)
    totals = [
        sum((result[rule.score] if met(result) else draw for result in sheet.values()), exact(0))
        for sheet in sheets
    ]

    def parts(sheet: Sheet) -> Iterator[Contribution]:
        before = exact(0)
        for number, result in sheet.items():
            own = result[rule.score]
            if met(result):
                yield rule.part(number, result, totals[result["opponent"] - 1])
            else:
                opposite = draw if own == draw else max(win - own, exact(0))
                virtual = before + opposite + draw * (event.last_round - number)
                yield rule.part(number, result, virtual)
            before += own

    return [rule.value_of(parts(sheet)) for sheet in sheets]


def as_at_the_olympiad(
    event: Tournament, sheets: Sequence[Sheet], rule: OpponentSum
) -> list[TiebreakValue]:
    """The rule that gives the official table of 2024.

    A forfeited match counts like any other. In an opponent's total the rounds after a
    withdrawal are draws. A round without an opponent adds nothing, so it is the one cut.
    """
    _, draw = _win_and_draw(event, rule.score)

    def total(sheet: Sheet) -> Decimal:
        seen = [n for n, result in sheet.items() if result["opponent"] or not result["vur"]]
        last = max(seen, default=0) if event.last_round in sheet else event.last_round
        return sum(
            (result[rule.score] if n <= last else draw for n, result in sheet.items()), exact(0)
        )

    totals = [exact(0), *map(total, sheets)]
    return [
        rule.value_of(
            rule.part(n, result, totals[result["opponent"]]) for n, result in sheet.items()
        )
        for sheet in sheets
    ]


def with_own_score_for_forfeits(sheets: Sequence[Sheet], rule: OpponentSum) -> list[TiebreakValue]:
    """A sum in which a forfeit adds one's own score, as in Swiss-Manager's round robins."""
    totals = [sum((result[rule.score] for result in sheet.values()), exact(0)) for sheet in sheets]
    return [
        rule.value_of(
            rule.part(number, result, totals[result["opponent"] - 1] if met(result) else own)
            for number, result in sheet.items()
            if result["opponent"]
        )
        for sheet, own in zip(sheets, totals, strict=True)
    ]


def _win_and_draw(event: Tournament, score: Score) -> tuple[Decimal, Decimal]:
    if score == "mpoints":
        return exact(event.scoring.win), exact(event.scoring.draw)
    return exact(boards_of(event)), exact(boards_of(event) / 2)
