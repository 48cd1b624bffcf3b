"""Make games of a wall chart's cells. The two cells of each game must agree."""

from collections.abc import Mapping

from pairwatch.adapters.common.crosstable import GameCell, join_cells
from pairwatch.adapters.formats.table.chart_cells import POINTS, Entry
from pairwatch.core.model import Game, GameStatus

Seat = tuple[int, int]  # a round and an entrant's id


def join_entries(entries: Mapping[Seat, Entry]) -> tuple[list[Game], list[Seat]]:
    """The games, and the seats whose opponent tells another story."""
    played = [entry for entry in entries.values() if entry.mark and not entry.forfeit]
    signs_forfeit = any(POINTS[entry.mark] != 0.5 and not entry.sign_last for entry in played)
    games, disputed = [], []
    for (number, entrant), own in sorted(entries.items()):
        if own.bye:
            continue
        reply = entries.get((number, own.opponent))
        if reply is None or reply.opponent != entrant or own.opponent == entrant:
            disputed.append((number, entrant))
        elif entrant < own.opponent:
            if game := _game(number, own, reply, signs_forfeit):
                games.append(game)
            else:
                disputed.append((number, entrant))
    return games, disputed


def _beside(own: Entry, reply: Entry) -> Entry:
    """A cell's meaning in the light of the opponent's."""
    if own.mark == "w" and not own.colour and reply.colour == "b" and not reply.mark:
        return own._replace(mark="", colour="w")  # W12 against B3 gives colours, not a result
    if own.colour == "w" and not own.mark and reply.mark == "l" and not reply.colour:
        return own._replace(mark="w", colour="")  # 12W against 3L gives a result, not a colour
    if not (own.mark or own.colour) and reply.mark == "-" and not reply.sign_last:
        return own._replace(mark="+")  # a spreadsheet saves +12 as 12
    return own


def _game(number: int, own: Entry, reply: Entry, signs_forfeit: bool) -> Game | None:
    sides = _beside(own, reply), _beside(reply, own)
    if bool(sides[0].mark) != bool(sides[1].mark):
        return None
    both_minus = all(side.sign_last and side.mark == "-" for side in sides)
    if not sides[0].mark:
        status = GameStatus.OPEN
    elif both_minus or any(side.forfeit or (side.sign_last and signs_forfeit) for side in sides):
        status = GameStatus.FORFEIT
    else:
        status = GameStatus.PLAYED
    first, second = (
        GameCell(side.opponent, side.colour, POINTS.get(side.mark, 0.0), status) for side in sides
    )
    return join_cells(number, first, second)
