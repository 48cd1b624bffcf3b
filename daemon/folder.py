"""One pass over a watched folder: find its events and bring each one up to date."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError
from pairwatch.daemon.inputs import renames
from pairwatch.daemon.inputs.debounce import QUIET_SECONDS, Debouncer
from pairwatch.daemon.inputs.discovery import EventFinder
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.inputs.scan import InputFile
from pairwatch.daemon.inputs.succession import Evidence, evidence
from pairwatch.daemon.outputs.outbox import IMPORT_PREFIX, ROUND_PREFIX, folder_name
from pairwatch.daemon.outputs.pages import Pages, draw_page
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.outputs.unused import FolderStatus
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.runner import EventRunner
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.file_locks import one_pass_at_a_time
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.records import Identity, Offer, Recovery, Rewind
from pairwatch.job.settings.renames import read_names

Busy = Callable[[str], AbstractContextManager[object]]

_GONE = "Its files are no longer in the folder. The last standings stay."


class Folder:
    def __init__(
        self, root: Path, options: Mapping[str, str] | None = None, quiet: float = QUIET_SECONDS
    ) -> None:
        """`options` are settings that override those of the folder's files."""
        self.root = root.resolve()
        self.debouncer = Debouncer(quiet)
        self._finder = EventFinder(self.root, options or {}, self.debouncer)
        self._runners: dict[str, EventRunner] = {}  # by the name of the event's folder under `out/`
        self._pages = Pages(self.root)
        self._status = FolderStatus(self.root)
        self._groups: dict[str, Group] = {}  # by key, as the latest scan found them

    @property
    def unused(self) -> list[InputFile]:
        """The files of the folders in which the latest scan found no event."""
        return self._finder.unused

    @property
    def statuses(self) -> list[EventStatus]:
        """Each event's latest status. Any thread may ask."""
        return [status for runner in list(self._runners.values()) if (status := runner.status)]

    def is_page_due(self, name: str) -> bool:
        """Say whether an event's page has yet to follow its status. Any thread may ask."""
        return bool((runner := self._runners.get(name)) and runner.page_due)

    def require_root(self) -> None:
        if not self.root.is_dir():
            remedy = "Check the name, and that its drive is connected."
            raise FileAccessError("There is no such folder.", remedy, str(self.root))

    def events(self) -> list[Group]:
        """The folder's events, once no file in it is still being written."""
        groups = self._scan()
        while self.debouncer.any_unsettled():
            self.debouncer.wait()
            groups = self._scan()
        return groups

    def refresh(self, busy: Busy = nullcontext) -> Iterator[EventStatus]:
        """Do a pass, and yield the status of each event that had something to do.

        Each event's work is done within `busy`, which is given its title.
        """
        groups = self._scan()
        for group in groups:
            runner = self._runner(group.key)
            if group.place not in self._finder.unsettled and not (
                runner and runner.is_current(group)
            ):
                with busy(group.title):
                    status = self._update(group)
                yield status
        owned = {file.name: file.digest for group in groups for file in group.files}
        if self._finder.unsettled:
            return  # an event that seems gone may be arriving under another name
        for runner in list(self._runners.values()):
            state = self._state(runner)
            if state.key and state.key not in self._groups and not runner.closed:
                yield from self._close(runner, state, owned)
        if nothing_usable := self._status.update(self.unused, bool(groups)):
            yield nothing_usable

    def draw_pages(self, has_urgent_work: Callable[[], bool] = lambda: False) -> None:
        self._pages.draw(list(self._runners.values()), has_urgent_work)

    def runner_of(self, group: Group) -> EventRunner | None:
        """The runner with the event's key, or else the one that it had under an earlier key."""
        keyed = self._runner(group.key)
        # A journal that holds only its key may date from halfway through a renaming.
        if keyed and self._state(keyed).count != 1:
            return keyed
        orphans = [other for other in self._runners.values() if other.key not in self._groups]
        rivals = [other for other in self._groups.values() if not self._runner(other.key)]
        best, most = keyed, Evidence.NONE
        for orphan in orphans:
            own = self._evidence(orphan, group)
            if own > most and all(self._evidence(orphan, rival) <= own for rival in rivals):
                best, most = orphan, own
        return best

    def offer(self, group: Group) -> Offer | None:
        """The round and draft that an event has put out, after a first pass if it has had none."""
        runner = self._runner(group.key)
        if not (runner and self._state(runner).inputs):
            self._update(group)
            runner = self._runner(group.key)
        return self._state(runner).outputs.offer if runner else None

    def run_command(
        self, group: Group, command: Command, options: Mapping[str, str]
    ) -> EventStatus:
        """Carry out a command, and draw the event's page."""
        status = self.carry_out(group, command, options)
        draw_page(self._runners[status.folder])
        return status

    def carry_out(self, group: Group, command: Command, options: Mapping[str, str]) -> EventStatus:
        """Carry out a command, under the options that the daemon was last run with."""
        runner = self._runner(group.key)
        daemons = self._state(runner).outputs.made_from.options if runner else {}
        configuration = replace(group.configuration, options={**daemons, **options})
        return self._update(replace(group, configuration=configuration), command)

    def accept_fewer_rounds(self, group: Group) -> None:
        """Go on without results that were taken away on purpose. The next round keeps its lock."""
        last = group.job().full_event.last_round
        with one_pass_at_a_time(self.root):
            if (runner := self.runner_of(group)) and runner.journal.state().reached > last:
                runner.journal.append(Rewind(last + 1))

    def take_back_restart(self, group: Group, count: int) -> None:
        """Undo a redo that accepted lost rounds. `count` is how many records came before it."""
        with one_pass_at_a_time(self.root):
            runner = self._claim_runner(group)
            then, now = runner.journal.state_at(count), runner.journal.state()
            gone = (locks for number, locks in then.locks.items() if not now.locked(number))
            records = (*chain.from_iterable(gone), then.outputs)
            runner.outbox.withdraw(ROUND_PREFIX)
            runner.journal.append(Recovery(now.count, None, records, then.results, then.lost))
            runner.status = None

    def _update(self, group: Group, command: Command | None = None) -> EventStatus:
        with one_pass_at_a_time(self.root):
            self._open_new_journals()
            runner = self._claim_runner(group)
            with suppress(FileAccessError):  # the event's own update reports a full disk
                renames.remember(self.root, runner.journal.event, group)
            if not group.readings:  # a broken file's name is no title for the public page
                group = replace(group, title=self._state(runner).title or group.title)
            return runner.update(group, command)

    def _scan(self) -> list[Group]:
        self.require_root()
        if not self._runners:
            self._open_new_journals()
        states = (self._state(runner) for runner in self._runners.values())
        in_order = sorted(states, key=lambda state: state.outputs.time)
        # A file is known by its content too, for when it has been moved.
        owners = {
            known: state.key
            for state in in_order
            for file in state.inputs.items()
            for known in file
        }
        groups = self._finder.events(owners, {state.key: state.title for state in in_order})
        self._groups = {group.key: group for group in groups}
        if names := read_names(self.root):
            for group in groups:
                if (runner := self.runner_of(group)) and runner.journal.event in names:
                    renames.follow(group, names[runner.journal.event])
        renames.find_unclaimed(groups, names)
        return groups

    def _open_new_journals(self) -> None:
        for journal in journals(self.root):
            if journal.event not in self._runners:
                self._runners[journal.event] = EventRunner(journal)

    def _state(self, runner: EventRunner) -> EventState:
        try:
            return runner.journal.state()
        except PairwatchError:
            return EventState()  # its own update says what is wrong

    def _runner(self, key: str) -> EventRunner | None:
        return next((runner for runner in self._runners.values() if runner.key == key), None)

    def _claim_runner(self, group: Group) -> EventRunner:
        runner = self.runner_of(group)
        if runner is None:
            taken = {
                name for name, other in self._runners.items() if other.is_in_use(set(self._groups))
            }
            name = folder_name(group.title, taken)
            runner = self._runners[name] = EventRunner(Journal(self.root, name))
        elif (unused := self._runner(group.key)) and unused is not runner:
            with suppress(PairwatchError):  # the event's own update reports a full disk
                unused.journal.append(Identity("", ""))
            unused.key, unused.status, unused.page_due = "", None, False
            unused.outbox.withdraw("")
        runner.key = group.key
        return runner

    def _evidence(self, runner: EventRunner, group: Group) -> Evidence:
        return evidence(self._state(runner), group, runner.journal)

    def _close(
        self, runner: EventRunner, state: EventState, owned: Mapping[str, str]
    ) -> Iterator[EventStatus]:
        """Deal with an event that is no longer there. `owned` has the other events' files."""
        status = EventStatus(state.title, runner.journal.event, headline=_GONE)
        with one_pass_at_a_time(self.root):
            if set(owned.values()).issuperset(state.inputs.values()):
                # It was never read, or its files have joined another event.
                runner.status, runner.closed = None, not runner.outbox.withdraw("")
                return
            # Nothing now tells whether the host has moved on, so nothing may be imported.
            replaced = state.inputs.keys() & owned.keys()
            status.problems += runner.outbox.withdraw(ROUND_PREFIX if replaced else IMPORT_PREFIX)
            runner.report(status)
        runner.closed = not status.problems
        yield status
