"""Which program an event's files come from, and how a new round gets back into it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.registry import format_of


class Evidence(IntEnum):
    """How surely a file shows its event's host, the surest first."""

    PROGRAM = 0
    FORMAT = 1
    PLUGIN = 2
    TABLE = 3


@dataclass(frozen=True, slots=True)
class HandBack:
    format: str  # its name in the table of formats, or empty for the format that was read
    step: str  # what the arbiter does with it, with {file} for the file's name


@dataclass(frozen=True, slots=True)
class Host:
    name: str
    pairings: tuple[HandBack, ...]  # the main route first
    standings: tuple[str, ...] = ("text",)  # formats to read and print: no host imports these
    evidence: Evidence = Evidence.PROGRAM
    for_teams: "Host | None" = None


_SITTING_OUT = (
    " First check that nobody who has withdrawn or asked for a bye is paired: its text files do "
    "not say so, and pairwatch.yaml can."
)

_SWISS_MANAGER = Host(
    "Swiss-Manager",
    (
        HandBack(
            "swiss-manager",
            "In Swiss-Manager choose Extras > Daten Import/Export, then Spielerauslosung under "
            "Importart, and pick {file}. It shows no message, and replaces any pairing of that "
            f"round.{_SITTING_OUT}",
        ),
    ),
    for_teams=Host(
        "Swiss-Manager",
        (HandBack("text", "Enter the matches of {file} in Swiss-Manager by hand."),),
    ),
)
_VEGA = Host(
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
)
_SHARLY = Host(
    "Sharly Chess",
    (
        HandBack(
            "trf-sharly",
            'In Sharly Chess use "Import TRF file" with {file}. Importing into the existing '
            "tournament replaces its players and pairings.",
        ),
    ),
)
_LICHESS = Host(
    "Lichess",
    (
        HandBack(
            "lichess",
            "On Lichess edit the tournament and paste the text of {file} into its manual "
            "pairings, before the round starts.",
        ),
    ),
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


def _in_own_format(name: str, step: str, evidence: Evidence = Evidence.FORMAT) -> Host:
    return Host(name, (HandBack("", step),), ("",), evidence)


# By `Format.host`, or by `Reading.host` where a file names the program that wrote it.
HOSTS = {
    "swiss_manager": _SWISS_MANAGER,
    "vega": _VEGA,
    "sharly": _SHARLY,
    "lichess": _LICHESS,
    "bracket_xml": _in_own_format("a bracket file", _FILL_IN),
    "challonge": _in_own_format("Challonge", _CHALLONGE),
    "brackets_manager": _in_own_format(
        "brackets-manager", "Load {file} with the library's import()."
    ),
    "trf": _in_own_format(
        "a TRF program", "The round is added in {file}. Import it, if your program can."
    ),
    "chess_results": _in_own_format("chess-results", _CHESS_RESULTS),
    "table": _in_own_format("a plain table", _FILL_IN, Evidence.TABLE),
}


def host_of(readings: Sequence[Reading]) -> Host:
    """The host of an event's files, given oldest first. Of equals, the fullest file decides."""
    fullest_last = sorted(readings, key=lambda reading: (reading.whole, reading.event.last_round))
    shown = ((host, file.format) for file in reversed(fullest_last) if (host := _host_shown(file)))
    host, own = min(shown, key=lambda found: found[0].evidence, default=(HOSTS["table"], "csv"))
    if host.for_teams and any(reading.event.matches for reading in readings):
        return host.for_teams
    return replace(
        host,
        pairings=tuple(replace(route, format=route.format or own) for route in host.pairings),
        standings=tuple(name or own for name in host.standings),
    )


def _host_shown(reading: Reading) -> Host | None:
    entry = format_of(reading)
    if entry is None or not entry.writes:
        return None
    added = _in_own_format(entry.title, "The round is in {file}.", Evidence.PLUGIN)
    return HOSTS.get(reading.host or entry.host, added)
