"""Start numbers for an event whose files give none. Other programs take them for the seeds."""

from collections.abc import Callable
from dataclasses import replace

from pairwatch.adapters.common.numbering import Ids, in_id_order, renumbered
from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.results import Pairing
from pairwatch.core.seeding import seeding, strength_order

_NUMBERED = "The files give no start numbers, so the entrants are numbered by seed."


def is_knockout(report: Report) -> bool:
    """Whether the event is declared or paired as a knockout. A top cut counts as its Swiss."""
    if stated := report.event.origin.stated:
        return stated.structure in (Structure.KNOCKOUT, Structure.DOUBLE_ELIMINATION)
    system = SYSTEMS.get(report.pairing.system) if report.pairing else None
    return system is not None and system.structure is Structure.KNOCKOUT


def is_whole_round_robin(report: Report) -> bool:
    """Whether a round robin is being converted, whose start numbers will then give its schedule."""
    stated = report.event.origin.stated
    is_whole = not (report.pairing or report.standings)
    return is_whole and stated is not None and stated.structure is Structure.ROUND_ROBIN


def write_by_seed(report: Report, write: Callable[[Report], Written]) -> Written:
    """Write with the seeds as start numbers, and say so if that changes any."""
    numbered = numbered_by_seed(report)
    written = write(numbered)
    return written if numbered is report else replace(written, losses=(*written.losses, _NUMBERED))


def numbered_by_seed(report: Report) -> Report:
    """The report with the top seed as number 1, or itself if it has start numbers or needs none."""
    event = report.event
    if event.origin.numbered:
        return report
    order = strength_order(event) if is_knockout(report) else seeding(event)
    ids = {entrant: number for number, entrant in enumerate(order, 1)}
    if all(old == new for old, new in ids.items()):
        return report
    table = report.standings
    if table:
        table = replace(table, rows=tuple(replace(row, id=ids[row.id]) for row in table.rows))
    return replace(
        report,
        event=_renumbered_event(event, ids),
        pairing=report.pairing and _renumbered_pairing(report.pairing, ids),
        standings=table,
    )


def _renumbered_event(event: Tournament, ids: Ids) -> Tournament:
    event = event.with_priors_of(sorted(ids, key=ids.__getitem__))
    return in_id_order(renumbered(event, ids))


def _renumbered_pairing(pairing: Pairing, ids: Ids) -> Pairing:
    return replace(
        pairing,
        boards=tuple(
            replace(old, home=ids[old.home], away=ids[old.away]) for old in pairing.boards
        ),
        byes=tuple(ids[who] for who in pairing.byes),
        bye_reasons={ids[who]: reason for who, reason in pairing.bye_reasons.items()},
        sitting_out=tuple(replace(bye, entrant=ids[bye.entrant]) for bye in pairing.sitting_out),
        tree=tuple(None if who is None else ids[who] for who in pairing.tree),
    )
