"""Check the points fields against the results, and find what explains a difference."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.core.model import Bye, ByeKind, GameStatus, Scoring, Tournament
from pairwatch.core.wording import counted, listed, points_text

_COMMON_SCORING = (Scoring(3.0, 1.0), Scoring(2.0, 1.0), Scoring(3.0, 2.0, 1.0), Scoring(3.0, 1.5))
TOLERANCE = 0.051  # the field has one decimal


class Stated(NamedTuple):
    points: float
    line: Line
    empty_rounds: list[int]  # paired rounds of which the file says nothing


def reconciled(
    records: Records, event: Tournament, stated: Mapping[int, Stated], scoring_declared: bool
) -> Tournament:
    """The event whose scores are the file's own. Refuses a score that cannot be known."""
    wrong = _unexplained(event, stated)
    if not wrong:
        return event
    if _fields_lag(event, stated):
        records.note("The points fields leave out the latest results, so the results are used.")
        return event
    for scoring in other_scorings(event.scoring, scoring_declared):
        rescored = replace(event, scoring=scoring)
        if not _unexplained(rescored, stated):
            records.note(
                rescoring_sentence(scoring),
                f"Declare the scoring in record {'362' if event.matches else '162'}.",
            )
            return rescored
    return _with_unwritten_byes(records, event, {entrant: stated[entrant] for entrant in wrong})


def rescoring_sentence(scoring: Scoring) -> str:
    return (
        f"The points fields fit only if a win is worth {scoring.win:g}, a draw "
        f"{scoring.draw:g}, a loss {scoring.loss:g} and the pairing's bye "
        f"{scoring.of_bye(ByeKind.PAIRING):g}, so that scoring is used."
    )


def _near(points: float, *others: float) -> bool:
    return any(abs(points - other) < TOLERANCE for other in others)


def _unexplained(event: Tournament, stated: Mapping[int, Stated]) -> list[int]:
    """Those whose field is not their score in any known dialect."""
    wrong = [who for who, own in stated.items() if abs(own.points - event.points[who]) > TOLERANCE]
    if not wrong:
        return []
    running = {game.round for game in event.games if game.status is GameStatus.OPEN}
    # Amounts that programs differ on: each may or may not be in the field.
    optional: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for bye in event.byes:
        if bye.round > event.last_round:
            optional[bye.entrant]["next" if bye.round == event.last_round + 1 else "later"] += (
                event.bye_points(bye)
            )
        elif bye.round in running or (
            bye.round == event.last_round and bye.kind is ByeKind.PAIRING
        ):
            optional[bye.entrant]["running"] -= event.bye_points(bye)
    for game in event.games:
        if game.round == event.last_round and game.round in running:
            for entrant, points in zip((game.home, game.away), event.awarded(game), strict=True):
                optional[entrant]["running"] -= points
    for adjustment in event.adjustments:
        optional[adjustment.entrant]["adjusted"] -= adjustment.points

    def totals(entrant: int) -> list[float]:
        sums = [event.points[entrant]]
        for amount in optional[entrant].values():
            sums += [total + amount for total in sums]
        return sums

    return [entrant for entrant in wrong if not _near(stated[entrant].points, *totals(entrant))]


def _fields_lag(event: Tournament, stated: Mapping[int, Stated]) -> bool:
    """Whether results were typed into the cells while everyone's field stayed as it was."""
    if not any(own.points for own in stated.values()):
        return True
    rounds = range(event.last_round - 1, max(event.last_round - 4, -1), -1)
    return any(not _unexplained(_with_next_byes(event, number), stated) for number in rounds)


def _with_next_byes(event: Tournament, number: int) -> Tournament:
    """The event after a round, with the byes that were known once the next one was paired."""
    byes = tuple(bye for bye in event.byes if bye.round <= number + 2)
    return replace(event.after_round(number), byes=byes)


def other_scorings(scoring: Scoring, declared: bool) -> Iterator[Scoring]:
    """The scorings to try when totals do not fit, the likeliest first."""
    for base in (scoring,) if declared else (scoring, *_COMMON_SCORING):
        if base is not scoring:
            yield base
        if ByeKind.PAIRING not in scoring.byes or not declared:
            for points in (base.win, base.draw, 0.0):
                yield replace(base, byes={**base.byes, ByeKind.PAIRING: points})


def _with_unwritten_byes(
    records: Records, event: Tournament, wrong: Mapping[int, Stated]
) -> Tournament:
    """Older programs leave a bye's cell empty and count it only in the points field."""
    found: dict[tuple[int, int], Bye] = {}
    for entrant, own in wrong.items():
        surplus = own.points - event.points[entrant]
        kinds = bye_kinds(event.scoring, surplus, len(own.empty_rounds))
        if not kinds:
            others = f" The same goes for {counted(len(wrong) - 1, 'other')}." * (len(wrong) > 1)
            raise records.error(
                own.line,
                f"{event.by_id[entrant].name} (no. {entrant}) has {points_text(own.points)} in "
                f"the points field, but the results add up to "
                f"{points_text(event.points[entrant])}, so the score cannot be known.{others}",
                "Export the file again or correct the field. A special scoring belongs in "
                f"record {'362' if event.matches else '162'}, a bonus or penalty in record 299.",
            )
        for number, kind in zip(sorted(own.empty_rounds), kinds, strict=False):
            found[number, entrant] = Bye(number, entrant, kind)
    records.note(
        "The points fields count byes that no round shows, so these are put in the earliest "
        f"empty rounds of {listed(event.by_id[entrant].name for entrant in wrong)}.",
        "Enter each bye in its round if that is wrong.",
    )
    byes = tuple(found.get((bye.round, bye.entrant), bye) for bye in event.byes)
    return replace(event, byes=byes)


def bye_kinds(scoring: Scoring, surplus: float, room: int) -> list[ByeKind]:
    """The fewest byes that are worth the surplus. Only one can come from the pairing."""
    for count in range(1, room + 1):
        for full in range(count + 1):
            kinds = [ByeKind.PAIRING, *[ByeKind.FULL] * count][:full]
            kinds += [ByeKind.HALF] * (count - full)
            worth = sum(scoring.of_bye(kind) - scoring.of_bye(ByeKind.ABSENT) for kind in kinds)
            if _near(surplus, worth):
                return kinds
    return []
