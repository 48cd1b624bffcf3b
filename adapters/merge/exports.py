"""Choose between two exports of one event, and count the results that the choice loses."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.core.errors import Notice
from pairwatch.core.identity import match_entrants
from pairwatch.core.model import Game, Tournament
from pairwatch.core.wording import counted


def without_old_exports(readings: Sequence[Reading]) -> tuple[list[Reading], list[Notice]]:
    """The readings with only one export: that with most rounds, or else the newest."""
    best: dict[bool, Reading] = {}  # an export of games alone does not replace one of entrants
    for reading in readings:
        rival = best.get(is_entry_list(reading), reading)
        if reading.whole and reading.event.last_round >= rival.event.last_round:
            best[is_entry_list(reading)] = reading
    current, notices = [], []
    for reading in readings:
        winner = best[is_entry_list(reading)] if reading.whole else reading
        if winner is reading:
            current.append(reading)
            continue
        if reading.published and reading.numbered and not winner.numbered:
            # An outdated crosstable still has the start numbers.
            start_list = replace(reading.event, games=(), byes=())
            current.append(replace(reading, event=start_list, whole=False, notices=()))
        if lost := count_lost_results(reading.event, winner.event):
            longer = winner.event.last_round > reading.event.last_round
            why = "has more rounds" if longer else "is newer"
            notices.append(
                Notice(
                    f"{winner.source.name} is used instead, as it {why}. "
                    f"It lacks or changes {counted(lost, 'result')} of this file.",
                    "If this file is the right one, remove the other.",
                    reading.source.name,
                )
            )
    return current, notices


def count_lost_results(old: Tournament, new: Tournament) -> int:
    """Count the results that an export has and its successor has not, whatever the numbering."""
    ids = match_entrants(old.entrants, new.entrants).ids

    def result(game: Game, home: int | None, away: int | None) -> object:
        scores = frozenset({(home, game.home_points), (away, game.away_points)})
        return game.round, game.status, scores

    kept = {result(game, game.home, game.away) for game in new.games}
    decided = (game for game in old.games if not game.is_open)
    return sum(result(game, ids.get(game.home), ids.get(game.away)) not in kept for game in decided)
