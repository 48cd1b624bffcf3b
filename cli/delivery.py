"""Write a command's result to a file or to standard output."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Report, Written
from pairwatch.cli.replacing import ending_of, require_no_input, require_replaceable
from pairwatch.cli.terminal import emit, say
from pairwatch.core.results import Pairing
from pairwatch.job.files import accessing, write_atomically
from pairwatch.job.inputs import own_reports
from pairwatch.job.prepare import Job
from pairwatch.job.schedule import written_schedule
from pairwatch.job.settings.keys import Settings


def write_report(report: Report, settings: Settings) -> None:
    """Write a report where and how the settings say: by default, as a table on the screen."""
    _deliver(report, settings, lambda name: registry.write(report, name))


def write_schedule(job: Job) -> None:
    _deliver(job.report(), job.settings, lambda name: written_schedule(job, name)[0])


def require_deliverable(job: Job, pairing: Pairing | None, settings: Settings) -> None:
    """Raise what `write_report` would refuse, without writing. With no pairing, go by the names."""
    report = job.report(pairing)
    name = _format(report, settings)
    data = registry.write(report, name).data if pairing else None
    if settings.output and settings.output != "-":
        if data is None:
            require_no_input(Path(settings.output), job.paths)
        else:
            require_replaceable(Path(settings.output), data, job.paths)


def _format(report: Report, settings: Settings) -> str:
    if settings.output and settings.output != "-" and not settings.to:
        return registry.for_suffix(ending_of(settings.output), report.readings)
    return settings.to or "text"


def _deliver(report: Report, settings: Settings, write: Callable[[str], Written]) -> None:
    written = write(_format(report, settings))
    for loss in written.losses:
        say(loss)
    if settings.output and settings.output != "-":
        own_reports.remember(Path(settings.output), written.data, report)
    inputs = (*report.readings, *report.prior_readings)
    hand_over(written.data, settings.output, [Path(reading.source.name) for reading in inputs])


def hand_over(data: bytes, output: str | None, inputs: Sequence[Path]) -> None:
    """Save to the named file. Without a name, or with "-", write to standard output."""
    if output and output != "-":
        save(Path(output), data, inputs)
    else:
        emit(data)


def save(output: Path, data: bytes, inputs: Sequence[Path]) -> None:
    require_replaceable(output, data, inputs)
    if output.exists() and not output.is_file():  # a device or a pipe is written to, not replaced
        with accessing(output, "written"):
            output.write_bytes(data)
    else:
        write_atomically(output, data)
