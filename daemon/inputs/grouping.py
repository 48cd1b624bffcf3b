"""Sort the files of one folder into events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from pathlib import PurePosixPath

from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import InputError, PairwatchError, UnknownFormat
from pairwatch.core.model import name_key
from pairwatch.core.wording import listed
from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.scan import Found
from pairwatch.daemon.state.stored_pairing import opening_digest
from pairwatch.job.controls import Neighbours
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration

UNREAD = "|unread"  # ends the key of a broken file that belongs to no known event

_SECTION = "|section "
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
    overtaken_by: str = ""  # a file of another group that has these results, and more rounds
    configuration: Configuration = field(default_factory=Configuration)
    neighbours: Neighbours = lambda _: ()

    @property
    def place(self) -> str:
        return place_of(self.key)

    @cached_property
    def furthest(self) -> Reading | None:
        """The file with the most games."""
        return max(self.readings, key=lambda reading: len(reading.event.games), default=None)

    @cached_property
    def opening(self) -> str:
        return opening_digest(self.furthest.event) if self.furthest else ""

    @property
    def saved(self) -> float:
        """When its newest file was saved."""
        return max((found.saved for found in self.files), default=0)

    @property
    def fingerprint(self) -> object:
        """Everything that the event's outputs depend on."""
        return (
            [(found.name, found.digest, found.saved) for found in self.files],
            [(found.name, str(found.problem)) for found in self.passed_over],
            [str(problem) for problem in (*self.problems, *self.doubts)],
            self.overtaken_by,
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
    readings.sort(key=lambda each: same_event.says_most_first(each[1]))
    for found, reading in readings:
        name, start = reading.event.name, reading.event.origin.start_date
        key = f"{place}|{name_key(name)}|{start or ''}" if name else f"{place}||"
        fitting = (
            _for_named(reading, key, groups) if name else _for_nameless(found, reading, groups)
        )
        if len(fitting) > 1 and not name:
            titles = listed(group.title for group in fitting)
            message = f"The file names no event, and could belong to any of these: {titles}."
            for group in fitting:
                group.problems.append(InputError(message, _OWN_SUBFOLDER, found.name))
            continue
        home = next((one for one in fitting if one.key == key or len(fitting) == 1), None)
        if home is None:
            groups.append(home := Group(key, title))
        home.title = name or home.title
        home.files.append(found)
    for group in groups:
        if rivals := same_event.rival_lists(group.readings):
            message = (
                f"It shares no entrant with {rivals[0].source.name}, so it may be another event."
            )
            remedy = f"{_OWN_SUBFOLDER} If they are one event, make them one list."
            group.problems.append(InputError(message, remedy, rivals[1].source.name))
    return groups


def _for_named(reading: Reading, key: str, groups: list[Group]) -> list[Group]:
    undated = not reading.event.origin.start_date
    namesakes = [one for one in groups if one.key == key or (undated and one.key.startswith(key))]
    return _by_entrants(reading, namesakes) or [
        one for one in groups if any(same_event.is_respelt(reading, old) for old in one.readings)
    ]


def _for_nameless(found: Found, reading: Reading, groups: list[Group]) -> list[Group]:
    live = [
        group
        for group in groups
        if not same_event.is_past(reading, group.readings, found.saved - group.saved)
    ]
    # A file of start numbers alone goes with the list that its program made.
    listed_by_host = [
        group
        for group in live
        if same_event.has_only_numbers(reading)
        and any(one.format == reading.format for one in group.readings)
    ]
    return listed_by_host or _by_entrants(reading, live)


def _by_entrants(reading: Reading, groups: list[Group]) -> list[Group]:
    if len(groups) > 1:
        groups = [group for group in groups if same_event.shared(reading, group.readings) > 0]
    return [group for group in groups if not same_event.is_another_field(reading, group.readings)]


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
