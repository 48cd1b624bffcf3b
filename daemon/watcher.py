"""Make a pass over the folder whenever something in it changes, and on a timer as well."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext, suppress
from os import fsdecode
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event

from watchdog.events import FileSystemEvent, FileSystemEventHandler

from pairwatch.core.errors import PairwatchError, only_named_errors
from pairwatch.daemon.folder import Busy, Folder
from pairwatch.daemon.inputs.candidates import is_ignored
from pairwatch.daemon.inputs.debounce import QUIET_SECONDS, Writer
from pairwatch.daemon.outputs.status import EventStatus
from pairwatch.daemon.state.file_locks import AlreadyWatched, only_daemon
from pairwatch.job.files import is_on_network, stat_of

RESCAN_SECONDS = 2.0
POLL_SECONDS = 0.5
_ANSWER_SECONDS = 0.2  # left to a caller for its answer, before pages are drawn


class Watcher(FileSystemEventHandler):
    def __init__(
        self,
        folder: Folder,
        show: Callable[[EventStatus], None],
        poll: bool = False,
        busy: Busy = nullcontext,
    ) -> None:
        self._folder = folder
        self._show, self._busy = show, busy
        self._poll = poll or is_on_network(folder.root)
        self._changed: SimpleQueue[tuple[Path, Writer] | None] = SimpleQueue()
        self._open: set[str | bytes] = set()
        self._writing: set[str | bytes] = set()  # changed while open, and not yet closed
        self._stopping = False
        self._calls: SimpleQueue[tuple[Callable[[], object], Future[None]]] = SimpleQueue()
        self._called = Event()

    def run(self) -> None:
        """Keep the outputs current until `stop` is called. Raises if another daemon does so."""
        while not self._stopping:
            try:
                self._folder.require_root()
                with only_daemon(self._folder.root) as lock, self._listening():
                    self._watch(lock)
            except AlreadyWatched:
                raise
            except PairwatchError as problem:
                name, headline = self._folder.root.name, "Waiting to go on."
                self._show(EventStatus(name, "", headline=headline, problems=[problem]))
                self.refuse_calls(problem)
                self._folder.debouncer.begin_pass()
                self._wait()

    def stop(self) -> None:
        """Finish the event in hand, then return from `run`. Safe in a signal handler."""
        self._stopping = True
        self._changed.put(None)

    def call(self, work: Callable[[], object]) -> Future[None]:
        """Have the daemon's thread do some work, with every event up to date before and after."""
        done: Future[None] = Future()
        self._calls.put((work, done))
        self._called.set()
        self._changed.put(None)
        return done

    def refuse_calls(self, problem: PairwatchError) -> None:
        self._called.clear()
        while not self._calls.empty():
            self._calls.get()[1].set_exception(problem)

    def on_any_event(self, event: FileSystemEvent) -> None:
        self._track_writer(event)
        moved = event.event_type in ("created", "moved", "deleted")
        if event.event_type in ("opened", "closed_no_write") or (event.is_directory and not moved):
            return
        root = self._folder.root
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(fsdecode(name))
            if path.is_relative_to(root) and not is_ignored(path.relative_to(root)):
                self._changed.put((path, self._writer(event, name)))

    def _track_writer(self, event: FileSystemEvent) -> None:
        """Keep track of which files are being written. Only Linux reports opening and closing.

        A writer is done only when it closes the file: not when it changes the file's mode or name,
        nor when a reader such as a virus scanner closes it.
        """
        kind, name = event.event_type, event.src_path
        if kind == "opened":
            self._open.add(name)
        elif kind == "modified" and name in self._open:
            self._writing.add(name)
        elif kind == "closed_no_write":
            self._open.discard(name)
        elif kind in ("closed", "moved", "deleted"):
            for names in (self._open, self._writing):
                names.discard(event.dest_path)
                if kind == "moved" and name in names:
                    names.add(event.dest_path)
                names.discard(name)

    def _writer(self, event: FileSystemEvent, name: str | bytes) -> Writer:
        if name in self._writing:
            return Writer.OPEN
        return Writer.DONE if event.event_type in ("closed", "moved") else Writer.UNKNOWN

    @contextmanager
    def _listening(self) -> Iterator[None]:
        from watchdog.observers import Observer  # slow to load, and only a daemon needs it

        observer = Observer()
        try:
            if not self._poll:
                observer.schedule(self, str(self._folder.root), recursive=True)
                observer.start()
        except OSError:
            self._poll = True  # the system has no more watches to give, or none for this drive
        try:
            yield
        finally:
            if observer.is_alive():
                observer.stop()
                observer.join()

    def _watch(self, lock: Path) -> None:
        """Go on until the lock's file is gone or is another, as when the folder was replaced."""
        held = _inode(lock)
        while not self._stopping and _inode(lock) == held:
            with only_named_errors():
                self._pass()
            self._wait()

    def _answer_calls(self) -> None:
        while self._called.is_set():
            self._called.clear()
            while not self._calls.empty():
                work, done = self._calls.get()
                try:
                    self._catch_up()
                    work()
                    self._catch_up()
                except Exception as failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
            self._called.wait(_ANSWER_SECONDS)

    def _catch_up(self) -> None:
        self._folder.events()
        for status in self._folder.refresh(self._busy):
            self._show(status)

    def _pass(self) -> None:
        self._answer_calls()
        for status in self._folder.refresh(self._busy):
            self._show(status)
            if not self._changed.empty():
                return  # a fresh save comes before older work
        self._folder.draw_pages(self._has_urgent_work)

    def _has_urgent_work(self) -> bool:
        return self._stopping or not self._changed.empty() or self._folder.debouncer.any_unsettled()

    def _wait(self) -> None:
        debouncer = self._folder.debouncer
        timeout = POLL_SECONDS if self._poll else RESCAN_SECONDS
        if debouncer.is_waiting() or not self._changed.empty():
            # A file that never stops changing is looked at less eagerly than a fresh save.
            self._called.wait(debouncer.pause if debouncer.any_unsettled() else QUIET_SECONDS)
            timeout = 0
        with suppress(Empty):
            while change := self._changed.get(timeout=timeout):
                debouncer.touch(*change)
                timeout = 0


def _inode(path: Path) -> tuple[int, int] | None:
    return (status.st_dev, status.st_ino) if (status := stat_of(path)) else None
