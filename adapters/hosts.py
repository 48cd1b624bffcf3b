"""Which program an event's files come from, and how a new round gets back into it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.registry import plugins
from pairwatch.core.errors import Notice
from pairwatch.core.model import Tournament


@dataclass(frozen=True, slots=True)
class HandBack:
    format: str  # its name in the table of formats
    step: str  # what the arbiter does with it, with {file} for the file's name


@dataclass(frozen=True, slots=True)
class Host:
    name: str
    pairings: tuple[HandBack, ...]  # the main route first
    standings: tuple[str, ...]  # no host imports these, so they are for reading and printing


_SITTING_OUT = (
    " First check that nobody who has withdrawn or asked for a bye is paired: its text files do "
    "not say so, and pairwatch.yaml can."
)

SWISS_MANAGER = Host(
    "Swiss-Manager",
    (
        HandBack(
            "swiss-manager",
            "In Swiss-Manager choose Extras > Daten Import/Export, then Spielerauslosung under "
            "Importart, and pick {file}. It shows no message, and replaces any pairing of that "
            f"round.{_SITTING_OUT}",
        ),
    ),
    ("text",),
)
SWISS_MANAGER_TEAMS = Host(
    "Swiss-Manager",
    (HandBack("text", "Enter the matches of {file} in Swiss-Manager by hand."),),
    ("text",),
)
VEGA = Host(
    "Vega",
    (
        HandBack("vega", "Enter the boards of {file} in Vega as a manual pairing." + _SITTING_OUT),
        HandBack(
            "trf-vega",
            "Or save the event and try File > Import tournament in FIDE format - TRF2026 with "
            "{file}. That replaces the open event, renames it and resets its tie-breaks, and "
            "is untried with a round that has no results yet.",
        ),
    ),
    ("text",),
)
SHARLY = Host(
    "Sharly Chess",
    (
        HandBack(
            "trf-sharly",
            'In Sharly Chess use "Import TRF file" with {file}. Importing into the existing '
            "tournament replaces its players and pairings.",
        ),
    ),
    ("text",),
)
LICHESS = Host(
    "Lichess",
    (
        HandBack(
            "lichess",
            "On Lichess edit the tournament and paste the text of {file} into its manual "
            "pairings, before the round starts.",
        ),
    ),
    ("text",),
)

_FILL_IN = "Fill in the results in {file} and save it in the watched folder."
_CHESS_RESULTS = (
    "The round is in {file}, laid out as on chess-results. The site imports no file, so enter "
    "the boards in the program that runs the event."
)
_CHALLONGE = (
    "The round is in {file}. Challonge imports no file: before the start, set these seeds on the "
    "site. Later rounds follow the site's own tree."
)

# Files that name no program get their own format back. The first that is present is the host.
_BY_FORMAT = {
    "bracket-xml": ("a bracket file", _FILL_IN),
    "challonge-xml": ("Challonge", _CHALLONGE),
    "challonge-json": ("Challonge", _CHALLONGE),
    "brackets-manager": ("brackets-manager", "Load {file} with the library's import()."),
    "trf": ("a TRF program", "The round is added in {file}. Import it, if your program can."),
    "chess-results-xlsx": ("chess-results", _CHESS_RESULTS),
    "chess-results-html": ("chess-results", _CHESS_RESULTS),
    "chess-results-csv": ("chess-results", _CHESS_RESULTS),
}
_TABLES = ("csv", "xlsx")
_OWN_FILES = {"swiss-manager": SWISS_MANAGER, "swiss-manager-xml": SWISS_MANAGER, "vega": VEGA}
_TRF_MARKS = (
    (VEGA, r"022 +VEGA *$"),
    (LICHESS, r"032 +Lichess *$"),
    (SHARLY, r"182 +Sharly"),
    (SWISS_MANAGER, r"062 +\d+ +\(\d+\) *$"),
)
_TRF_NAMES = ((VEGA, r"engine26\.trf$"), (SWISS_MANAGER, r"FIDE_Export_[^/\\]*$"))


def host_of(readings: Sequence[Reading]) -> Host:
    """The host of an event's files, which are given oldest first."""
    by_weight = sorted(readings, key=lambda one: (one.whole, one.event.last_round))[::-1]
    for reading in by_weight:
        if host := program_of(reading):
            teams = any(one.event.matches for one in readings)
            return SWISS_MANAGER_TEAMS if host is SWISS_MANAGER and teams else host
    for reading in by_weight:
        if reading.format in _BY_FORMAT:
            name, step = _BY_FORMAT[reading.format]
            return Host(name, (HandBack(reading.format, step),), (reading.format,))
    for reading in by_weight:
        if (added := plugins().get(reading.format)) and added.writes:
            step = "The round is in {file}."
            return Host(added.title, (HandBack(added.name, step),), (added.name,))
    table = next((one.format for one in by_weight if one.format in _TABLES), _TABLES[0])
    return Host("a plain table", (HandBack(table, _FILL_IN),), (table,))


def event_of(readings: Sequence[Reading]) -> tuple[Tournament, tuple[Notice, ...]]:
    """Make one event of its files, oldest first, with what is known of their host's folder."""
    formats = {reading.format for reading in readings}
    if "vega" in formats:
        from pairwatch.adapters.formats.vega.merge import joined

        readings = joined(readings)
    if formats & {"challonge-xml", "challonge-json"}:
        from pairwatch.adapters.formats.challonge import merge

        readings = merge.joined(readings)
    if any(_OWN_FILES.get(name) is SWISS_MANAGER for name in formats):
        from pairwatch.adapters.formats.swiss_manager.merge import event_in

        return event_in(readings)
    return combine(readings)


def program_of(reading: Reading) -> Host | None:
    """The program that a file's format, header or name gives away."""
    if reading.format != "trf":
        return _OWN_FILES.get(reading.format)
    head = reading.source.text[:10_000].replace("\r", "\n")
    for host, mark in _TRF_MARKS:
        if re.search(rf"^ *{mark}", head, re.IGNORECASE | re.MULTILINE):
            return host
    for host, name in _TRF_NAMES:
        if re.search(rf"(^|[/\\]){name}", reading.source.name, re.IGNORECASE):
            return host
    return None
