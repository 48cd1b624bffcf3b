"""Which program an event's files come from, and how a new round gets back into it."""

from collections.abc import Mapping, Sequence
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
class Host:
    # For each format that a round is written in, the main one first, what the arbiter does with
    # {file}. An empty name stands for the format that was read.
    steps: Mapping[str, str]
    evidence: Evidence = Evidence.PROGRAM
    team_steps: Mapping[str, str] | None = None
    first_steps: Mapping[str, str] | None = None  # those that are possible only before the start

    @property
    def is_a_program(self) -> bool:
        """False where the arbiter keeps the results by hand, in tables or bracket XML."""
        return _FILL_IN not in self.steps.values()

    @property
    def standings_format(self) -> str:
        """No program imports standings, so they are for reading and printing."""
        return "text" if self.evidence is Evidence.PROGRAM else next(iter(self.steps))


_SITTING_OUT = (
    " First check that nobody who has withdrawn or asked for a bye is paired: its text files do "
    "not say so. Enter those in pairwatch too, in the console or in its settings file."
)
_FILL_IN = "Fill in the results in {file}, and save it beside your other files."
_TRF = "The round is added in {file}. Import it, if your program can."
_CHESS_RESULTS = (
    "The round is in {file}, laid out as on chess-results. The site imports no file, so enter "
    "the boards in the program that runs the event."
)
_CHALLONGE = (
    "The round is in {file}, for reading: Challonge imports no file, and pairs its own rounds. "
    "Enter the results on the site, and export again."
)
_CHALLONGE_SEEDS = (
    "The draw is in {file}. Challonge imports no file. If this is a knockout that has not started "
    "on the site, set its seeds there as in the file."
)
_SHARLY_ENGINE = 'To have Sharly Chess pair with pairwatch itself, see "pairwatch install-engine".'

# By `Format.host`, or by `Reading.host` where a file names the program that wrote it.
HOSTS = {
    "swiss_manager": Host(
        {
            "swiss-manager": "In Swiss-Manager choose Extras > Daten Import/Export, then "
            "Spielerauslosung under Importart, and pick {file}. It shows no message, and replaces "
            f"any pairing of that round.{_SITTING_OUT}"
        },
        team_steps={"text": "Enter the matches of {file} in Swiss-Manager by hand."},
    ),
    "vega": Host(
        {
            "vega": "Enter the boards of {file} in Vega as a manual pairing." + _SITTING_OUT,
            "trf-vega": "Or save the event and try File > Import tournament in FIDE format - "
            "TRF2026 with {file}. That replaces the open event, renames it and resets its "
            "tie-breaks, and is untried with a round that has no results yet.",
        }
    ),
    "sharly": Host(
        {
            "trf-sharly": "Sharly Chess imports nothing into a started tournament, so {file} can "
            f"only become a new one. {_SHARLY_ENGINE}",
            "text": "Or enter the boards of {file} in Sharly Chess by hand.",
        },
        first_steps={
            "trf-sharly": 'In Sharly Chess use "Import TRF file" with {file}. That replaces the '
            f"tournament's players, and works only before round 1. {_SHARLY_ENGINE}"
        },
    ),
    "lichess": Host(
        {
            "lichess": "On Lichess edit the tournament and paste the text of {file} into its "
            "manual pairings, before the round starts."
        }
    ),
    "bracket_xml": Host({"": _FILL_IN}, Evidence.FORMAT),
    "challonge": Host({"": _CHALLONGE}, Evidence.FORMAT, first_steps={"": _CHALLONGE_SEEDS}),
    "brackets_manager": Host({"": "Load {file} with the library's import()."}, Evidence.FORMAT),
    "trf": Host({"": _TRF}, Evidence.FORMAT),
    "chess_results": Host({"": _CHESS_RESULTS}, Evidence.FORMAT),
    "table": Host({"": _FILL_IN}, Evidence.TABLE),
}
_PLUGIN = Host({"": "The round is in {file}."}, Evidence.PLUGIN)


def host_of(readings: Sequence[Reading]) -> Host:
    """The host of an event's files, given oldest first. Of equals, the fullest file decides."""
    fullest_last = sorted(readings, key=lambda reading: (reading.whole, reading.event.last_round))
    shown = (
        (HOSTS.get(reading.host or entry.host, _PLUGIN), entry.name)
        for reading in reversed(fullest_last)
        if (entry := format_of(reading)) and entry.writes
    )
    host, own = min(shown, key=lambda found: found[0].evidence, default=(HOSTS["table"], "csv"))
    steps = any(reading.event.matches for reading in readings) and host.team_steps
    if not any(reading.event.last_round for reading in readings):
        steps = steps or host.first_steps
    return replace(host, steps={name or own: step for name, step in (steps or host.steps).items()})
