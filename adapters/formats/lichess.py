"""The text of a Lichess Swiss's manual pairings: two usernames a line, or one and 1 for a bye."""

import re

from pairwatch.adapters.common.fixed_width import one_line
from pairwatch.adapters.common.pairs import round_to_list
from pairwatch.adapters.contract import Report, Written
from pairwatch.core.model import ByeKind
from pairwatch.core.wording import listed

_USERNAME = re.compile(r"[\w-]{2,30}", re.ASCII)


def write(report: Report) -> Written:
    pairs, lost = round_to_list(report)
    names = {entrant.id: one_line(entrant.name) for entrant in report.event.entrants}
    seated = (names[who] for pair in pairs for who in pair if who is not None)
    if invalid := [name for name in seated if not _USERNAME.fullmatch(name)]:
        lost.append(
            f"Lichess skips the lines of these, which are not usernames: {listed(invalid)}."
        )
    out = report.pairing.sitting_out if report.pairing else ()
    if scoring := [names[bye.entrant] for bye in out if bye.kind in (ByeKind.HALF, ByeKind.FULL)]:
        lost.append(f"The text cannot give the requested byes of {listed(scoring)}.")
    lines = (f"{names[white]} {1 if black is None else names[black]}\n" for white, black in pairs)
    return Written("".join(lines).encode(), tuple(lost))
