"""Sort the files of one folder into events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import InputError, PairwatchError, UnknownFormat
from pairwatch.core.model import name_key
from pairwatch.core.names import in_any_order
from pairwatch.core.wording import listed
from pairwatch.daemon.controls import Neighbours
from pairwatch.daemon.job import Job, prepare
from pairwatch.daemon.scan import Found
from pairwatch.daemon.settings.file import Configuration

UNREAD = "|unread"  # ends the key of a broken file that belongs to no known event

_OWN_SUBFOLDER = "Put each event's files in a subfolder of its own."


@dataclass
class Group:
    """The files of one event, oldest first."""

    key: str  # the same in every pass and after a restart
    title: str
    files: list[Found] = field(default_factory=list)
    problems: list[PairwatchError] = field(default_factory=list)  # these stop the job
    passed_over: list[Found] = field(default_factory=list)  # unreadable, and not the event's
    doubts: list[PairwatchError] = field(default_factory=list)  # these do not stop it
    configuration: Configuration = field(default_factory=Configuration)
    neighbours: Neighbours = lambda _: ()

    @property
    def place(self) -> str:
        return place_of(self.key)

    @property
    def fingerprint(self) -> object:
        """Everything that the event's outputs depend on."""
        return (
            [(found.name, found.digest, found.saved) for found in self.files],
            [(found.name, str(found.problem)) for found in self.passed_over],
            [str(problem) for problem in (*self.problems, *self.doubts)],
            self.configuration,
        )

    @property
    def readings(self) -> list[Reading]:
        return [found.reading for found in self.files if found.reading]

    def job(self) -> Job:
        if self.problems:
            raise self.problems[0].with_traceback(None)
        return prepare(self.readings, self.configuration.settings(self.title), self.neighbours)


def place_of(key: str) -> str:
    """The folder that an event's files are in."""
    return key.partition("|")[0]


def group_files(
    place: str, title: str, files: Iterable[Found], owners: Mapping[str, str]
) -> list[Group]:
    """Group a folder's files.

    `place` is the folder's path and `title` its name. `owners` gives the key of the event that
    each file last belonged to, which is all there is to go by when the file is broken.
    """
    files = sorted(files, key=lambda found: (found.saved, found.name))
    groups = _named_events(place, files)
    nameless = Group(f"{place}||", title)
    for found in files:
        if found.reading and not found.reading.event.name:
            _place_nameless(found, list(groups.values()), nameless)
    if nameless.files:
        groups[nameless.key] = nameless
    for found in files:
        if found.problem and (group := _owner(found, groups, nameless, owners)):
            groups.setdefault(group.key, group).files.append(found)
            group.problems.append(found.problem)
    for group in groups.values():
        group.files.sort(key=lambda found: (found.saved, found.name))
        own = {found.name for found in group.files}
        group.passed_over = [found for found in files if found.problem and found.name not in own]
    return list(groups.values())


def _named_events(place: str, files: list[Found]) -> dict[str, Group]:
    groups: dict[str, Group] = {}
    named = [(one, one.reading.event) for one in files if one.reading and one.reading.event.name]
    # Some views of an event print no date. They come last, and join the dated one if it is alone.
    for found, event in sorted(named, key=lambda pair: pair[1].start_date is None):
        stem = f"{place}|{name_key(event.name)}|"
        key = f"{stem}{event.start_date or ''}"
        namesakes = [
            one.key
            for one in groups.values()
            if not event.start_date and one.key.startswith(stem) and _overlap(found, one) != 0
        ]
        key = namesakes[0] if len(namesakes) == 1 else key
        group = groups.setdefault(key, Group(key, event.name))
        if group.files and _overlap(found, group) == 0:
            message = f"It has the name and date of {group.files[0].name}, but other entrants."
            group.problems.append(InputError(message, _OWN_SUBFOLDER, found.name))
        group.files.append(found)
    return groups


def _place_nameless(found: Found, named: list[Group], nameless: Group) -> None:
    fitting = named
    if len(named) > 1:
        fitting = [group for group in named if _overlap(found, group) != 0]
    if len(fitting) <= 1:
        (fitting[0] if fitting else nameless).files.append(found)
        return
    titles = listed(group.title for group in fitting)
    message = f"The file names no event, and could belong to any of these: {titles}."
    for group in fitting:
        group.problems.append(InputError(message, _OWN_SUBFOLDER, found.name))


def _overlap(found: Found, group: Group) -> int | None:
    """Count the entrants in common, or `None` where a side has only start numbers."""
    own = _names([found.reading] if found.reading else [])
    theirs = _names(group.readings)
    return len(own & theirs) if own and theirs else None


def _names(readings: list[Reading]) -> set[str]:
    entrants = (one for reading in readings for one in reading.event.entrants if one.name)
    return {in_any_order(one.name) for one in entrants}


def _owner(
    found: Found, groups: Mapping[str, Group], nameless: Group, owners: Mapping[str, str]
) -> Group | None:
    """The event that a broken file holds up, or `None` for a file that is no tournament's."""
    stem = PurePosixPath(found.name).stem
    if key := owners.get(found.name):
        return groups.get(key) or (nameless if key == nameless.key else Group(key, stem))
    if isinstance(found.problem, UnknownFormat):
        return None
    if found.format and not found.format.names_event:
        return next(iter(groups.values())) if len(groups) == 1 else nameless
    return Group(f"{place_of(nameless.key)}|{found.name}{UNREAD}", stem)
