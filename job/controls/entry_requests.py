"""Withdrawals and byes that are noted in a column of the entry list."""

import re
from typing import NamedTuple

from pairwatch.adapters.common.entrant_cells import NO_VALUE, label_key
from pairwatch.core.errors import Notice
from pairwatch.core.model import MAX_ROUNDS, Structure, Tournament
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.wording import listed
from pairwatch.job.settings.controls import Control
from pairwatch.job.settings.keys import Settings

_OUT = re.compile(
    r"withdrawn|withdrew|cancell?ed|wait(?:ing)?list(?:ed)?|notplaying|dropped(?:out)?|scratched"
    r"|abgemeldet|abgesagt|warteliste|zuruckgezogen|listedattente|annulee?"
)
_YES = {"x", "y", "yes", "true", "1", "ja", "oui"}
_BYES = re.compile(r"(?:requested|halfpoint)?byes?(?:requests?|requested|rounds?)?")
_ROUNDS = re.compile(r"(?:(?:rounds?|rds?|r)? ?[1-9]\d?(?:[,;&+/ ]+|$))+", re.I)


class Requests(NamedTuple):
    controls: tuple[Control, ...]
    notices: list[Notice]
    columns: set[str]  # the headings that they came from


def _is_out(heading: str, cell: str) -> bool:
    """Whether a cell says that its entrant does not play: in a word, or by a tick under one."""
    ticked = cell.casefold() in _YES and _OUT.fullmatch(label_key(heading))
    return bool(ticked or (cell[:1].isalpha() and _OUT.fullmatch(label_key(cell))))


def listed_requests(event: Tournament, settings: Settings) -> Requests:
    cells = [(who, heading, cell) for who in event.entrants for heading, cell in who.columns]
    out = {who.id: heading for who, heading, cell in cells if _is_out(heading, cell)}
    controls = [Control("withdrawn", {"name": str(who)}, "", 0, True) for who in out]
    notices, used = [], set(out.values())
    if out:
        names = listed(event.by_id[who].name for who in out)
        message = f'Not paired, because of the column "{min(out.values())}": {names}.'
        notices.append(Notice(message, "To pair them, clear their cell there."))
    system = settings.options.system
    swiss = SYSTEMS[system].structure is Structure.SWISS if system else event.chess
    byes = [
        (who, heading, cell)
        for who, heading, cell in (cells if swiss else ())
        if _BYES.fullmatch(label_key(heading)) and cell.casefold() not in {*NO_VALUE, "no"}
    ]
    # A column with a 0 counts byes, and one with words may mean anything.
    if byes and all(_ROUNDS.fullmatch(cell[:80]) for _, _, cell in byes):
        for who, _, cell in byes:
            rounds = sorted({min(int(number), MAX_ROUNDS) for number in re.findall(r"\d+", cell)})
            controls.append(Control("byes", {"name": str(who.id), "rounds": rounds}, "", 0, True))
        names = listed(f"{who.name} ({cell})" for who, _, cell in byes)
        message = f'The column "{byes[0][1]}" gives half-point byes in these rounds: {names}.'
        notices.append(Notice(message, "If it means something else, give it another heading."))
        used.add(byes[0][1])
    return Requests(tuple(controls), notices, used)
