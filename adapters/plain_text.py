"""Pairings and standings as aligned text, for the terminal and for printing."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.wording import counted, points_text

# Control characters and direction overrides would let a name move the cursor or reorder a line.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

BYE_NAMES = {
    ByeKind.PAIRING: "bye",
    ByeKind.FULL: "full-point bye",
    ByeKind.HALF: "half-point bye",
    ByeKind.ZERO: "zero-point bye",
    ByeKind.ABSENT: "absent",
}


def printable(line: str) -> str:
    return _NOT_TEXT.sub("\ufffd", line)


def aligned(rows: Iterable[Sequence[str]], sides: str) -> list[str]:
    """Lay rows out in columns. `sides` has "<" or ">" for each column."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        gap = " " * (width - cell_len(cell))
        return cell + gap if side == "<" else gap + cell

    return ["  ".join(map(padded, row, widths, sides)).rstrip() for row in cells]


def write(report: Report) -> Written:
    event = report.event
    if report.pairing:
        lines = _pairing(event, report.pairing)
    elif report.standings:
        lines = _standings(event, report.standings)
    else:
        lines = _entrants(event)
    title = [event.name] if event.name else []
    losses = () if report.pairing or report.standings else ("Text lists no games.",)
    return Written("".join(f"{printable(line)}\n" for line in title + lines).encode(), losses)


def _pairing(event: Tournament, pairing: Pairing) -> list[str]:
    def side(entrant: int) -> list[str]:
        return [str(entrant), event.by_id[entrant].name, points_text(event.scores[entrant])]

    home, away = ("White", "Black") if event.chess else ("Home", "Away")
    rows = [["Board", "No.", home, "Pts", "No.", away, "Pts"]]
    rows += [
        [str(number), *side(board.home), *side(board.away)]
        for number, board in enumerate(pairing.boards, 1)
    ]
    unpaired = [(entrant, ByeKind.PAIRING) for entrant in pairing.byes]
    unpaired += [(bye.entrant, bye.kind) for bye in pairing.sitting_out]
    rows += [["", *side(entrant), "", BYE_NAMES[kind], ""] for entrant, kind in unpaired]
    notes = list(pairing.notes)
    if pairing.utility is not None:
        notes.append(f"The chance that the best entrant advances is {pairing.utility:.1%}.")
    return [pairing.headline, "", *aligned(rows, ">><>><>"), *([""] if notes else []), *notes]


def _standings(event: Tournament, standings: Standings) -> list[str]:
    method = standings.method.upper()
    header = ["Rank", "No.", "Name", "Played", "Pts", *["Game pts"] * event.matches, method]
    rows = [
        [
            *(str(row.rank), str(row.id), row.name, str(row.played), points_text(row.points)),
            *[points_text(row.game_points or 0)] * event.matches,
            "" if row.value is None else f"{row.value:.5f}",
        ]
        for row in standings.rows
    ]
    heading = f"Standings after {counted(standings.after_round, 'round')}"
    table = aligned([header, *rows], ">><".ljust(len(header), ">"))
    return [heading, "", *table, *([""] if standings.notes else []), *standings.notes]


def _entrants(event: Tournament) -> list[str]:
    rows = [
        [str(one.id), one.name, f"{one.rating or 0:.0f}", points_text(event.points[one.id])]
        for one in event.entrants
    ]
    return aligned([["No.", "Name", "Rating", "Pts"], *rows], "><>>")
