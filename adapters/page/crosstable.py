"""Each entrant's rounds, which the crosstable and the cards both show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pairwatch.adapters.page.pairings import score_text
from pairwatch.core.model import ByeKind, Tournament
from pairwatch.core.wording import BYE_NAMES, points_text


@dataclass(frozen=True, slots=True)
class Turn:
    """A game as one side had it, or with no opponent a bye."""

    round: int
    opponent: int | None
    side: str  # the side's initial, or what kind of bye it is
    score: str  # nothing while the game is open
    won: bool = False


Turns = Mapping[int, Sequence[Turn]]  # by entrant, in the order of the rounds


def side_names(event: Tournament) -> dict[str, str]:
    colours = event.chess
    return {"home": "White" if colours else "Home", "away": "Black" if colours else "Away"}


def turns_of(event: Tournament) -> Turns:
    turns: dict[int, list[Turn]] = {id_: [] for id_ in event.by_id}
    initials = [name[0].lower() for name in side_names(event).values()]
    # Where every game is for the same total, one side's points tell the result.
    totals = {game.home_points + game.away_points for game in event.games if game.played}
    in_full = event.matches and len(totals) > 1
    for game in event.games:
        sides = zip((game.home, game.away), initials, event.outcomes(game), strict=True)
        for id_, initial, share in sides:
            score = score_text(game, id_, in_full)
            side = initial if game.sides_known else ""
            turns[id_].append(Turn(game.round, game.opponent(id_), side, score, share == 1))
    for bye in event.byes:
        points = event.bye_points(bye)
        if bye.round <= event.last_round and (points or bye.kind is not ByeKind.ABSENT):
            # Beside matches, which show their game points, match points would mislead.
            own = bye.game_points if event.matches else points
            score = "" if own is None else points_text(own)
            turns[bye.entrant].append(Turn(bye.round, None, BYE_NAMES[bye.kind], score))
    return {id_: sorted(its, key=lambda turn: turn.round) for id_, its in turns.items()}


def crosstable(event: Tournament, turns: Turns) -> dict[int, list[list[Turn]]]:
    """For each entrant a cell for each round. A tie of several games shares one."""
    table: dict[int, list[list[Turn]]] = {}
    for id_, its in turns.items():
        table[id_] = [[] for _ in range(event.last_round)]
        for turn in its:
            table[id_][turn.round - 1].append(turn)
    return table
