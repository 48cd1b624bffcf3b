"""Draw the wall pages whenever no pairings or standings are waiting to be made."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors
from pairwatch.daemon.inputs.keys import is_unread
from pairwatch.daemon.outputs.outbox import PAGE
from pairwatch.daemon.runner import EventRunner
from pairwatch.job.files import OUTPUT_FOLDER, write_atomically


class _Interrupted(BaseException):
    """Abandons a page. It is no `Exception`, so that nothing on the way takes it for a fault."""


class Pages:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._index = root / OUTPUT_FOLDER / PAGE
        self._listed: list[EventRunner] = []

    def draw(self, runners: Sequence[EventRunner], has_urgent_work: Callable[[], bool]) -> None:
        """Draw the pages that are due, but stop as soon as there is more urgent work."""

        def checkpoint() -> None:
            if has_urgent_work():
                raise _Interrupted

        # What cannot be read has no title but its file's name, which is not for the public.
        shown = [runner for runner in runners if runner.status and not is_unread(runner.key)]
        with suppress(_Interrupted):
            for runner in sorted(shown, key=lambda runner: -runner.saved):
                if runner.page_due:
                    checkpoint()
                    self._listed = []
                    draw_page(runner, checkpoint)
            if shown != self._listed or (shown and not self._index.exists()):
                self._draw_index(shown)

    def _draw_index(self, runners: list[EventRunner]) -> None:
        from pairwatch.daemon.outputs.wall import index_page

        statuses = (runner.status for runner in runners)
        with suppress(FileAccessError):  # the events' own statuses name the cause
            page = index_page([status for status in statuses if status and not status.is_backup])
            write_atomically(self._index, page, self._root)
            self._listed = runners


def draw_page(runner: EventRunner, checkpoint: Callable[[], None] = lambda: None) -> None:
    from pairwatch.daemon.outputs.wall import event_page

    if status := runner.status:
        try:
            with only_named_errors():
                runner.outbox.put(PAGE, event_page(status, checkpoint))
        except PairwatchError as problem:
            status.notes.append(f"The page is out of date. {problem}")
            runner.report(status)
            runner.page_due = isinstance(problem, FileAccessError)
        else:
            runner.page_due = False
