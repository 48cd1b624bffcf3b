"""Keep the wall pages current, in the time that pairings and standings leave over."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from pairwatch.core.errors import FileAccessError, PairwatchError, only_named_errors
from pairwatch.daemon.inputs.scan import OUTPUT_FOLDER
from pairwatch.daemon.outputs.outbox import PAGE
from pairwatch.daemon.runner import Desk
from pairwatch.job.files import write_atomically


class _GiveWay(BaseException):
    """Abandons a page. It is no `Exception`, so that nothing on the way takes it for a fault."""


class Pages:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._index = root / OUTPUT_FOLDER / PAGE
        self._listed: list[Desk] = []

    def draw(self, desks: Sequence[Desk], is_wanted_elsewhere: Callable[[], bool]) -> None:
        """Draw the pages that are due, but stop as soon as there is more urgent work."""

        def checkpoint() -> None:
            if is_wanted_elsewhere():
                raise _GiveWay

        shown = [desk for desk in desks if desk.status]
        with suppress(_GiveWay):
            for desk in sorted(shown, key=lambda desk: -desk.saved):
                if desk.page_due:
                    checkpoint()
                    self._listed = []
                    draw_page(desk, checkpoint)
            if shown != self._listed or (shown and not self._index.exists()):
                self._draw_index(shown)

    def _draw_index(self, desks: list[Desk]) -> None:
        from pairwatch.daemon.outputs.wall import index_page

        with suppress(FileAccessError):  # the events' own statuses name the cause
            page = index_page([desk.status for desk in desks if desk.status])
            write_atomically(self._index, page, self._root)
            self._listed = desks


def draw_page(desk: Desk, checkpoint: Callable[[], None] = lambda: None) -> None:
    from pairwatch.daemon.outputs.wall import event_page

    if status := desk.status:
        try:
            with only_named_errors():
                desk.outbox.put(PAGE, event_page(status, checkpoint))
        except PairwatchError as problem:
            status.notes.append(f"The page is out of date. {problem}")
            desk.report(status)
            desk.page_due = isinstance(problem, FileAccessError)
        else:
            desk.page_due = False
