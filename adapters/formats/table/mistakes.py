"""Note a bad cell with its file and line, and read on."""

from collections.abc import Iterator
from contextlib import contextmanager

from pairwatch.adapters.common.cells import BadCell
from pairwatch.adapters.source import Source
from pairwatch.core.mistakes import Mistakes


@contextmanager
def noted(mistakes: Mistakes, source: Source, line: int) -> Iterator[None]:
    try:
        yield
    except BadCell as bad:
        mistakes.add(source.error(bad.message, bad.remedy, line))
