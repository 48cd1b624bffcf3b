"""Number the boards of a round that was not paired in one piece."""

from collections.abc import Iterable
from dataclasses import replace

from pairwatch.core.model import Tournament
from pairwatch.core.results import Board, Pairing


def in_board_order(before: Tournament, boards: Iterable[Board]) -> tuple[Board, ...]:
    """FIDE's order: the higher score, then both scores, then the higher-ranked's number."""
    from pairwatch.core.pairing.swiss.rules import records_for

    rank = {record.id: (-record.score, record.number) for record in records_for(before)}

    def order(board: Board) -> tuple[float, float, int]:
        higher, lower = sorted(rank.get(id_, (0.0, id_)) for id_ in (board.home, board.away))
        return higher[0], lower[0], higher[1]

    return tuple(sorted(boards, key=order))


def keep_board_numbers(changed: Pairing, announced: Pairing) -> Pairing:
    """Keep each unchanged pair on its announced board, since people are sitting there."""
    was = {board.entrants: at for at, board in enumerate(announced.boards)}
    size = len(changed.boards)
    places = [(was.get(board.entrants, size), board) for board in changed.boards]
    staying = {at: board for at, board in places if at < size}
    moving = (board for at, board in places if at >= size)
    return replace(changed, boards=tuple(staying.get(at) or next(moving) for at in range(size)))
