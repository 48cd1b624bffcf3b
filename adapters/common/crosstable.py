"""Join the two cells in which a crosstable shows a game, one on each side's row."""

from typing import NamedTuple

from pairwatch.core.model import Game, GameStatus


class GameCell(NamedTuple):
    """One side's account of a game."""

    opponent: int
    colour: str  # a letter as written, or empty
    points: float
    status: GameStatus


def join_cells(
    number: int, own: GameCell, reply: GameCell, white: str = "w", matches: bool = False
) -> Game | None:
    """The game of round `number`, or None if the cells disagree on its status, colours or result.

    `white` holds the letters that mean White. Without colours, `own` is the home side.
    """
    first, second = (cell.colour in white if cell.colour else None for cell in (own, reply))
    coloured = (first, second) != (None, None)
    too_much = not matches and own.points + reply.points > 1
    if own.status is not reply.status or (coloured and first == second) or too_much:
        return None
    home, away = (reply, own) if first is False or second else (own, reply)
    return Game(
        number, away.opponent, home.opponent, home.points, away.points, own.status, coloured
    )


def berger_round(row: int, other: int, size: int) -> int:
    """The round in which two places meet in FIDE's Berger table for an even size (C.05)."""
    low, high = sorted((row, other))
    return (low + (low if high == size else high) - 2) % (size - 1) + 1
