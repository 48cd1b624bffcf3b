"""The folder that the console has open, and the daemon that watches it."""

from collections.abc import Callable, Iterable
from concurrent.futures import wait
from pathlib import Path
from threading import Lock, Thread

from pairwatch.console.store.steps import Store
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.inputs.grouping import Group
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.rounds.commands import Command
from pairwatch.daemon.watcher import Watcher


class NoFolder(InputError):
    def __init__(self) -> None:
        super().__init__("No tournament folder is open.", "Choose one first.")


class NoSuchEvent(InputError):
    def __init__(self) -> None:
        super().__init__("That event is not in the open folder.", "Choose one from the list.")


class Stale(InputError):
    """A form was sent from a page that no longer shows how things stand."""


class _Daemon:
    """A daemon in a thread of its own."""

    def __init__(self, root: Path, show: Callable[[EventStatus], None]) -> None:
        self.folder = Folder(root)
        self.folder.require_root()
        self.store = Store(root)
        self.folder_status: EventStatus | None = None
        self._show = show
        self._watcher = Watcher(self.folder, self.show)
        self._ended: PairwatchError = NoFolder()
        self._thread = Thread(target=self._run, name="daemon", daemon=True)
        self._thread.start()

    def show(self, status: EventStatus) -> None:
        self.folder_status = None if status.folder else status
        self._show(status)

    def call(self, work: Callable[[], object]) -> None:
        done = self._watcher.call(work)
        while not wait([done], timeout=0.1).done:
            if not self._thread.is_alive() and not done.done():
                raise self._ended
        done.result()

    def stop(self) -> None:
        self._watcher.stop()
        self._thread.join()

    def _run(self) -> None:
        try:
            self._watcher.run()
        except PairwatchError as problem:
            self._ended = problem


class Session:
    """Any thread may use it. An event is named by its folder under `out/`."""

    def __init__(self, show: Callable[[EventStatus], None] = lambda status: None) -> None:
        self._show = show
        self._daemon: _Daemon | None = None
        self._switching = Lock()
        self._updates = 0

    @property
    def root(self) -> Path | None:
        return daemon.folder.root if (daemon := self._daemon) else None

    @property
    def folder(self) -> Folder:
        """The watched folder. Outside `change`, only its `root` may be used."""
        return self._running().folder

    @property
    def store(self) -> Store:
        return self._running().store

    @property
    def events(self) -> list[EventStatus]:
        statuses = daemon.folder.statuses if (daemon := self._daemon) else []
        return sorted(statuses, key=lambda status: status.folder)

    @property
    def folder_status(self) -> EventStatus | None:
        """What is wrong with the folder as a whole, such as that none of its files is of use."""
        return daemon.folder_status if (daemon := self._daemon) else None

    @property
    def version(self) -> str:
        """A value that changes whenever a page may have something new to show."""
        return f"{self._updates}-{len(self.events)}"

    def event(self, name: str) -> EventStatus:
        for status in self.folder.statuses:
            if status.folder == name:
                return status
        raise NoSuchEvent

    def open(self, root: Path) -> None:
        """Watch another folder, and return when its events are up to date.

        If it cannot be watched, this raises, and the earlier folder stays open.
        """
        with self._switching:
            if root.resolve() == self.root:
                return
            daemon = _Daemon(root, self._note)
            try:
                daemon.call(lambda: None)
            except BaseException:
                daemon.stop()
                raise
            self._replace(daemon)

    def close(self) -> None:
        with self._switching:
            self._replace(None)

    def change(self, work: Callable[[], Iterable[Path] | None]) -> None:
        """Do `work` in the daemon's thread, and return when the events have followed it.

        `work` returns the files that it has saved or removed, which are then read with no wait.
        It runs alone and sees current statuses, so it is the place to refuse a stale form.
        Whatever it raises is raised here.
        """
        daemon = self._running()

        def work_and_mark() -> None:
            for path in work() or ():
                daemon.folder.debouncer.mark_complete(daemon.folder.root / path)
            self._updates += 1

        daemon.call(work_and_mark)

    def group(self, name: str) -> Group:
        """An event's files and settings. Only for work that is given to `change`."""
        folder = self.folder
        for group in folder.events():
            if (runner := folder.runner_of(group)) and runner.journal.event == name:
                return group
        raise NoSuchEvent

    def carry_out(self, name: str, command: Command) -> None:
        """Publish, repair, redo or undo. Only for work that is given to `change`."""
        self._running().show(self.folder.carry_out(self.group(name), command, {}))

    def _running(self) -> _Daemon:
        if daemon := self._daemon:
            return daemon
        raise NoFolder

    def _replace(self, daemon: _Daemon | None) -> None:
        if self._daemon:
            self._daemon.stop()  # first, so that a change under way ends in the folder it began in
        self._daemon = daemon
        self._updates += 1

    def _note(self, status: EventStatus) -> None:
        self._updates += 1
        self._show(status)
