"""Check the points fields against the results, and find what explains a difference."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pairwatch.adapters.common import totals
from pairwatch.adapters.formats.trf.records import Line, Records
from pairwatch.core.model import Bye, ByeKind, Tournament
from pairwatch.core.wording import counted, listed, points_text


def reconciled(
    records: Records,
    event: Tournament,
    fields: Mapping[int, tuple[float | None, Line]],
    blank: Iterable[Bye],
    scoring_declared: bool,
) -> Tournament:
    """The event whose scores are the points fields. An absence in `blank` may hide a bye."""
    points = {who: value for who, (value, _) in fields.items() if value is not None}
    printed = totals.PrintedPoints(points, _leeway)
    wrong = printed.misfits(event)
    if not wrong:
        return event
    # Results may have been typed into the cells while everyone's field stayed as it was.
    earlier = (_with_next_byes(event, at) for at in range(event.last_round)[:-4:-1])
    if not any(points.values()) or printed.first_fit(earlier):
        records.note("The points fields leave out the latest results, so the results are used.")
        return event
    record = "362" if event.matches else "162"
    if rescored := printed.first_fit(totals.rescorings(event, scoring_declared)):
        records.note(
            totals.describe_rescoring(rescored.scoring), f"Declare the scoring in record {record}."
        )
        return rescored
    # Older programs leave a bye's cell empty and count it only in the points field.
    free = defaultdict(list)
    for bye in blank:
        if bye.kind is ByeKind.ABSENT and bye.round <= event.last_round:
            free[bye.entrant].append(bye.round)
    found: dict[tuple[int, int], Bye] = {}
    for who in wrong:
        byes = printed.missing_byes(event, who, sorted(free[who]), allocated=True)
        if byes is None:
            others = f" The same goes for {counted(len(wrong) - 1, 'other')}." * (len(wrong) > 1)
            raise records.error(
                fields[who][1],
                f"{event.by_id[who].name} (no. {who}) has {points_text(points[who])} in "
                f"the points field, but the results add up to "
                f"{points_text(event.points[who])}, so the score cannot be known.{others}",
                "Export the file again or correct the field. A special scoring belongs in "
                f"record {record}, a bonus or penalty in record 299.",
            )
        found |= {(bye.round, who): bye for bye in byes if bye.kind is not ByeKind.ABSENT}
    records.note(
        "The points fields count byes that no round shows, so these are put in the earliest "
        f"empty rounds of {listed(event.by_id[who].name for who in wrong)}.",
        "Enter each bye in its round if that is wrong.",
    )
    filled = tuple(found.get((bye.round, bye.entrant), bye) for bye in event.byes)
    return replace(event, byes=filled)


def _leeway(event: Tournament) -> Iterator[totals.Amount]:
    """The amounts by which a program's totals may differ: later byes, an open round, bonuses."""
    last, running = event.last_round, {game.round for game in event.games if game.is_open}
    for bye in event.byes:
        if bye.round > last:
            yield bye.entrant, "next" if bye.round == last + 1 else "later", event.bye_points(bye)
        elif bye.round in running or (bye.round == last and bye.kind is ByeKind.PAIRING):
            yield bye.entrant, "running", -event.bye_points(bye)
    if last in running:
        yield from totals.less_last_round(event)
    for adjustment in event.adjustments:
        yield adjustment.entrant, "adjusted", -adjustment.points


def _with_next_byes(event: Tournament, number: int) -> Tournament:
    """The event after a round, with the byes that were known once the next one was paired."""
    byes = tuple(bye for bye in event.byes if bye.round <= number + 2)
    return replace(event.after_round(number), byes=byes)
