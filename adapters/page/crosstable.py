"""Each entrant's rounds, which the crosstable and the cards both show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pairwatch.adapters.page.pairings import score_text
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.wording import BYE_NAMES, points_text, side_names


@dataclass(frozen=True, slots=True)
class RoundResult:
    """A game from one entrant's side, or a bye if there is no opponent."""

    round: int
    opponent: int | None
    side: str  # the side's initial, or what kind of bye it is
    score: str  # nothing while the game is open
    won: bool = False


RoundResults = Mapping[int, Sequence[RoundResult]]  # by entrant, in the order of the rounds


def round_results(event: Tournament, last_counted: int) -> RoundResults:
    """A bye has no score yet if its round is after the last that the standings count."""
    results: dict[int, list[RoundResult]] = {id_: [] for id_ in event.by_id}
    initials = [name[0].lower() for name in side_names(event).values()]
    # Where every game is for the same total, one side's points tell the result.
    totals = {game.home_points + game.away_points for game in event.games if game.played}
    in_full = event.matches and len(totals) > 1
    for game in event.games:
        sides = zip((game.home, game.away), initials, event.outcomes(game), strict=True)
        for id_, initial, share in sides:
            score = score_text(game, id_, in_full)
            side = initial if game.sides_known else ""
            results[id_].append(
                RoundResult(game.round, game.opponent(id_), side, score, share == 1)
            )
    for bye in event.byes:
        points = event.bye_points(bye)
        if bye.round <= event.last_round and (points or bye.kind is not ByeKind.ABSENT):
            # Beside matches, which show their game points, match points would mislead.
            own = bye.game_points if event.matches else points
            score = "" if own is None or bye.round > last_counted else points_text(own)
            results[bye.entrant].append(RoundResult(bye.round, None, BYE_NAMES[bye.kind], score))
    return {id_: sorted(own, key=lambda result: result.round) for id_, own in results.items()}


def crosstable(event: Tournament, results: RoundResults) -> dict[int, list[list[RoundResult]]]:
    """Each entrant's results, grouped by round."""
    table: dict[int, list[list[RoundResult]]] = {}
    for id_, own in results.items():
        table[id_] = [[] for _ in range(event.last_round)]
        for result in own:
            table[id_][result.round - 1].append(result)
    return table
