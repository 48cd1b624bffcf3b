"""Reconcile an event's results with the points that its file prints beside them.

Where they differ, the points may show another scoring, or byes that the file leaves out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from pairwatch.core.model import Bye, ByeKind, Scoring, Tournament

TOLERANCE = 0.051  # points are printed with one decimal
_COMMON_SCORINGS = (Scoring(3.0, 1.0), Scoring(2.0, 1.0), Scoring(3.0, 2.0, 1.0), Scoring(3.0, 1.5))

# An entrant, a label and points. A program counts all of an entrant's amounts of one label or none.
Amount = tuple[int, str, float]


class PrintedPoints(NamedTuple):
    """A file's totals by entrant, and the amounts by which its program may depart from ours."""

    points: Mapping[int, float]
    leeway: Callable[[Tournament], Iterable[Amount]] = lambda event: ()

    def misfits(self, event: Tournament) -> list[int]:
        """The entrants whose printed points the results do not give."""
        surplus = {who: points - event.points[who] for who, points in self.points.items()}
        wrong = [who for who in surplus if abs(surplus[who]) > TOLERANCE]
        amounts: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for who, label, points in self.leeway(event) if wrong else ():
            amounts[who][label] += points

        def explained(who: int) -> bool:
            rests = [surplus[who]]
            for amount in amounts[who].values():
                rests += [rest - amount for rest in rests]
            return min(map(abs, rests)) < TOLERANCE

        return [who for who in wrong if not explained(who)]

    def first_fit(self, events: Iterable[Tournament]) -> Tournament | None:
        """The first of these accounts of the event that gives everyone's points."""
        return next((event for event in events if not self.misfits(event)), None)

    def missing_byes(
        self, event: Tournament, entrant: int, free_rounds: Sequence[int], allocated: bool
    ) -> list[Bye] | None:
        """Byes, earliest first, and absences for the free rounds that give the entrant's points.

        If the file can omit the bye `allocated` by the pairing, the fewest byes are taken.
        Otherwise they were requested, and half-point byes are preferred. None if nothing fits.
        """
        surplus = self.points[entrant] - event.points[entrant]
        scoring = event.scoring if allocated else replace(event.scoring, byes={})
        for kinds in _bye_choices(len(free_rounds), allocated):
            worth = sum(scoring.of_bye(kind) - scoring.of_bye(ByeKind.ABSENT) for kind in kinds)
            if abs(surplus - worth) < TOLERANCE:
                kinds += [ByeKind.ABSENT] * len(free_rounds)
                return [
                    Bye(at, entrant, kind) for at, kind in zip(free_rounds, kinds, strict=False)
                ]
        return None


def _bye_choices(most: int, allocated: bool) -> Iterator[list[ByeKind]]:
    if not allocated:
        yield from ([ByeKind.HALF] * count for count in range(most + 1))
    first = ByeKind.PAIRING if allocated else ByeKind.FULL
    for count in range(most + 1):
        for full in range(count + 1):
            yield [first, *[ByeKind.FULL] * count][:full] + [ByeKind.HALF] * (count - full)


def rescorings(event: Tournament, declared: bool = False) -> Iterator[Tournament]:
    """The event as it is, then under other scorings, the likeliest first.

    Of a `declared` scoring, only an unstated value of the pairing's bye is varied.
    """
    for base in (event.scoring, *(() if declared else _COMMON_SCORINGS)):
        yield event if base is event.scoring else replace(event, scoring=base)
        if not (declared and ByeKind.PAIRING in base.byes):
            for points in (base.win, base.draw, 0.0):
                byes = {**base.byes, ByeKind.PAIRING: points}
                yield replace(event, scoring=replace(base, byes=byes))


def describe_rescoring(scoring: Scoring) -> str:
    return (
        f"The points fields fit only if a win is worth {scoring.win:g}, a draw "
        f"{scoring.draw:g}, a loss {scoring.loss:g} and the pairing's bye "
        f"{scoring.of_bye(ByeKind.PAIRING):g}, so that scoring is used."
    )


def less_last_round(event: Tournament) -> Iterator[Amount]:
    """The points from the latest round's games, negated."""
    for game in event.games:
        if game.round == event.last_round:
            for entrant, points in zip((game.home, game.away), event.awarded(game), strict=True):
                yield entrant, "running", -points
