"""The functions on whole events, each behind a check of what it is given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from pairwatch.adapters import registry
from pairwatch.adapters.common import losses
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.source import Source
from pairwatch.api.checks import checked, ids_in, require_known, setting
from pairwatch.api.conversion import plain_value, typed
from pairwatch.core.errors import InputError
from pairwatch.core.model import Tournament
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.pairing import next_round
from pairwatch.core.pairing.systems import SystemUnknown
from pairwatch.core.results import Pairing, Standings
from pairwatch.job.load import job_from
from pairwatch.job.prepare import Job

if TYPE_CHECKING:
    from pairwatch.core.analysis.comparison import Comparison
    from pairwatch.core.analysis.knockout.odds import Odds
    from pairwatch.core.analysis.knockout.simulation import Study as KnockoutStudy
    from pairwatch.core.analysis.swiss import Study as SwissStudy


class DataFrame(Protocol):
    def to_csv(self, *arguments: Any, **options: Any) -> Any: ...


Input = str | PathLike[str] | DataFrame


def load(file: Input, *more: Input, event: str | None = None, **settings: object) -> Job:
    """Open files or pandas DataFrames as one event, as the commands do.

    A DataFrame has the columns of a CSV file. `event` names a section, where there are several.
    Each other keyword is a key of `pairwatch.yaml`.
    """
    parts: list[Path | Source] = []
    for number, given in enumerate((file, *more), 1):
        if isinstance(given, str | PathLike) and "\0" not in str(given):
            parts.append(Path(given))
        elif hasattr(given, "to_csv") and hasattr(given, "columns"):
            parts.append(Source(f"DataFrame {number}", _as_csv(given)))
        else:
            raise InputError(
                f"Argument {number} of load is neither a file's name nor a DataFrame.",
                "Open bytes with read(Source(name, data)).",
            )
    if folder := next((part for part in parts if isinstance(part, Path) and part.is_dir()), None):
        raise InputError("This is a folder.", "Give load the event's files.", str(folder))
    settings = {key: plain_value(value) for key, value in settings.items()}
    return job_from(parts, typed(event, str | None, "event"), **settings)


def _as_csv(frame: Any) -> bytes:
    # An index is data only if it has a name. A column with gaps holds its whole numbers as floats.
    named = any(name is not None and name not in frame.columns for name in frame.index.names)
    return str(frame.to_csv(index=named, float_format="%.15g")).encode(errors="replace")


def read(source: Source) -> Reading:
    """The event in a file's bytes, whose format is found from their content."""
    source = typed(source, Source, "source")
    setting("encoding", source.legacy_encoding)
    return registry.read(source)


def write(report: Report, name: str) -> Written:
    """A report as the bytes of the named format, with what that format cannot hold."""
    report = typed(report, Report, "report")
    event, options = checked(report.event, report.options)
    require_known(event, ids_in(report.pairing) | ids_in(report.standings), "The report")
    return registry.write(replace(report, options=options), typed(name, str, "name"))


def not_held(
    holder: str, event: Tournament, holds: str, limits: Mapping[str, object] | None = None
) -> tuple[str, ...]:
    """A sentence that names each field that `event` sets and `holds` lacks, if there is any."""
    limits = typed(limits, Mapping[str, object] | None, "limits") or {}
    try:
        past = {key: bool(value) for key, value in limits.items()}
    except ValueError:
        raise InputError("A value of limits is an array.", "Give True or False.") from None
    return losses.not_held(
        typed(holder, str, "holder"),
        typed(event, Tournament, "event"),
        typed(holds, str, "holds"),
        past,
    )


def pair(event: Tournament, options: Options = DEFAULTS) -> Pairing:
    """The next round, with a reason for each board.

    Raises `NotReady` while results are missing, `NothingToPair` for a finished event, and
    `NoLegalPairing` when the hard rules cannot all be kept.
    """
    try:
        return next_round.pair(*checked(event, options))
    except SystemUnknown as unknown:  # its advice is for files
        names = ", ".join(answer.value for answer in unknown.answers)
        remedy = f"Pass Options(system=...) with one of {names}."
        raise InputError("Nothing in the event says how it is paired.", remedy) from None


def standings(event: Tournament, options: Options = DEFAULTS) -> Standings:
    """The table in the deciding order, with LLSM and EM ranks and weights (Csató 2013)."""
    from pairwatch.core.standings import table

    return table.standings(*checked(event, options))


def odds(event: Tournament, options: Options = DEFAULTS) -> "Odds":
    """Each entrant's chance of being the best, of reaching each round and of the title.

    The rest of the knockout is played many times under its own system, on strengths drawn from
    the posterior of Glickman's (2008) model given the results so far.
    """
    from pairwatch.core.analysis.knockout.odds import event_odds

    return event_odds(*checked(event, options))


def simulate(
    event: Tournament, systems: Sequence[str], runs: int, options: Options = DEFAULTS
) -> "KnockoutStudy | SwissStudy":
    """Play the entry list `runs` times under each system, on the same strengths and luck.

    Knockouts are judged by the winner's true rank (Glickman 2008, Section 3), and Swiss systems
    by Kendall's tau between the final table and true strength. It all runs in this process.
    """
    from pairwatch.core.analysis import swiss
    from pairwatch.core.analysis.knockout import simulation
    from pairwatch.core.analysis.systems import are_knockouts

    event, options = checked(event, options)
    names: Any = setting("systems", typed(systems, tuple[str, ...], "systems"))
    count: Any = setting("runs", typed(runs, int, "runs"))
    names, seed = tuple(dict.fromkeys(names)), options.seed or 0
    # New processes would import the caller's script again, and so run it again.
    if are_knockouts(names):
        return simulation.simulate_event(event, options, names, count, workers=1)
    return swiss.simulate(event, options, names, count, seed, workers=1)


def compare(
    event: Tournament,
    rankings: Sequence[str] = (),
    own: Mapping[str, Mapping[int, float]] | None = None,
    options: Options = DEFAULTS,
) -> "Comparison":
    """Distances between rankings, their map and the largest movers (Csató 2013, Sections 4-6).

    `rankings` are names such as "official" or "C-EM", by default the usual ones. `own` adds
    yours by name, each as a rank for every id.
    """
    from pairwatch.core.analysis import comparison

    event, options = checked(event, options)
    own = typed(own, Mapping[str, Mapping[int, float]] | None, "own") or {}
    for name, ranks in own.items():
        require_known(event, set(ranks), f"The ranking {name!r}")
        if missing := event.by_id.keys() - ranks.keys():
            raise InputError(f"The ranking {name!r} has no rank for the id {min(missing)}.")
    names = typed(rankings, tuple[str, ...], "rankings")
    return comparison.compare(event, options, names and (*names, *own), own)
