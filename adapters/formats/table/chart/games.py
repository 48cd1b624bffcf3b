"""Make games of a wall chart's cells. The two cells of each game must agree."""

from collections.abc import Mapping

from pairwatch.adapters.common.crosstable import GameCell, join_cells
from pairwatch.adapters.formats.table.chart.cells import POINTS, Entry
from pairwatch.core.model import Game, GameStatus

Seat = tuple[int, int]  # a round and an entrant's id


def join_entries(entries: Mapping[Seat, Entry]) -> tuple[list[Game], list[Seat]]:
    """The games, and the seats whose opponent tells another story."""
    played = [entry for entry in entries.values() if entry.mark and not entry.forfeit]
    signs_forfeit = any(POINTS[entry.mark] != 0.5 and not entry.sign_last for entry in played)
    matches = any(entry.score for entry in entries.values())
    games, disputed = [], []
    for (number, entrant), own in sorted(entries.items()):
        if own.bye:
            continue
        reply = entries.get((number, own.opponent))
        if reply is None or reply.opponent != entrant or own.opponent == entrant:
            disputed.append((number, entrant))
        elif entrant < own.opponent:
            game = _match(number, own, reply) if matches else None
            if not (game or own.score or reply.score):
                game = _game(number, own, reply, signs_forfeit)
            if game:
                games.append(game)
            else:
                disputed.append((number, entrant))
    return games, disputed


def _beside(own: Entry, reply: Entry) -> Entry:
    """A cell's meaning in the light of the opponent's."""
    if own.mark == "w" and not own.colour and reply.colour == "b" and not reply.mark:
        return own._replace(mark="", colour="w")  # W12 against B3 gives colours, not a result
    if own.colour == "w" and own.mark in ("", "1") and reply.mark == "l" and not reply.colour:
        return own._replace(mark="w", colour="")  # 12W against 3L gives a result, not a colour
    if not (own.mark or own.colour) and reply.mark == "-" and not reply.sign_last:
        return own._replace(mark="+")  # a spreadsheet saves +12 as 12
    return own


def _own_first(side: Entry) -> tuple[float, ...]:
    """A cell's points with its own side's first. Beside a W or an L, they may be in any order."""
    if not side.score:
        return (POINTS[side.mark],) if side.mark in ("1", "½", "0") else ()
    if side.mark and POINTS[side.mark] != 0.5:
        return tuple(sorted(side.score, reverse=bool(POINTS[side.mark])))
    return side.score


def _match(number: int, own: Entry, reply: Entry) -> Game | None:
    """The match, if both cells give the same score, or if together they give one."""
    sides = _beside(own, reply), _beside(reply, own)
    first, second = map(_own_first, sides)
    points = [{*first[:1], *second[1:]}, {*second[:1], *first[1:]}]
    if any(len(given) != 1 for given in points):
        return None
    status = GameStatus.FORFEIT if own.forfeit or reply.forfeit else GameStatus.PLAYED
    cells = [
        GameCell(side.opponent, side.colour, min(given), status)
        for side, given in zip(sides, points, strict=True)
    ]
    for side, cell, other in zip(sides, cells, cells[::-1], strict=True):
        outcome = (1 + (cell.points > other.points) - (cell.points < other.points)) / 2
        if side.mark.isalpha() and POINTS[side.mark] != outcome:
            return None
    return join_cells(number, cells[0], cells[1], matches=True)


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
