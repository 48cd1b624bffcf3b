"""Find the events that a command means, among those of a watched folder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import name_key
from pairwatch.core.wording import listed
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.job.files import watched_root
from pairwatch.job.prepare import Job


def events_at(
    paths: Sequence[Path], name: str | None = None, options: Mapping[str, str] | None = None
) -> tuple[Folder, list[Group]]:
    """The events in a folder, or the one that some files belong to."""
    first = paths[0].resolve()
    folder = Folder(watched_root(first) or (first.parent if first.is_file() else first), options)
    places = [
        PurePosixPath(path.resolve().relative_to(folder.root).as_posix())
        for path in paths
        if path.resolve().is_relative_to(folder.root)
    ]
    groups = [
        group
        for group in folder.events()
        if any(PurePosixPath(one.name).is_relative_to(at) for one in group.files for at in places)
    ]
    if not groups:
        raise InputError("No tournament file is here.", "Export one.", str(paths[0]))
    named = [one for one in groups if name is None or _answers_to(folder, one, name)]
    if not named:
        titles = [group.title for group in groups]
        remedy = did_you_mean(str(name), titles) or f"The events are: {listed(titles)}."
        raise InputError(f'No event here is called "{name}".', remedy)
    return folder, named


def only(groups: Sequence[Group]) -> Group:
    if len(groups) > 1:
        raise InputError(
            f"There are several events here: {listed(group.title for group in groups)}.",
            "Name one, or its folder under out, with --event; or give one of its files.",
        )
    return groups[0]


def _answers_to(folder: Folder, group: Group, name: str) -> bool:
    return name_key(name) == name_key(group.title) or name == folder.output_name(group)


def with_whole_paths(folder: Folder, job: Job) -> Job:
    """A watched file is named from its folder. A command must know where it really is."""

    def located(readings: Sequence[Reading]) -> tuple[Reading, ...]:
        return tuple(
            replace(one, source=replace(one.source, name=str(folder.root / one.source.name)))
            for one in readings
        )

    return replace(job, readings=located(job.readings), background=located(job.background))
