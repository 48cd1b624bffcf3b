"""One pass over a watched folder: find its events and bring each one up to date."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError
from pairwatch.daemon.inputs.debounce import QUIET_SECONDS, Settling
from pairwatch.daemon.inputs.discovery import Survey
from pairwatch.daemon.inputs.grouping import Group, place_of
from pairwatch.daemon.outputs.outbox import ROUND, folder_name
from pairwatch.daemon.outputs.pages import Pages, draw_page
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.commands import Order
from pairwatch.daemon.runner import Desk
from pairwatch.daemon.state.event_state import Entry, Memory
from pairwatch.daemon.state.file_locks import one_pass_at_a_time
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.stored_pairing import opening_digest

Busy = Callable[[str], AbstractContextManager[object]]

_GONE = "Its files are no longer in the folder. The last standings stay."


class Folder:
    def __init__(
        self, root: Path, options: Mapping[str, str] | None = None, quiet: float = QUIET_SECONDS
    ) -> None:
        """`options` are settings that override those of the folder's files."""
        self.root = root.resolve()
        self.settling = Settling(quiet)
        self._survey = Survey(self.root, options or {}, self.settling)
        self._desks: dict[str, Desk] = {}  # by the name of the event's folder under `out/`
        self._pages = Pages(self.root)
        self._keys: set[str] = set()  # of the events found by the latest look

    def require_root(self) -> None:
        if not self.root.is_dir():
            remedy = "Check the name, and that its drive is connected."
            raise FileAccessError("There is no such folder.", remedy, str(self.root))

    def events(self) -> list[Group]:
        """The folder's events, once no file in it is still being written."""
        groups = self._look()
        while self.settling.holds_up_any():
            time.sleep(self.settling.pause)
            groups = self._look()
        return groups

    def refresh(self, busy: Busy = nullcontext) -> Iterator[EventStatus]:
        """Do a pass, and yield the status of each event that had something to do.

        Each event's work is done within `busy`, which is given its title.
        """
        groups = self._look()
        for group in groups:
            desk = self._known(group.key)
            if group.place not in self._survey.held_up and not (desk and desk.is_current(group)):
                with busy(group.title):
                    status = self._update(group)
                yield status
        owned = {found.name: found.digest for group in groups for found in group.files}
        for desk in list(self._desks.values()):
            memory = self._memory(desk)
            gone = memory.key and memory.key not in self._keys and not desk.closed
            if gone and place_of(memory.key) not in self._survey.held_up:
                yield from self._close(desk, memory, owned)

    def draw_pages(self, is_wanted_elsewhere: Callable[[], bool] = lambda: False) -> None:
        self._pages.draw(list(self._desks.values()), is_wanted_elsewhere)

    def output_name(self, group: Group) -> str:
        """The name of an event's folder under `out/`."""
        desk = self._known(group.key)
        return desk.journal.event if desk else folder_name(group.title, ())

    def offer(self, group: Group) -> Entry | None:
        """The round and draft that an event has put out, after a first pass if it has had none."""
        desk = self._known(group.key)
        if not (desk and self._memory(desk).outputs):
            self._update(group)
            desk = self._known(group.key)
        return self._memory(desk).outputs.get("offer") if desk else None

    def order(self, group: Group, order: Order, options: Mapping[str, str]) -> EventStatus:
        """Carry out an order, under the options that the daemon was last run with."""
        desk = self._known(group.key)
        daemons = self._memory(desk).outputs.get("made_from", {}).get("options", {}) if desk else {}
        configuration = replace(group.configuration, options={**daemons, **options})
        status = self._update(replace(group, configuration=configuration), order)
        draw_page(self._desks[status.folder])
        return status

    def _update(self, group: Group, order: Order | None = None) -> EventStatus:
        with one_pass_at_a_time(self.root):
            self._open_new_journals()
            return (self._known(group.key) or self._new_desk(group)).update(group, order)

    def _look(self) -> list[Group]:
        self.require_root()
        if not self._desks:
            self._open_new_journals()
        memories = (self._memory(desk) for desk in self._desks.values())
        in_order = sorted(memories, key=lambda memory: memory.outputs.get("time", ""))
        groups = self._survey.events({name: one.key for one in in_order for name in one.inputs})
        self._keys = {group.key for group in groups}
        return groups

    def _open_new_journals(self) -> None:
        for journal in journals(self.root):
            if journal.event not in self._desks:
                self._desks[journal.event] = Desk(journal)

    def _memory(self, desk: Desk) -> Memory:
        try:
            return desk.journal.recall()
        except PairwatchError:
            return Memory()  # its own update says what is wrong

    def _known(self, key: str) -> Desk | None:
        return next((desk for desk in self._desks.values() if desk.key == key), None)

    def _new_desk(self, group: Group) -> Desk:
        desk = next((one for one in self._desks.values() if self._was(one, group)), None)
        if desk is None:
            taken = {name for name, one in self._desks.items() if one.is_in_use(self._keys)}
            name = folder_name(group.title, taken)
            desk = self._desks[name] = Desk(Journal(self.root, name))
        desk.key = group.key
        return desk

    def _was(self, desk: Desk, group: Group) -> bool:
        """Say whether a desk's event is this one, since moved, renamed or given another date."""
        memory = self._memory(desk)
        if desk.key in self._keys:
            return False
        if opening := memory.outputs.get("opening"):
            events = [reading.event for reading in group.readings]
            as_far = any(event.last_round >= memory.reached for event in events)
            return as_far and opening in map(opening_digest, events)
        same = (
            one.name in memory.inputs or one.digest in memory.inputs.values() for one in group.files
        )
        return any(memory.standing.values()) and any(same)

    def _close(self, desk: Desk, memory: Memory, owned: Mapping[str, str]) -> Iterator[EventStatus]:
        """Deal with an event that is no longer there. `owned` has the other events' files."""
        status = EventStatus(memory.title, desk.journal.event, _GONE)
        with one_pass_at_a_time(self.root):
            if set(owned.values()).issuperset(memory.inputs.values()):
                # It was never read, or its files have joined another event.
                desk.status, desk.closed = None, not desk.outbox.withdraw("")
                return
            # Nothing now tells whether the host has moved on, so nothing may be imported.
            replaced = memory.inputs.keys() & owned.keys()
            status.problems += desk.outbox.withdraw(ROUND if replaced else f"{ROUND}-")
            desk.report(status)
        desk.closed = not status.problems
        yield status
