"""The events that a command names, by their folder or by some of their files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.registry import FORMATS
from pairwatch.core.errors import InputError, PairwatchError, did_you_mean
from pairwatch.core.model import name_key
from pairwatch.core.wording import listed
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.outputs.outbox import folder_name
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.outputs.unused import NOTHING_USABLE, reasons
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.state.journal import journals
from pairwatch.daemon.state.records import Outputs
from pairwatch.job.prepare import Job
from pairwatch.job.watched_folder import located, watched_root


class Selection:
    """The events in a folder, or the event that some files belong to. `name` picks one."""

    def __init__(
        self, paths: Sequence[Path], name: str | None, options: Mapping[str, str] | None = None
    ) -> None:
        places = [located(path) for path in paths]
        start = places[0].parent if places[0].is_file() else places[0]
        root = watched_root(start) or start
        self._folder = Folder(root, {**_reading_options(root), **(options or {})})
        self._folder.debouncer.trusts_dates = True
        self._folder.debouncer.to_import = needed_next()
        groups = [
            group
            for group in self._folder.events()
            if any(
                self._path(file.name).is_relative_to(at) for file in group.files for at in places
            )
        ]
        if not groups:
            raise self._nothing_usable(places, str(paths[0]))
        called = [group for group in groups if name is None or self._is_called(group, name)]
        self.groups = [group for group in called if not group.backup_of] or called
        if not self.groups:
            titles = [group.title for group in groups]
            remedy = did_you_mean(str(name), titles) or f"The events are: {listed(titles)}."
            raise InputError(f'No event here is called "{name}".', remedy)

    def job(self, group: Group | None = None) -> Job:
        """The job of one of the events, or of the only one."""
        group = group or _only(self.groups)
        job = self._with_full_paths(group.job())
        tables = reasons([file for file in group.unused if file.format])
        return replace(job, notices=(*job.notices, *(problem.notice for problem in tables)))

    def publish(self, every: bool = False) -> Iterator[EventStatus]:
        """Lock the draft that is on offer. Several drafts are locked only with `every`."""
        offers = [(group, self._folder.offer(group)) for group in self.groups]
        drafts = [group for group, offer in offers if offer and offer.draft]
        chosen = drafts or [group for group, offer in offers if offer]
        if not chosen:
            remedy = "The event's status.txt says what is awaited."
            raise InputError("No round is on offer.", remedy)
        for group in chosen if every or not drafts else [_only(drafts)]:
            yield self._folder.run_command(group, Command.PUBLISH, {})

    def replace_round(self, command: str, options: Mapping[str, str]) -> EventStatus:
        """Carry out "redo", "repair" or "undo" on the only event."""
        # The daemon does not have these options, and would replace a draft made with them.
        chosen = Command.REDO_AND_LOCK if command == "redo" and options else Command(command)
        status = self._folder.run_command(_only(self.groups), chosen, options)
        return replace(status, job=status.job and self._with_full_paths(status.job))

    def _nothing_usable(self, places: Sequence[Path], name: str) -> InputError:
        unused = [
            file
            for file in self._folder.unused
            if any(map(self._path(file.name).is_relative_to, places))
        ]
        if not unused:
            return InputError("No tournament file is here.", "Export one.", name)
        lines = "".join(f"\n  {problem}" for problem in reasons(unused))
        return InputError(NOTHING_USABLE + lines, "", name)

    def _is_called(self, group: Group, name: str) -> bool:
        runner = self._folder.runner_of(group)
        output_name = runner.journal.event if runner else folder_name(group.title, ())
        return name_key(name) == name_key(group.title) or name == output_name

    def _path(self, name: str) -> Path:
        return self._folder.root / name

    def _with_full_paths(self, job: Job) -> Job:
        """The job with its files under their full paths, since a command may run in any folder."""

        def renamed(readings: Sequence[Reading]) -> tuple[Reading, ...]:
            return tuple(
                replace(old, source=replace(old.source, name=str(self._path(old.source.name))))
                for old in readings
            )

        return replace(
            job, readings=renamed(job.readings), prior_readings=renamed(job.prior_readings)
        )


def _reading_options(root: Path) -> dict[str, str]:
    """The encoding that the daemon last ran with. Under another, the names would not be its own."""
    latest = Outputs()
    for journal in journals(root):
        with suppress(PairwatchError):  # its event's own update says what is wrong
            latest = max(latest, journal.state().outputs, key=lambda outputs: outputs.time)
    return {key: value for key, value in latest.made_from.options.items() if key == "encoding"}


def _only(groups: Sequence[Group]) -> Group:
    if len(groups) > 1:
        raise InputError(
            f"There are several events here: {listed(group.title for group in groups)}.",
            "Name one, or its folder under out, with --event; or give one of its files.",
        )
    return groups[0]


def needed_next() -> list[str]:
    """What a command can load while it waits for files that were just saved."""
    readers = [entry.module for entry in FORMATS.values() if entry.reads]
    return ["bs4.dammit", "yaml", "importlib.metadata", *readers, "pairwatch.core.standings.table"]
