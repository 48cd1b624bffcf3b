"""Collect a file's mistakes, so that one error reports them all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from pairwatch.core.errors import InputError, Notice, Question

T = TypeVar("T")
R = TypeVar("R")

MOST_SHOWN = 20


class _TooMany(Exception):
    """The list is full, so the rest of the file need not be read."""


class Mistakes:
    """`with mistakes:` notes an `InputError` from its block, and goes on after the block."""

    def __init__(self) -> None:
        self._errors: list[InputError] = []
        self._notices: dict[Notice, None] = {}

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, InputError):
            self.add(error)
        return isinstance(error, InputError)

    def __bool__(self) -> bool:
        return bool(self._errors)

    def add(self, error: InputError) -> None:
        self._errors.append(error)
        if not isinstance(error, Question):
            self._notices |= dict.fromkeys(error.notices)
        if len(self._notices) > MOST_SHOWN:
            raise _TooMany

    def error(self) -> InputError:
        """One error with every mistake, in the order of the lines. A question waits for them."""
        if not self._notices:
            return self._errors[0]
        files = list(dict.fromkeys(notice.file for notice in self._notices))
        found = [notice for notice in self._notices if notice.message != _MORE]
        found.sort(key=lambda notice: (files.index(notice.file), notice.line or 0))
        if len(self._notices) > MOST_SHOWN:
            remedy = "Correct these first."
            found[MOST_SHOWN:] = [Notice(_MORE, remedy, found[-1].file)]
        first = next(error for error in self._errors if found[0] in error.notices)
        first.notice, first.notices = found[0], tuple(found)
        return first


_MORE = f"There are more than {MOST_SHOWN} mistakes."


@contextmanager
def collecting() -> Iterator[Mistakes]:
    """Raise, at the end of the block, one error with all the mistakes noted in it."""
    mistakes = Mistakes()
    try:
        with mistakes:
            yield mistakes
    except _TooMany:
        pass
    if mistakes:
        raise mistakes.error() from None


def read_all(read: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Apply `read` to every item, and report the mistakes of all of them together."""
    results = []
    with collecting() as mistakes:
        for item in items:
            with mistakes:
                results.append(read(item))
    return results
