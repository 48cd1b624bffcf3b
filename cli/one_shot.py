"""What the one-shot commands share: open the files as one event, and hand the result over."""

from collections.abc import Sequence
from pathlib import Path

from pairwatch.adapters import formats
from pairwatch.adapters.contract import Report
from pairwatch.cli.terminal import emit, say
from pairwatch.core.errors import InputError
from pairwatch.daemon.files import load_source, write_atomically
from pairwatch.daemon.job import Job, prepare
from pairwatch.daemon.settings.file import is_settings_file, settings_among, with_file, with_options
from pairwatch.daemon.settings.keys import Settings


def settings_in(folder: Path, **options: object) -> Settings:
    settings = Settings()
    if path := settings_among(folder.glob("[pP]*")):
        settings = with_file(settings, load_source(path, str(path)))
    return with_options(settings, options)


def open_job(files: Sequence[Path], **options: object) -> Job:
    settings = settings_in(files[0].parent, **options)
    sources = {path: load_source(path, str(path), settings.encoding) for path in files}
    oldest_first = sorted(sources, key=lambda path: (path.stat().st_mtime, path.name))
    job = prepare([formats.read(sources[path]) for path in oldest_first], settings)
    for notice in job.notices:
        say(notice)
    return job


def hand_over(report: Report, settings: Settings) -> None:
    """Write a report where and how the settings say: by default, as a table on the screen."""
    output = Path(settings.output) if settings.output else None
    name = settings.to or (formats.for_suffix(output.suffix, report.readings) if output else "text")
    written = formats.write(report, name)
    for loss in written.losses:
        say(loss)
    if output:
        save(output, written.data, [Path(reading.source.name) for reading in report.readings])
    else:
        emit(written.data)


def save(output: Path, data: bytes, inputs: Sequence[Path]) -> None:
    if is_settings_file(output.name) or (output.exists() and any(map(output.samefile, inputs))):
        message = "This is one of the inputs, and pairwatch never writes into an input."
        raise InputError(message, "Give the output another name.", str(output))
    write_atomically(output, data)
