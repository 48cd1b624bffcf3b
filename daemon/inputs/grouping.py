"""Sort the files of one folder into events."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count
from pathlib import PurePosixPath

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.events import combine
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError, UnknownFormat
from pairwatch.core.identity import in_any_order
from pairwatch.core.model import Tournament
from pairwatch.core.wording import listed
from pairwatch.daemon.inputs import same_event
from pairwatch.daemon.inputs.keys import (
    event_key,
    is_unnamed,
    place_of,
    unnamed_key,
    unread_key,
    with_number,
    without_number,
)
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.daemon.inputs.unrelated import without_unrelated
from pairwatch.job.controls.apply import Neighbours
from pairwatch.job.files import age_key
from pairwatch.job.prepare import Job, prepare
from pairwatch.job.settings.file import Configuration

_MOST_UNUSED = 15
_OWN_SUBFOLDER = "Put each event's files in a subfolder of its own."


@dataclass
class Group:
    """The files of one event, oldest first."""

    key: str
    title: str
    files: list[InputFile] = field(default_factory=list)
    problems: list[PairwatchError] = field(default_factory=list)  # these stop the job
    unused: list[InputFile] = field(default_factory=list)  # unreadable, and not the event's
    warnings: list[PairwatchError] = field(default_factory=list)  # these do not stop it
    unclaimed: PairwatchError | None = None  # the console has entries that may be this event's
    backup_of: str = ""  # a file of the event that these files are only a backup of
    configuration: Configuration = field(default_factory=Configuration)
    neighbours: Neighbours = lambda _: ()
    other_sources: tuple[Source, ...] = ()  # the files that say who is in the other sections

    @property
    def place(self) -> str:
        return place_of(self.key)

    @cached_property
    def furthest(self) -> Reading | None:
        """The file with the most games."""
        return max(self.readings, key=lambda reading: len(reading.event.games), default=None)

    @cached_property
    def with_everybody(self) -> Tournament | None:
        """The furthest file's event, with those entrants too whom only other files name."""
        if not self.furthest:
            return None
        event, known = self.furthest.event, same_event.names([self.furthest])
        everybody = (entrant for reading in self.readings for entrant in reading.event.entrants)
        others = {in_any_order(entrant.name): entrant for entrant in everybody if entrant.name}
        missing = (entrant for name, entrant in others.items() if name not in known)
        ids = count(max(event.by_id, default=0) + 1)
        added = (replace(entrant, id=next(ids)) for entrant in missing)
        return replace(event, entrants=(*event.entrants, *added))

    @cached_property
    def merged(self) -> Tournament | None:
        """The event in all the files together, or in the furthest if they disagree."""
        try:
            return combine(self.readings)[0]
        except PairwatchError:
            return self.furthest.event if self.furthest else None

    @property
    def saved(self) -> float:
        """When its newest file was saved."""
        return max((file.saved for file in self.files), default=0)

    @property
    def fingerprint(self) -> object:
        """Everything that the event's outputs depend on."""
        return (
            [(file.name, file.digest, file.saved) for file in self.files],
            [file.problem and file.problem.notice for file in self.unused],
            [str(problem) for problem in (*self.problems, *self.warnings, self.unclaimed)],
            self.backup_of,
            [source.digest for source in self.other_sources],
            self.configuration,
        )

    @property
    def readings(self) -> list[Reading]:
        return [file.reading for file in self.files if file.reading]

    def job(self) -> Job:
        if problem := next(iter(self.problems), self.unclaimed):
            raise problem.with_traceback(None)
        job = prepare(self.readings, self.configuration.settings(self.title), self.neighbours)
        return replace(job, other_sources=self.other_sources)


def group_files(
    place: str,
    title: str,
    files: Iterable[InputFile],
    owners: Mapping[str, str],
    entry_lists: Collection[str],
) -> list[Group]:
    """Group a folder's files.

    `place` is the folder's path and `title` its name. `owners` gives the key of the event that
    each file last belonged to, which is all there is to go by when the file is broken.
    `entry_lists` is the setting `entry_list`.
    """
    files = sorted(files, key=_age)
    files = without_unrelated(files, owners.keys(), entry_lists)
    events = _events(place, title, [file for file in files if file.reading], owners)
    groups = _keyed(events, owners)
    unnamed = groups.get(unnamed_key(place)) or Group(unnamed_key(place), title)
    for file in files:
        if file.problem and (group := _owner(file, groups, unnamed, owners)):
            groups.setdefault(group.key, group).files.append(file)
            group.problems.append(file.problem)
    for group in groups.values():
        group.files.sort(key=_age)
        own = {file.name for file in group.files}
        group.unused = shortlist(file for file in files if file.name not in own)
    return list(groups.values())


def shortlist(files: Iterable[InputFile]) -> list[InputFile]:
    """The refused files that are likeliest to matter, and a last entry that counts the rest."""
    refused = [file for file in files if file.problem]
    refused.sort(key=lambda file: (not file.format, not file.digest, -file.saved))
    rest = len(refused) - _MOST_UNUSED
    more = InputFile("", 0, "", problem=UnknownFormat(f"And {rest:,} more."))
    return refused[:_MOST_UNUSED] + [more] * (rest > 0)


def _age(file: InputFile) -> tuple[tuple[bool, float], str]:
    return age_key(file.saved), file.name


def _events(
    place: str, title: str, files: list[InputFile], owners: Mapping[str, str]
) -> list[Group]:
    """Group the readable files. Sections that share a name and a date still share a key."""
    groups: list[Group] = []
    readings = [(file, file.reading) for file in files if file.reading]
    readings.sort(key=lambda pair: same_event.grouping_order(pair[1]))
    for file, reading in readings:
        name, key = reading.event.name, event_key(place, reading.event)
        candidates = (
            _candidates_by_name(file, reading, key, groups, owners)
            if name
            else _candidates_if_unnamed(file, reading, groups, owners)
        )
        if len(candidates) > 1 and not name:
            titles = listed(group.title for group in candidates)
            message = f"The file names no event, and could belong to any of these: {titles}."
            for group in candidates:
                group.problems.append(InputError(message, _OWN_SUBFOLDER, file.name))
            continue
        target = next(
            (group for group in candidates if group.key == key or len(candidates) == 1), None
        )
        if target is None:
            groups.append(target := Group(key, title))
        if name and all(_age(other) < _age(file) for other in target.files):
            target.title = name
        target.files.append(file)
    return groups


def _candidates_by_name(
    file: InputFile, reading: Reading, key: str, groups: list[Group], owners: Mapping[str, str]
) -> list[Group]:
    undated = not reading.event.origin.start_date
    same_name = [
        group for group in groups if group.key == key or (undated and group.key.startswith(key))
    ]
    return (
        _by_entrants(reading, same_name)
        or [
            group
            for group in groups
            if any(_is_exported_again((file, other), owners) for other in group.files)
        ][:1]
    )


def _is_exported_again(files: tuple[InputFile, InputFile], owners: Mapping[str, str]) -> bool:
    first, second = (owners.get(file.digest) for file in files)
    if first and first == second:
        return True  # they were one event before, whatever has since happened to their dates
    old, new = (file.reading for file in sorted(files, key=_age))
    return bool(old and new and same_event.is_exported_again(new.event, old.event))


def _candidates_if_unnamed(
    file: InputFile, reading: Reading, groups: list[Group], owners: Mapping[str, str]
) -> list[Group]:
    live = [
        group
        for group in groups
        if not same_event.follows_finished_event(reading, group.readings, file.saved - group.saved)
    ]
    if is_unnamed(owners.get(file.name, "")):
        # It was an event of its own, and stays one beside an export of other people.
        live = [
            group
            for group in live
            if is_unnamed(group.key) or same_event.shared_names(reading, group.readings) > 0
        ]
    # A file of start numbers alone goes with the list that its program made.
    listed_by_host = [
        group
        for group in live
        if same_event.has_only_numbers(reading)
        and any(other.format == reading.format for other in group.readings)
    ]
    return listed_by_host or _by_entrants(reading, live)


def _by_entrants(reading: Reading, groups: list[Group]) -> list[Group]:
    if len(groups) > 1:
        groups = [group for group in groups if same_event.shared_names(reading, group.readings) > 0]
    return [group for group in groups if not same_event.has_other_entrants(reading, group.readings)]


def _keyed(events: list[Group], owners: Mapping[str, str]) -> dict[str, Group]:
    """Number the sections that share a key. Each keeps the number that its files had."""

    def earlier_keys(group: Group) -> list[str]:
        keys = (owners.get(file.name, "") for file in group.files)
        return [key for key in keys if without_number(key) == group.key]

    groups: dict[str, Group] = {}
    for group in sorted(events, key=lambda group: not earlier_keys(group)):
        numbered = (with_number(group.key, number) for number in count(2))
        keys = chain(earlier_keys(group), [group.key], numbered)
        group.key = next(key for key in keys if key not in groups)
        groups[group.key] = group
    return groups


def _is_called_an_input(file: InputFile) -> bool:
    return PurePosixPath(file.name).suffix.casefold() in (".trf", ".trfx", ".csv", ".xlsx")


def _owner(
    file: InputFile, groups: Mapping[str, Group], unnamed: Group, owners: Mapping[str, str]
) -> Group | None:
    """The event that a broken file blocks, or `None` for a file that is no tournament's."""
    stem = PurePosixPath(file.name).stem
    if file.unrelated:
        return None
    if key := owners.get(file.name):
        return groups.get(key) or (unnamed if key == unnamed.key else Group(key, stem))
    if isinstance(file.problem, UnknownFormat):
        return None
    if not file.format and not _is_called_an_input(file):
        return None  # too large or locked, and nothing shows that it is a tournament's
    if file.format and file.format.name == "pgn" and groups:
        return None  # files of games lie beside many an event without being its results
    if file.format and not file.format.names_event:
        return next(iter(groups.values())) if len(groups) == 1 else unnamed
    return Group(unread_key(unnamed.place, file.name), stem)
