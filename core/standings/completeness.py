"""The round that a table of standings has reached, and the results that it lacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.field import next_field
from pairwatch.core.pairing.knockout.state import without_needless_games
from pairwatch.core.pairing.round_robin.event import struck_out
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.round_robin.schedule import Schedule, schedule_of
from pairwatch.core.progress import (
    count_missing,
    latest_result,
    open_games,
    present_by_round,
)
from pairwatch.core.results import Row
from pairwatch.core.wording import counted, listed


class Completeness:
    def __init__(self, event: Tournament, options: Options, in_knockout: bool) -> None:
        self._event, self._options, self._in_knockout = event, options, in_knockout

    @cached_property
    def _schedule(self) -> Schedule | None:
        """The schedule of a round robin, until any knockout has begun."""
        event = self._event
        with suppress(InputError):
            if not self._in_knockout and event.games and why_round_robin(event, self._options):
                return schedule_of(event, self._options)
        return None

    @cached_property
    def reached(self) -> int:
        """The latest round with a result. A game that is played early does not count for it."""
        latest = latest_result(self._event)
        if self._schedule is None:
            return latest
        games = (game for game in self._event.games if not game.is_open)
        due = self._schedule.due or latest
        return max((game.round for game in games if game.round <= due), default=latest)

    @property
    def after_round(self) -> int:
        return self.reached if self._schedule else self._event.last_round

    def count_missing(self) -> int:
        """How many results the round reached still lacks."""
        event, options, number = self._event, self._options, self.reached
        if self._schedule:
            return sum(game.round == number for game in self._schedule.awaited)
        if not self._in_knockout:
            return count_missing(event, number)
        # In a knockout the beaten have no row, and seeds may have none in round 1.
        rowless: set[int] = set()
        with suppress(PairwatchError):
            event = without_needless_games(event, options)
            if number > 1 and not options.top_cut and not open_games(event):
                field = next_field(event.after_round(number - 1), options).entrants
                rowless = set(field) - present_by_round(event)[number]
        return len(rowless) // 2 + sum(game.round == number for game in open_games(event))

    def notes(self, rows: Sequence[Row]) -> Iterator[str]:
        event, left_out = self._event, open_games(self._event)
        if self._schedule:
            left_out = [game for game in self._schedule.awaited if game.round <= self.reached]
            unscored = (game for game in event.games if game.awarded == (0, 0))
            playing = {id_ for game in unscored for id_ in (game.home, game.away)}
            if struck := struck_out(event, self._schedule) & playing:
                names = listed(row.name for row in rows if row.id in struck)
                yield f"Left before half of their games, so that none of them scores: {names}."
        if left_out:
            nouns = ("match", "matches") if event.matches else ("game", "games")
            yield f"The table leaves out {counted(len(left_out), *nouns)} without a result."
