"""Look over a whole watched folder, and find its events and their settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, PairwatchError, did_you_mean
from pairwatch.core.model import Tournament, name_key
from pairwatch.daemon.inputs.debounce import Settling
from pairwatch.daemon.inputs.grouping import Group, group_files
from pairwatch.daemon.inputs.same_event import continues
from pairwatch.daemon.inputs.scan import Found, Scanner, walk
from pairwatch.job.files import path_key
from pairwatch.job.settings.controls import Control
from pairwatch.job.settings.file import Configuration, is_settings_file, settings_among


class Survey:
    def __init__(self, root: Path, options: Mapping[str, str], settling: Settling) -> None:
        self._root, self._options, self._settling = root, options, settling
        self._scanner = Scanner(root, settling)
        self._grouped: dict[Path, tuple[object, list[Group]]] = {}
        self.held_up: set[str] = set()  # the folders in which a file is still being written

    def events(self, owners: Mapping[str, str]) -> list[Group]:
        """The events, the most lately saved first, so that old ones never delay the live one."""
        inherited: dict[Path, tuple[Configuration, list[PairwatchError]]] = {}
        grouped, seen = {}, set()
        self.held_up = set()
        for folder, paths in walk(self._root):
            above = inherited.get(folder.parent, (Configuration((), self._options), []))
            configuration, problems = inherited[folder] = self._configured(*above, paths)
            encoding = configuration.settings().encoding
            seen.update(paths)
            inputs = (path for path in paths if not is_settings_file(path.name))
            files = [one for path in inputs if (one := self._scanner.look(path, encoding))]
            if self._settling.holds_up(folder):
                self.held_up.add(self._place(folder))
            grouped[folder] = self._group(folder, files, configuration, problems, owners)
        changed, self._grouped = grouped != self._grouped, grouped
        self._scanner.keep_only(seen)
        groups = [group for _, own in grouped.values() for group in own]
        for group in groups if changed else ():
            _introduce(group, groups)
        return sorted(groups, key=lambda group: -group.saved)

    def _configured(
        self, above: Configuration, problems: list[PairwatchError], paths: list[Path]
    ) -> tuple[Configuration, list[PairwatchError]]:
        try:
            path = settings_among(paths)
            found = self._scanner.look(path, Source.legacy_encoding) if path else None
            if found and found.problem:
                return above, [*problems, found.problem]
            if found and found.source:
                own = replace(above, files=(*above.files, found.source))
                own.settings()
                return own, problems
        except PairwatchError as problem:
            return above, [*problems, problem]
        return above, problems

    def _group(
        self,
        folder: Path,
        files: list[Found],
        configuration: Configuration,
        problems: list[PairwatchError],
        owners: Mapping[str, str],
    ) -> tuple[object, list[Group]]:
        state = (
            [(one.name, one.digest, one.saved, owners.get(one.name)) for one in files],
            configuration,
            [str(problem) for problem in problems],
        )
        if (known := self._grouped.get(folder)) and known[0] == state:
            return known
        names = configuration.earlier_results
        earlier = [one for one in files if path_key(one.name).name in names]
        own = (one for one in files if one not in earlier)
        groups = group_files(self._place(folder), folder.name, own, owners)
        for group in groups:
            wanted = path_key(configuration.settings(group.title).prior_from or "").name
            for found in earlier:
                if path_key(found.name).name == wanted:
                    group.files.append(found)
                    group.problems += filter(None, [found.problem])
            group.configuration = configuration
            group.problems[:0] = problems
        return state, groups

    def _place(self, folder: Path) -> str:
        return folder.relative_to(self._root).as_posix()


def _introduce(group: Group, groups: Sequence[Group]) -> None:
    """Tell an event about the others that its settings files govern."""

    def governed(file: str) -> list[Group]:
        folder = PurePosixPath(file).parent
        return [one for one in groups if PurePosixPath(one.place).is_relative_to(folder)]

    def neighbours(control: Control) -> list[Tournament]:
        others = (one.furthest for one in governed(control.file) if one is not group)
        return [reading.event for reading in others if reading]

    group.neighbours = neighbours
    twins = (one.furthest for one in groups if group.opening and one.opening == group.opening)
    ahead = (one for one in twins if one and group.furthest and continues(one, group.furthest))
    group.overtaken_by = next((reading.source.name for reading in ahead), "")
    group.doubts = []
    for section in group.configuration.sections:
        titles = [one.title for one in governed(section.file)]
        if name_key(section.event) not in map(name_key, titles):
            message = f'No event here is called "{section.event}", so its settings are not used.'
            remedy = did_you_mean(section.event, titles)
            group.doubts.append(InputError(message, remedy, section.file, section.line))
