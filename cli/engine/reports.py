"""What -c and -l write, in the layouts that JaVaFo and bbpPairings share."""

from itertools import zip_longest

from pairwatch.adapters.common.pairs import Pair, pairs_in, round_to_list
from pairwatch.adapters.common.text import printable
from pairwatch.core.model import Side, Tournament
from pairwatch.core.results import Pairing
from pairwatch.job.prepare import Job

_LETTERS = {Side.HOME: "W", Side.AWAY: "B", None: ""}


def differences(job: Job, pairing: Pairing) -> list[str]:
    """The pairs that only the checker or only the tournament has, side by side."""
    ours, theirs = round_to_list(job.report(pairing))[0], pairs_in(job.so_far, pairing.round)
    shared = set(ours) & set(theirs)
    columns = ([_cell(pair) for pair in pairs if pair not in shared] for pairs in (ours, theirs))
    rows = [f"    {left:25}{right}".rstrip() for left, right in zip_longest(*columns, fillvalue="")]
    return ["  Checker pairings        Tournament pairings", *rows, ""] if rows else []


def _cell(pair: Pair) -> str:
    white, black = pair
    return f"PAB: {white:4}" if black is None else f"{white:3} - {black:3}"


def checklist(event: Tournament, pairing: Pairing) -> list[str]:
    """Each entrant's position before the round, and what the round gives them."""
    from pairwatch.core.pairing.swiss.rules import records_for

    seats = dict.fromkeys(pairing.byes, "bye")
    for board in pairing.boards:
        seats.update({board.home: f"{board.away}W", board.away: f"{board.home}B"})
    rows = [["ID", "Pts", "Colours", "Pref", "Bye", "Cur", "Met", "Name"]]
    for record in records_for(event):
        due = f"{_LETTERS[record.due]} {record.preference.name.lower()}" if record.due else ""
        rows.append(
            [
                str(record.id),
                f"{record.score:g}",
                "".join(_LETTERS[side] for side in record.sides),
                due,
                "N" if record.no_bye_reason else "Y",
                seats.get(record.id, ""),
                " ".join(map(str, sorted(record.met))),
                printable(record.name),
            ]
        )
    return [f"Round {pairing.round}: {pairing.system}", *("\t".join(row) for row in rows), ""]
