"""The games under a team event's matches, for the tie-breaks that go board by board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pairwatch.core.fide.scoresheets import RoundResult, Sheet, boards_of, scoresheets
from pairwatch.core.model import Tournament


def add_boards(event: Tournament, order: Sequence[int], sheets: Sequence[Sheet]) -> None:
    """Fill in each match's games. Where no board is given, players sit in their team's order."""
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
