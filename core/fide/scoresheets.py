"""Each entrant's rounds, in the shape that gacrux computes from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import TypedDict

from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament

_GAME_LETTERS = {1.0: "W", 0.5: "D"}
_BYE_LETTERS = {ByeKind.PAIRING: "P", ByeKind.FULL: "W", ByeKind.HALF: "D"}


class RoundResult(TypedDict):
    """One entrant's round. The names are gacrux's."""

    opponent: int  # a pairing number, or 0
    played: bool  # also true of the pairing-allocated bye
    vur: bool  # voluntarily unplayed: a requested bye, an absence or a forfeit loss
    res: str
    color: str  # "w", "b", or "-" where there is none or it is not known
    points: Decimal
    mpoints: Decimal
    gpoints: Decimal
    rpoints: Decimal  # 1, ½ or 0
    opprating: int | None
    games: Sequence["RoundResult"]  # a match's boards
    board: int


Sheet = dict[int, RoundResult]  # by round, in order


@lru_cache(maxsize=4096)
def exact(points: float) -> Decimal:
    return Decimal(str(float(points)))


def rating_of(entrant: Entrant) -> int | None:
    return round(entrant.rating) if entrant.rating else None


def boards_of(event: Tournament) -> int:
    """The games in a match: as stated, else the most that any match shared out."""
    if not event.matches:
        return 1
    totals = (game.home_points + game.away_points for game in event.games)
    return event.rules.boards or max(1, round(max(totals, default=1)))


def scoresheets(event: Tournament, order: Sequence[int], keep_open: bool = False) -> list[Sheet]:
    """The sheets of the entrants in `order`, whose pairing numbers count from 1.

    A round with no record is an absence. A game without a result is left off the sheet, unless
    it is kept as a game that has brought no points.
    """
    number = {entrant: place for place, entrant in enumerate(order, 1)}
    ratings = {entrant.id: rating_of(entrant) for entrant in event.entrants}
    absence = _bye_result(event, Bye(0, 0, ByeKind.ABSENT, points=0))
    blank = dict.fromkeys(range(1, event.last_round + 1), absence)
    sheets = {entrant: blank.copy() for entrant in order}
    for bye in event.byes:
        if bye.round in blank:
            sheets[bye.entrant][bye.round] = _bye_result(event, bye)
    for game in event.games:
        if game.is_open and not keep_open:
            sheets[game.home].pop(game.round, None)
            sheets[game.away].pop(game.round, None)
            continue
        home, away = _game_results(event, game)
        home["opponent"], home["opprating"] = number[game.away], ratings[game.away]
        away["opponent"], away["opprating"] = number[game.home], ratings[game.home]
        sheets[game.home][game.round], sheets[game.away][game.round] = home, away
    return list(sheets.values())


def _game_results(event: Tournament, game: Game) -> Iterator[RoundResult]:
    """The home side's result and then the away side's, with the opponents still to fill in."""
    played = game.status is not GameStatus.FORFEIT
    colours = "wb" if game.sides_known else "--"
    scored = game.home_points, game.away_points
    for colour, outcome, awarded, own in zip(
        colours, event.outcomes(game), event.awarded(game), scored, strict=True
    ):
        points = exact(awarded)
        yield {
            "opponent": 0,
            "played": played,
            "vur": not played and outcome != 1,
            "res": _GAME_LETTERS.get(outcome, "L" if played else "Z"),
            "color": colour,
            "points": points,
            "mpoints": points,
            "gpoints": exact(own),
            "rpoints": exact(outcome),
            "opprating": None,
            "games": (),
            "board": game.board or 0,
        }


def _bye_result(event: Tournament, bye: Bye) -> RoundResult:
    points = exact(event.bye_points(bye))
    return {
        "opponent": 0,
        "played": bye.kind is ByeKind.PAIRING,
        "vur": bye.kind not in (ByeKind.PAIRING, ByeKind.FULL),
        "res": _BYE_LETTERS.get(bye.kind, "Z"),
        "color": "-",
        "points": points,
        "mpoints": points,
        "gpoints": exact(bye.game_points or 0),
        "rpoints": exact(0),
        "opprating": None,
        "games": (),
        "board": 0,
    }


def add_boards(event: Tournament, order: Sequence[int], sheets: Sequence[Sheet]) -> None:
    """Fill in each match's games, for the tie-breaks that go board by board.

    Where no board is given, players sit in their team's order.
    """
    if event.players is None:
        return
    players = list(event.players.by_id)
    own_sheets = dict(zip(players, scoresheets(event.players, players), strict=True))
    games: defaultdict[tuple[int, int], list[tuple[int, RoundResult]]] = defaultdict(list)
    for team in order:
        for player in event.by_id[team].members:
            for number, result in own_sheets.get(player, {}).items():
                if result["opponent"] or not result["vur"]:
                    games[team, number].append((player, result))
    seats = {
        (player, number): board
        for (_, number), seated in games.items()
        for board, (player, _) in enumerate(seated, 1)
    }

    def numbered(team: int, number: int) -> Iterator[RoundResult]:
        for player, result in games[team, number]:
            # An empty chair higher up shows only in the other team's seating.
            opposite = seats.get((players[result["opponent"] - 1], number), 0) * bool(
                result["opponent"]
            )
            if not 0 < result["board"] <= size:
                result["board"] = min(max(seats[player, number], opposite), size)
            yield result

    size = boards_of(event)
    for team, sheet in zip(order, sheets, strict=True):
        for number, match in sheet.items():
            if match["opponent"]:
                match["games"] = list(numbered(team, number))
