"""Make a pass over the folder whenever something in it changes, and on a timer as well."""

import time
from collections.abc import Callable
from contextlib import suppress
from os import fsdecode
from pathlib import Path
from queue import Empty, SimpleQueue

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from pairwatch.core.errors import PairwatchError
from pairwatch.daemon.folder import Folder
from pairwatch.daemon.scan import is_ignored
from pairwatch.daemon.status import Status

RESCAN_SECONDS = 2.0
POLL_SECONDS = 0.5


class Watcher(FileSystemEventHandler):
    def __init__(self, folder: Folder, show: Callable[[Status], None], poll: bool = False) -> None:
        self._folder = folder
        self._show = show
        self._poll = poll
        self._changed: SimpleQueue[tuple[Path, bool] | None] = SimpleQueue()
        self._open: set[str | bytes] = set()
        self._stopping = False

    def run(self) -> None:
        """Keep the outputs current until `stop` is called."""
        observer = Observer()
        if not self._poll:
            observer.schedule(self, str(self._folder.root), recursive=True)
        observer.start()
        try:
            while not self._stopping:
                self._pass()
                self._wait()
        finally:
            observer.stop()
            observer.join()

    def stop(self) -> None:
        """Finish the pass in hand, then return from `run`. Safe in a signal handler."""
        self._stopping = True
        self._changed.put(None)

    def on_any_event(self, event: FileSystemEvent) -> None:
        # Only Linux reports opening and closing. Elsewhere a file is complete once it is quiet.
        if event.event_type == "opened":
            self._open.add(event.src_path)
            return
        if event.event_type != "modified":
            self._open.discard(event.src_path)
        if event.event_type == "closed_no_write" or (event.is_directory and not _moves(event)):
            return
        root = self._folder.root
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(fsdecode(name))
            if path.is_relative_to(root) and not is_ignored(path.relative_to(root)):
                self._changed.put((path, name in self._open))

    def _pass(self) -> None:
        try:
            for status in self._folder.refresh():
                self._show(status)
        except PairwatchError as problem:
            self._show(Status(self._folder.root.name, "", "Waiting for the folder.", [problem]))

    def _wait(self) -> None:
        settling = self._folder.settling
        patience = POLL_SECONDS if self._poll else RESCAN_SECONDS
        if settling.holds_up_any():
            time.sleep(settling.pause)
            patience = 0
        with suppress(Empty):
            while change := self._changed.get(timeout=patience):
                settling.touch(*change)
                patience = 0


def _moves(event: FileSystemEvent) -> bool:
    return event.event_type in ("created", "moved", "deleted")
