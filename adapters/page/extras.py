"""The optional parts of a page, which are left out if they fail or the event is too large."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from typing import TypeVar

from pairwatch.core.errors import PairwatchError, only_named_errors
from pairwatch.core.model import Tournament

Part = TypeVar("Part")
Checkpoint = Callable[[], None]  # called between steps; it may raise, to abandon the page

_SECONDS_BETWEEN_CHECKPOINTS = 0.02

# The most entrants times rounds for which each part is made. They bound the time and the size.
SUMS = "the sums behind each rank"
NEIGHBOURS = "what parts each entrant from the next"
HISTORY = "rank by round"
CROSSTABLE = "the crosstable"
COMPARISON = "the map of rankings"
STRENGTH = "strength with intervals"
REASONS = "the reasons for the boards"
BRACKET = "the bracket"
GAMES = "each entrant's games"
_MOST_CELLS = {
    SUMS: 72_000,  # counted once for each number in a round's terms
    NEIGHBOURS: 120_000,
    HISTORY: 25_000,
    CROSSTABLE: 25_000,
    COMPARISON: 25_000,
    STRENGTH: 25_000,
    REASONS: 25_000,
    BRACKET: 25_000,
    GAMES: 120_000,
}


class Extras:
    """Makes the optional parts, and keeps a sentence on each that is missing."""

    def __init__(self, event: Tournament, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._cells = len(event.entrants) * max(event.last_round, 1)
        self._too_large: list[str] = []
        self._failures: list[str] = []

    def fits(self, what: str, times: int = 1) -> bool:
        fits = self._cells * times <= _MOST_CELLS.get(what, inf)
        if not fits:
            self._too_large.append(what)
        return fits

    def attempt(self, what: str, make: Callable[[], Part]) -> Part | None:
        self.checkpoint()
        try:
            with only_named_errors():
                return make() if self.fits(what) else None
        except PairwatchError:
            self._failures.append(f"The page lacks {what}, which could not be worked out.")
            return None

    def attempt_in_thread(self, what: str, make: Callable[[], Part]) -> Part | None:
        """For one long numerical step: it runs in a thread, so that the checkpoints go on."""

        def awaited() -> Part:
            pool = ThreadPoolExecutor(1)
            work = pool.submit(make)
            pool.shutdown(wait=False)
            while not wait([work], _SECONDS_BETWEEN_CHECKPOINTS).done:
                self.checkpoint()
            return work.result()

        return self.attempt(what, awaited)

    @property
    def missing(self) -> list[str]:
        large = ", ".join(dict.fromkeys(self._too_large))
        left_out = [f"Left out to keep so large a page quick: {large}."] if large else []
        return [*dict.fromkeys(self._failures), *left_out]
