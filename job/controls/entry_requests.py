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
    r"\b(?:withdrawn|withdrew|cancell?ed|wait(?:ing)?[ -]?list(?:ed)?|not playing|dropped(?: out)?"
    r"|scratched|abgemeldet|abgesagt|warteliste|zur[üu]ckgezogen"
    r"|liste d.attente|annul[ée]e?|w/?d)\b",
    re.I,
)
# What may follow the word, as in "withdrawn - ill". A year or a question mark leaves a doubt.
_REASON = re.compile(
    r"(?!.*(?:\?|\d{4}|year|season|back|now|re-?enter))[.!)]?(?:(?:\s*[-–:,(]| after r).*)?", re.I
)
# Under any other heading, such as "Hotel", the word may be about something else.
_OF_TAKING_PART = re.compile(
    r"(?:entry|player|team|registration|arbiters?)?(?:status|state|notes?|comments?|remarks?|info)"
    r"|entry|entered|regist\w+|confirmed|playing|attend\w+|present|check(?:ed)?in|paid|active"
    r"|withdra\w+|bemerkung(?:en)?|anmeldung|notiz|kommentar|statut|remarques?|estado|column\d+|name"
)
_PLAYING = re.compile(r"playing|attending|teilnahme")
_PERHAPS_OUT = re.compile(r"reserve|absent|inactive|out|declined|no.?show", re.I)
_YES = {"x", "y", "yes", "true", "1", "ja", "oui", "✓", "✔"}
_NO = {*NO_VALUE, "no", "n", "false", "0", "nein", "non"}
_BYES = re.compile(r"(?:requested|halfpoint)?byes?(?:requests?|requested|rounds?)?")
_ROUNDS = re.compile(r"(?:(?:rounds?|rds?|r)? ?[1-9]\d?(?:[,;&+/ ]+|$))+", re.I)


class Requests(NamedTuple):
    controls: tuple[Control, ...]
    notices: list[Notice]
    columns: set[str]  # the headings that they came from


def _withdrawals(event: Tournament) -> Requests:
    """Those whose row says that they do not play: in a word, or by a tick under one."""
    cells = [(who, heading, cell[:200]) for who in event.entrants for heading, cell in who.columns]
    cells += ((who, "name", who.name.partition("(")[2][:200]) for who in event.entrants)
    ticked = {heading for _, heading, _ in cells if _OUT.fullmatch(heading.strip("?:"))}
    counting = {heading for _, heading, cell in cells if cell.isdecimal() and cell not in "01"}
    out, doubtful = dict[int, str](), dict[int, str]()
    for who, heading, cell in cells:
        if word := _OUT.search(cell):
            plain = not word.start() and _REASON.fullmatch(cell, word.end())
            sure = plain and (heading in ticked or _OF_TAKING_PART.fullmatch(label_key(heading)))
        elif heading in ticked and cell.casefold() not in _NO:
            sure = cell.casefold() in _YES and heading not in counting
        elif _PLAYING.fullmatch(label_key(heading)) and cell.casefold() in ("no", "n", "nein"):
            sure = True
        elif label_key(heading) == "status" and _PERHAPS_OUT.fullmatch(cell):
            sure = False
        else:
            continue
        if sure:
            out[who.id] = heading
        else:
            doubtful[who.id] = f"{who.name} ({heading}: {cell[:40]})"
    notices = []
    for heading in sorted({*out.values()}):
        names = listed(event.by_id[who].name for who in out if out[who] == heading)
        message = f'Not paired, because of the column "{heading}": {names}.'
        notices.append(Notice(message, "To pair them, clear their cell there."))
    if staying := [text for who, text in doubtful.items() if who not in out]:
        remedy = 'If they do not play, write "withdrawn" in a column headed Status.'
        notices.append(Notice(f"Not taken for a withdrawal: {listed(staying)}.", remedy))
    controls = (Control("withdrawn", {"name": str(who)}, "", 0, True) for who in out)
    return Requests(tuple(controls), notices, {*out.values()})


def listed_requests(event: Tournament, settings: Settings) -> Requests:
    cells = [(who, heading, cell) for who in event.entrants for heading, cell in who.columns]
    withdrawn, notices, used = _withdrawals(event)
    controls = list(withdrawn)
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
