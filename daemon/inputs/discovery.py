"""Find the events in a watched folder and its subfolders, each with its settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError, UnknownFormat, did_you_mean
from pairwatch.core.model import Tournament, name_key
from pairwatch.daemon.inputs.backups import original_of
from pairwatch.daemon.inputs.debounce import Debouncer
from pairwatch.daemon.inputs.grouping import Group, group_files
from pairwatch.daemon.inputs.keys import without_section
from pairwatch.daemon.inputs.scan import InputFile, Scanner, walk
from pairwatch.daemon.inputs.sections import by_section
from pairwatch.job.files import path_key
from pairwatch.job.inputs import own_reports
from pairwatch.job.settings.console_file import is_console_file
from pairwatch.job.settings.controls import Control
from pairwatch.job.settings.file import Configuration, is_settings_file, settings_paths

_ONLY_GAMES = (
    "PGN files alone in a subfolder of an event are not used.",
    "Move them beside its other files. If they are another event, add its entry list.",
)
_OWN_REPORT = ("pairwatch made this from the other files here.", "To have it read, rename it.")


class EventFinder:
    def __init__(self, root: Path, options: Mapping[str, str], debouncer: Debouncer) -> None:
        self._root, self._options, self._debouncer = root, options, debouncer
        self._scanner = Scanner(root, debouncer)
        self._grouped: dict[Path, tuple[object, list[Group]]] = {}
        self.unsettled: set[str] = set()  # the folders in which a file is still being written
        self.unused: list[InputFile] = []  # the files of the folders that have no event

    def events(self, owners: Mapping[str, str], titles: Mapping[str, str]) -> list[Group]:
        """The events, the most lately saved first, so that old ones never delay the live one.

        `owners` has the key of the event that each file was in, and `titles` each key's title.
        """
        self._debouncer.begin_pass()
        owners = {file: without_section(key) for file, key in owners.items()}
        inherited: dict[Path, tuple[Configuration, list[PairwatchError]]] = {}
        grouped: dict[Path, tuple[object, list[Group]]] = {}
        unused, marks = [], own_reports.marks_in(self._root)
        for folder, names in walk(self._root):
            above = inherited.get(folder.parent, (Configuration((), self._options), []))
            settings = [folder / name for name in names if is_settings_file(name)]
            configuration, problems = inherited[folder] = self._configured(*above, settings)
            if not names:
                continue
            encoding = configuration.settings().encoding
            prefix = "" if folder == self._root else f"{self._place(folder)}/"
            inputs = (prefix + name for name in names if not is_settings_file(name))
            files = [file for name in inputs if (file := self._scanner.read(name, encoding))]
            files = [_unless_own_report(file, marks) for file in files] if marks else files
            enclosing = (g for parent in folder.parents for g in grouped.get(parent, (0, []))[1])
            if not settings and _are_only_games(files, enclosing):
                files = [
                    _passed_over(file, *_ONLY_GAMES) if file.reading else file for file in files
                ]
            grouped[folder] = self._group(folder, files, configuration, problems, owners, titles)
            unused += [] if grouped[folder][1] else files
        self._scanner.forget_unseen()
        self.unsettled = set(map(self._place, self._debouncer.unsettled(inherited)))
        self.unused = [file for file in unused if file.problem]
        changed, self._grouped = grouped != self._grouped, grouped
        groups = [group for _, own in grouped.values() for group in own]
        for group in groups if changed else ():
            _link_neighbours(group, groups)
        return sorted(groups, key=lambda group: -group.saved)

    def _configured(
        self, above: Configuration, problems: list[PairwatchError], paths: list[Path]
    ) -> tuple[Configuration, list[PairwatchError]]:
        own = above
        try:
            names = map(self._place, settings_paths(paths))
            for file in [self._scanner.read(name, Source.legacy_encoding) for name in names]:
                if file and file.problem:
                    return own, [*problems, file.problem]
                if file and file.source:
                    more = replace(own, files=(*own.files, file.source))
                    more.settings()
                    own = more
        except PairwatchError as problem:
            return own, [*problems, problem]
        return own, problems

    def _group(
        self,
        folder: Path,
        files: list[InputFile],
        configuration: Configuration,
        problems: list[PairwatchError],
        owners: Mapping[str, str],
        titles: Mapping[str, str],
    ) -> tuple[object, list[Group]]:
        state = (
            [(file.name, file.digest, file.saved, owners.get(file.name)) for file in files],
            [file.source.legacy_encoding for file in files if file.source],
            configuration,
            [str(problem) for problem in problems],
        )
        if (known := self._grouped.get(folder)) and known[0] == state:
            return known
        names = configuration.earlier_results
        earlier = [file for file in files if path_key(file.name).name in names]
        own = (file for file in files if file not in earlier)
        entry_lists = configuration.settings(folder.name).entry_list
        groups = group_files(self._place(folder), folder.name, own, owners, entry_lists)
        for group in groups:
            group.configuration = configuration
            group.problems[:0] = problems
        groups = [section for group in groups for section in by_section(group, titles)]
        for group in groups:
            wanted = path_key(configuration.settings(group.title).prior_from or "").name
            for file in earlier:
                if path_key(file.name).name == wanted:
                    group.files.append(file)
                    group.problems += filter(None, [file.problem])
        return state, groups

    def _place(self, folder: Path) -> str:
        return folder.relative_to(self._root).as_posix()


def _are_only_games(files: Sequence[InputFile], enclosing: Iterable[Group]) -> bool:
    """Say whether a subfolder of an event has nothing but PGN files, as live boards leave."""
    if {file.reading.format for file in files if file.reading} != {"pgn"}:
        return False
    return any(reading.format != "pgn" for group in enclosing for reading in group.readings)


def _unless_own_report(file: InputFile, marks: set[str]) -> InputFile:
    is_own = file.format and own_reports.mark_of(file.name, file.digest) in marks
    return replace(_passed_over(file, *_OWN_REPORT), unrelated=True) if is_own else file


def _passed_over(file: InputFile, message: str, remedy: str) -> InputFile:
    return replace(file, reading=None, problem=UnknownFormat(message, remedy, file.name))


def _link_neighbours(group: Group, groups: Sequence[Group]) -> None:
    """Set what depends on the other events: neighbours, backups and unused sections."""

    def governed(file: str) -> list[Group]:
        folder = PurePosixPath(file).parent
        return [other for other in groups if PurePosixPath(other.place).is_relative_to(folder)]

    def neighbours(control: Control) -> list[Tournament]:
        others = (other.with_everybody for other in governed(control.file) if other is not group)
        return [event for event in others if event]

    group.neighbours = neighbours
    original = original_of(group, groups)
    group.backup_of = original.furthest.source.name if original and original.furthest else ""
    group.warnings = []
    for section in group.configuration.sections:
        titles = [other.title for other in governed(section.file)]
        is_used = name_key(section.event) in map(name_key, titles)
        # This answer divides its event, and so holds under the name that the event had before.
        is_used |= section.changes == {"lone_names": "headings"} and not section.controls
        if not (is_used or is_console_file(section.file)):  # `renames` sees to the console's
            message = f'No event here is called "{section.event}", so its settings are not used.'
            remedy = did_you_mean(section.event, titles)
            group.warnings.append(InputError(message, remedy, section.file, section.line))
