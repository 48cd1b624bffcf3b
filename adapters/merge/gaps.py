"""Find what shows that an event's files are only a part of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Merged, Reading
from pairwatch.core.errors import Gap, Notice
from pairwatch.core.model import Structure, Tournament

# A cut crosstable's placeholder names outlive a conversion, so any format may hold them.
MISSING_ROW = "(missing row {})"
ALL_ROWS = 'Click "Show complete list", or add &zeilen=99999 to the address, and export it again.'


def with_gaps(merged: Merged, gaps: Sequence[Notice]) -> Merged:
    """Record gaps in the event, and show them after the other notices."""
    event = merged.event.with_origin(gaps=(*merged.event.origin.gaps, *gaps))
    return replace(merged, event=event, notices=(*merged.notices, *gaps))


def export_gaps(event: Tournament, first: Reading) -> Iterator[Gap]:
    """The signs that a file was converted from a part of an event."""
    for entrant in event.entrants:
        if entrant.name.startswith(MISSING_ROW.partition("{")[0]):
            message = f'"{entrant.name}" shows that the file was made from a cut crosstable.'
            yield Gap(message, ALL_ROWS, first.source.name)
    if first.whole and event.origin.declared and event.origin.declared.structure is Structure.SWISS:
        for message in missing_rounds(event, event.last_round):
            yield Gap(message, "Export the whole event again.", first.source.name)


def missing_rounds(event: Tournament, last: int) -> Iterator[str]:
    paired = {game.round for game in event.games}
    lone = {bye.round for bye in event.allocated_byes} - paired
    paired |= {
        number for number in lone if len(event.sitting_out(number)) == len(event.entrants) - 1
    }
    if missing := [str(number) for number in range(1, last + 1) if number not in paired]:
        which = f"round {missing[0]}" if len(missing) == 1 else f"rounds {', '.join(missing)}"
        yield f"This file is only a part of the event: no file has the games of {which}."
