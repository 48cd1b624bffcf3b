"""A round robin's schedule as rows, which the text and the page both show."""

from collections.abc import Sequence
from typing import NamedTuple

from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.results import Pairing
from pairwatch.core.wording import score_text


class ScheduleRow(NamedTuple):
    home: Entrant
    away: Entrant | None  # none for a bye
    result: str = ""

    @property
    def group(self) -> str:
        return self.home.group


def schedule_rows(event: Tournament, rounds: Sequence[Pairing]) -> dict[int, list[ScheduleRow]]:
    results = {
        (game.round, game.home): score_text(game) + ("" if game.played else " forfeit")
        for game in event.games
        if not game.is_open
    }
    who = event.by_id
    return {
        pairing.round: [
            *(
                ScheduleRow(who[b.home], who[b.away], results.get((pairing.round, b.home), ""))
                for b in pairing.boards
            ),
            *(ScheduleRow(who[id_], None) for id_ in pairing.byes),
        ]
        for pairing in rounds
    }
