"""One pass over a watched folder: find its events and bring each one up to date."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError
from pairwatch.daemon.inputs.debounce import QUIET_SECONDS, Debouncer
from pairwatch.daemon.inputs.discovery import EventFinder
from pairwatch.daemon.inputs.grouping import Group, place_of
from pairwatch.daemon.outputs.outbox import ROUND_PREFIX, folder_name
from pairwatch.daemon.outputs.pages import Pages, draw_page
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.runner import EventRunner
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.file_locks import one_pass_at_a_time
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.records import Offer
from pairwatch.daemon.state.stored_pairing import opening_digest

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
        self._keys: set[str] = set()  # of the events found by the latest scan

    def require_root(self) -> None:
        if not self.root.is_dir():
            remedy = "Check the name, and that its drive is connected."
            raise FileAccessError("There is no such folder.", remedy, str(self.root))

    def events(self) -> list[Group]:
        """The folder's events, once no file in it is still being written."""
        groups = self._scan()
        while self.debouncer.any_unsettled():
            time.sleep(self.debouncer.pause)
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
        for runner in list(self._runners.values()):
            state = self._state(runner)
            gone = state.key and state.key not in self._keys and not runner.closed
            if gone and place_of(state.key) not in self._finder.unsettled:
                yield from self._close(runner, state, owned)

    def draw_pages(self, has_urgent_work: Callable[[], bool] = lambda: False) -> None:
        self._pages.draw(list(self._runners.values()), has_urgent_work)

    def runner_of(self, group: Group) -> EventRunner | None:
        """The runner with the event's key, or else the one that it had under an earlier key."""
        earlier = (other for other in self._runners.values() if self._is_same_event(other, group))
        return self._runner(group.key) or next(earlier, None)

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
        """Carry out a command, under the options that the daemon was last run with."""
        runner = self._runner(group.key)
        daemons = self._state(runner).outputs.made_from.options if runner else {}
        configuration = replace(group.configuration, options={**daemons, **options})
        status = self._update(replace(group, configuration=configuration), command)
        draw_page(self._runners[status.folder])
        return status

    def _update(self, group: Group, command: Command | None = None) -> EventStatus:
        with one_pass_at_a_time(self.root):
            self._open_new_journals()
            return self._claim_runner(group).update(group, command)

    def _scan(self) -> list[Group]:
        self.require_root()
        if not self._runners:
            self._open_new_journals()
        states = (self._state(runner) for runner in self._runners.values())
        in_order = sorted(states, key=lambda state: state.outputs.time)
        groups = self._finder.events(
            {name: state.key for state in in_order for name in state.inputs}
        )
        self._keys = {group.key for group in groups}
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
            taken = {name for name, other in self._runners.items() if other.is_in_use(self._keys)}
            name = folder_name(group.title, taken)
            runner = self._runners[name] = EventRunner(Journal(self.root, name))
        runner.key = group.key
        return runner

    def _is_same_event(self, runner: EventRunner, group: Group) -> bool:
        """Say whether a runner's event is this one, since moved, renamed or given another date."""
        state = self._state(runner)
        if runner.key in self._keys:
            return False
        if opening := state.outputs.opening:
            events = [reading.event for reading in group.readings]
            as_far = any(event.last_round >= state.reached for event in events)
            return as_far and opening in map(opening_digest, events)
        same = (
            file.name in state.inputs or file.digest in state.inputs.values()
            for file in group.files
        )
        return any(state.locks.values()) and any(same)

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
            status.problems += runner.outbox.withdraw(
                ROUND_PREFIX if replaced else f"{ROUND_PREFIX}-"
            )
            runner.report(status)
        runner.closed = not status.problems
        yield status
