"""One pass over a watched folder: find its events and bring each one up to date."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from pairwatch.adapters.source import Source
from pairwatch.core.errors import FileAccessError, PairwatchError
from pairwatch.daemon.desk import Desk
from pairwatch.daemon.grouping import Group, group_files
from pairwatch.daemon.journal import Journal, journals
from pairwatch.daemon.outbox import folder_name
from pairwatch.daemon.scan import Scanner, walk
from pairwatch.daemon.settings.file import is_settings_file, settings_among, with_file, with_options
from pairwatch.daemon.settings.keys import Settings
from pairwatch.daemon.settling import QUIET_SECONDS, Settling
from pairwatch.daemon.status import Status


class Folder:
    def __init__(
        self, root: Path, options: Mapping[str, object] | None = None, quiet: float = QUIET_SECONDS
    ) -> None:
        """`options` are settings that override those of the folder's files."""
        self.root = root.resolve()
        self.settling = Settling(quiet)
        self._scanner = Scanner(self.root, self.settling)
        self._options = options or {}
        self._desks = {
            entry["key"]: Desk(self.root, journal)
            for journal in journals(self.root)
            if (entry := journal.latest("event"))
        }

    def require_root(self) -> None:
        if not self.root.is_dir():
            remedy = "Check the name, and that its drive is connected."
            raise FileAccessError("There is no such folder.", remedy, str(self.root))

    def refresh(self) -> Iterator[Status]:
        """Do a pass, and yield the status of each event that had something to do."""
        self.require_root()
        for group, settings in self._groups():
            try:
                desk = self._desk(group)
            except PairwatchError as problem:
                yield Status(group.title, "", "Nothing can be written.", [problem])
                continue
            if desk.update(group, settings) and desk.status:
                yield desk.status

    def refresh_when_settled(self) -> list[Status]:
        """Do passes until no file is still being written."""
        statuses = list(self.refresh())
        while self.settling.holds_up_any():
            time.sleep(self.settling.pause)
            statuses += self.refresh()
        return statuses

    def _groups(self) -> list[tuple[Group, Settings]]:
        owners = {
            name: key
            for key, desk in self._desks.items()
            for name in (desk.journal.latest("outputs") or {}).get("inputs", ())
        }
        inherited: dict[Path, tuple[Settings, list[PairwatchError]]] = {}
        groups, seen = [], set()
        for folder, paths in walk(self.root):
            settings, problems = inherited.get(folder.parent, (Settings(), []))
            try:
                settings = self._with_own_file(settings, paths)
            except PairwatchError as problem:
                problems = [*problems, problem]
            inherited[folder] = settings, problems
            settings = with_options(settings, self._options)
            seen.update(paths)
            inputs = (path for path in paths if not is_settings_file(path.name))
            files = [one for path in inputs if (one := self._scanner.look(path, settings.encoding))]
            if self.settling.holds_up(folder):
                continue
            place = folder.relative_to(self.root).as_posix()
            for group in group_files(place, folder.name, files, owners):
                group.problems[:0] = problems
                groups.append((group, settings))
        self._scanner.keep_only(seen)
        return groups

    def _with_own_file(self, settings: Settings, paths: list[Path]) -> Settings:
        path = settings_among(paths)
        found = self._scanner.look(path, Source.legacy_encoding) if path else None
        if found and found.problem:
            raise found.problem
        return with_file(settings, found.source) if found and found.source else settings

    def _desk(self, group: Group) -> Desk:
        if group.key not in self._desks:
            taken = {desk.journal.event for desk in self._desks.values()}
            journal = Journal(self.root, folder_name(group.title, taken))
            journal.append("event", key=group.key)
            self._desks[group.key] = Desk(self.root, journal)
        return self._desks[group.key]
