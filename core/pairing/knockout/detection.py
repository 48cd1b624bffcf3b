"""Tell from the results alone whether an event is a knockout."""

from itertools import groupby, pairwise

from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.length import TieLengths
from pairwatch.core.pairing.knockout.state import ADVANCING_BYES, SEMI_FINAL_FIELD, Progress, absent
from pairwatch.core.pairing.knockout.ties import (
    latest_ties,
    losers_of,
    ties_of,
)


def eliminates_losers(event: Tournament) -> bool | None:
    """Whether the results show a knockout, or None while another system could have given them."""
    progress = Progress(event, _SingleGames(event))
    if progress.fault:
        return False
    if progress.third_place and len(event.entrants) <= max(SEMI_FINAL_FIELD):
        # Two rounds of a Swiss of four look the same, and a draw points to the Swiss.
        return None if all(losers_of(event, tie, 1) for tie in ties_of(event)[:2]) else False
    complete_stages = progress.stages - bool(progress.unexplained)
    return True if complete_stages > 1 else None


def losers_score_byes(event: Tournament) -> bool:
    """Whether all who lost in the first round went on to a bye with points, as in a small Swiss."""
    first = min((game.round for game in event.games), default=0)
    losers = {
        loser
        for game in event.games
        if game.round == first and not game.is_open
        for loser, outcome in zip((game.home, game.away), event.outcomes(game), strict=True)
        if outcome == 0
    }
    scoring = (*ADVANCING_BYES, ByeKind.HALF)
    resting = {bye.entrant for bye in event.byes if bye.round > first and bye.kind in scoring}
    return bool(losers) and losers <= resting


def has_stray_loser(event: Tournament) -> bool:
    """Whether the results are a knockout's but for a wrong row or two.

    Most losers are then gone without being declared absent, and the rounds shrink by half. In a
    Swiss, even one whose latest round is half entered, many losers play on.
    """
    ties = ties_of(event)
    sizes = [len(list(stage)) for _, stage in groupby(ties, key=lambda tie: tie.round)]
    # The first round may be a preliminary one, and the last may add a match for third place.
    if any(after > max(before // 2, 2) for before, after in pairwise(sizes[1:])):
        return False
    last_tie, last_stage = latest_ties(ties), max((tie.round for tie in ties), default=0)
    earlier = [tie for tie in ties if tie.round < last_stage]
    losers = [(loser, tie) for tie in earlier for loser in losers_of(event, tie, 1)]
    strays = {loser for loser, tie in losers if last_tie[loser] is not tie}
    excused = {bye.entrant for bye in event.byes if bye.kind not in ADVANCING_BYES}
    excused |= absent(event, event.last_round)
    gone = {loser for loser, _ in losers} - strays - excused
    few = len(strays) <= max(1, len(losers) // 10)
    return bool(strays) and few and len(gone) > max(len(strays), len(losers) / 2)


class _SingleGames(TieLengths):
    """Ties of one game, unless the event has lengths of its own."""

    def __init__(self, event: Tournament) -> None:
        super().__init__(event, Options(games_per_tie=None if event.rules.plans_ties else 1))
        self.stated = event.rules.plans_ties
