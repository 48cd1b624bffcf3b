"""Open named files as one event, under the settings that lie beside them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pairwatch.adapters import registry
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.identity import letters
from pairwatch.core.model import name_key
from pairwatch.job.files import age_key, load_source, path_key
from pairwatch.job.inputs.sections import deciding_sources, section_called, sections_of
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration, as_options, settings_files
from pairwatch.job.settings.renames import read_names
from pairwatch.job.watched_folder import located, watched_root


def configuration_in(folder: Path, **options: object) -> Configuration:
    """A folder's settings. Within a watched folder, it inherits those of its parents."""
    root = watched_root(folder)
    parents = [above for above in folder.resolve().parents if root and above.is_relative_to(root)]
    return Configuration(settings_files([*reversed(parents), folder]), as_options(options))


def job_from(given: Sequence[Path | Source], event: str | None = None, /, **options: object) -> Job:
    """Open files as one event. `event` names a section, and a `Source` counts as the newest."""
    files = [path for path in given if isinstance(path, Path)]
    home = files[0].parent if files else Path()
    folder_name = files[0].resolve().parent.name if files else ""
    configuration = (
        configuration_in(home, **options) if files else Configuration((), as_options(options))
    )
    encoding = configuration.settings().encoding
    readings = _read(files, encoding)
    readings += [registry.read_provisionally(part) for part in given if isinstance(part, Source)]
    sections = sections_of(readings, configuration)
    section = section_called(sections, event) if sections else None
    if section and section.problems:
        raise section.problems[0]
    every, readings = readings, section.readings if section else readings
    title = (
        section.name
        if section
        else next((reading.event.name for reading in readings if reading.event.name), None)
    )
    configuration, hold = _following_renames(configuration, home, title or folder_name)
    settings = configuration.settings(title or folder_name)
    if hold:
        settings = replace(settings, notices=(*settings.notices, hold.notice))
    if earlier := settings.prior_from:
        # An option names the file from the working folder, and a settings file from its own.
        folder = Path() if options.get("prior_from") else home
        if not _is_among(files, folder, Path(earlier)):
            readings += _read([folder / earlier], encoding)
    if not section:
        _require_called(event, title or folder_name, readings)
        return replace(prepare(readings, settings), hold=hold)
    others = [part.event for other in sections if other is not section for part in other.readings]
    job = prepare(readings, settings, lambda _: others)
    return replace(job, other_sources=deciding_sources(section, every), hold=hold)


def _following_renames(
    configuration: Configuration, home: Path, title: str
) -> tuple[Configuration, InputError | None]:
    """Find the console's entries for an event, or say that only the daemon can tell them."""
    beside = [part for part in configuration.console_sections if Path(part.file).parent == home]
    if not beside:
        return configuration, None
    root = watched_root(home)
    every = read_names(root).values() if root else ()
    known = [names.section for names in every if name_key(names.title) == name_key(title)]
    for name in (*known, title):
        if any(name_key(part.event) == name_key(name) for part in beside):
            return replace(configuration, renamed={title: name}), None
    if known:
        return configuration, None
    first = beside[0]
    message = f'The console has entries for "{first.event}", which may be "{title}" renamed.'
    remedy = "They are not used yet. Open the folder in the console, or pair the whole folder."
    return configuration, InputError(message, remedy, first.file, first.line)


def _require_called(event: str | None, title: str, readings: Sequence[Reading]) -> None:
    """Refuse a name that is not that of the one event, nor of its folder under `out/`."""
    names = [title, *(n for part in readings for n in part.sections)]
    if event and not any(letters(event).startswith(letters(name)[:40]) for name in names if name):
        remedy = f'The files hold one event, "{names[-1] or names[0]}".'
        raise InputError(f'No event here is called "{event}".', remedy)


def input_paths(job: Job) -> set[Path]:
    """Where the event's files are. A link counts both where it lies and where it points."""
    paths = [Path(reading.source.name) for reading in job.readings]
    return {place for path in paths for place in (located(path), path.resolve())}


def watched_roots(job: Job) -> list[Path]:
    """The watched folders that hold any of the event's files."""
    return sorted({root for path in input_paths(job) if (root := watched_root(path.parent))})


def _is_among(files: Sequence[Path], folder: Path, wanted: Path) -> bool:
    """Compare by identity if `wanted` has a folder and exists, and otherwise by name alone."""
    if len(wanted.parts) > 1 and (folder / wanted).is_file():
        return any(map((folder / wanted).samefile, files))
    return any(path_key(path.name).name == path_key(str(wanted)).name for path in files)


def _read(files: Sequence[Path], encoding: str) -> list[Reading]:
    sources = {
        path: replace(load_source(path, str(path), encoding), by_name=True) for path in files
    }
    oldest_first = sorted(sources, key=lambda path: (age_key(path.stat().st_mtime), path.name))
    return [registry.read_provisionally(sources[path]) for path in oldest_first]
