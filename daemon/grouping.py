"""Sort the files of one folder into events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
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

_SECTION = "|section "
_SAME_FIELD = 0.5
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
    events = _events(place, title, [found for found in files if found.reading])
    groups = _keyed(events, owners)
    nameless = groups.get(f"{place}||") or Group(f"{place}||", title)
    for found in files:
        if found.problem and (group := _owner(found, groups, nameless, owners)):
            groups.setdefault(group.key, group).files.append(found)
            group.problems.append(found.problem)
    for group in groups.values():
        group.files.sort(key=lambda found: (found.saved, found.name))
        own = {found.name for found in group.files}
        group.passed_over = [found for found in files if found.problem and found.name not in own]
    return list(groups.values())


def _events(place: str, title: str, files: list[Found]) -> list[Group]:
    """Group the readable files. Sections that share a name and a date still share a key."""
    groups: list[Group] = []
    readings = [(found, found.reading) for found in files if found.reading]
    # The files that say most come first, so that the others have an event to join.
    readings.sort(
        key=lambda each: (not each[1].event.name, not each[1].event.start_date, not each[1].whole)
    )
    for found, reading in readings:
        name, start = reading.event.name, reading.event.start_date
        key = f"{place}|{name_key(name)}|{start or ''}" if name else f"{place}||"
        namesakes = [
            one for one in groups if one.key == key or (not start and one.key.startswith(key))
        ]
        fitting = _fitting(reading, namesakes if name else groups)
        if len(fitting) > 1 and not name:
            titles = listed(group.title for group in fitting)
            message = f"The file names no event, and could belong to any of these: {titles}."
            for group in fitting:
                group.problems.append(InputError(message, _OWN_SUBFOLDER, found.name))
            continue
        home = next((one for one in fitting if one.key == key or len(fitting) == 1), None)
        if home is None:
            groups.append(home := Group(key, name or title))
        home.files.append(found)
    return groups


def _fitting(reading: Reading, groups: list[Group]) -> list[Group]:
    """The events that a file may belong to."""
    if len(groups) > 1:
        groups = [group for group in groups if _shared(reading, group.readings) > 0]
    # Two whole exports in one format spell names alike, so other names mean another event.
    return [
        group
        for group in groups
        if not reading.whole
        or _shared(reading, [one for one in group.readings if one.format == reading.format])
        >= _SAME_FIELD
    ]


def _shared(reading: Reading, others: list[Reading]) -> float:
    """The share of the smaller field that is in both, or 1 where a side has no names."""
    own, theirs = _names([reading]), _names(others)
    return len(own & theirs) / min(len(own), len(theirs)) if own and theirs else 1


def _names(readings: list[Reading]) -> set[str]:
    entrants = (one for reading in readings for one in reading.event.entrants if one.name)
    return {in_any_order(one.name) for one in entrants}


def _keyed(events: list[Group], owners: Mapping[str, str]) -> dict[str, Group]:
    """Number the sections that share a key. Each keeps the number that its files had."""

    def earlier_keys(group: Group) -> list[str]:
        keys = (owners.get(found.name, "") for found in group.files)
        return [key for key in keys if key.partition(_SECTION)[0] == group.key]

    groups: dict[str, Group] = {}
    for group in sorted(events, key=lambda group: not earlier_keys(group)):
        numbered = (f"{group.key}{_SECTION}{number}" for number in count(2))
        keys = chain(earlier_keys(group), [group.key], numbered)
        group.key = next(key for key in keys if key not in groups)
        groups[group.key] = group
    return groups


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
