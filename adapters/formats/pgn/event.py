"""Make an event of games that have their rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.formats.pgn.boards import Board, Player, key_of
from pairwatch.core.identity import in_any_order
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Origin, Tournament

_BYE_KINDS = {0.5: ByeKind.HALF, 0.0: ByeKind.ZERO}
UNLISTED = Origin(entrants_listed=False, numbered=False)


class Players:
    """The players of some games. A FIDE id joins two spellings of a name, and parts namesakes."""

    def __init__(self, boards: Iterable[Board]) -> None:
        self.entrants: dict[int, Entrant] = {}
        self.lines: dict[int, int] = {}
        self.ids: dict[Player, int] = {}  # 0 for a bye
        self._by_name: dict[str, int] = {}
        self._by_fide_id: dict[str, int] = {}
        with collecting() as mistakes:
            for board in boards:
                for player in (board.white, board.black):
                    if player not in self.ids:
                        with mistakes:
                            self.ids[player] = self._add(player, board)

    def _find(self, player: Player, board: Board) -> Entrant | None:
        fide_id = player.fide_id.lstrip("0")
        if known := self.entrants.get(self._by_fide_id.get(fide_id, 0)):
            if set(in_any_order(known.name).split()).isdisjoint(in_any_order(player.name).split()):
                message = f"{player.name} has the FIDE id of {known.name}, {player.fide_id}."
                raise board.source.error(message, "Correct the name or the id.", board.line)
            return known
        known = self.entrants.get(self._by_name.get(key_of(player.name), 0))
        return None if known and known.fide_id and fide_id else known

    def _add(self, player: Player, board: Board) -> int:
        """Add a player or complete their details, and return their id. The first rating is kept."""
        if bye_kind(player.name):
            return 0
        known = self._find(player, board) or Entrant(len(self.entrants) + 1, player.name)
        board.source.check_limits(entrants=known.id)
        self.entrants[known.id] = replace(
            known,
            rating=known.rating or player.rating,
            title=known.title or player.title,
            fide_id=known.fide_id or player.fide_id,
            federation=known.federation or player.federation,
            club=known.club or player.team,
        )
        self.lines.setdefault(known.id, board.line)
        self._by_name.setdefault(key_of(player.name), known.id)
        if player.fide_id:
            self._by_fide_id[player.fide_id.lstrip("0")] = known.id
        return known.id

    def of(self, board: Board) -> tuple[int, int]:
        return self.ids[board.white], self.ids[board.black]


def check_seats(boards: Sequence[Board], players: Players) -> None:
    """Refuse a player who meets themselves, or has two opponents in a round."""
    seats: dict[tuple[int, int], tuple[int, Board]] = {}
    with collecting() as mistakes:
        for board in boards:
            white, black = players.of(board)
            if white == black:
                message = f"{board.white.name} is on both sides."
                mistakes.add(board.source.error(message, "Correct one of the names.", board.line))
                continue
            for who, opponent in ((white, black), (black, white)):
                other, first = seats.setdefault((board.round, who), (opponent, board))
                if who and first is not board and (other != opponent or not opponent):
                    where = "" if first.source is board.source else f" of {first.source.name}"
                    message = (
                        f"{players.entrants[who].name} is already in round {board.round}, "
                        f"on line {first.line}{where}."
                    )
                    remedy = "Correct the name or the round of one of the two games."
                    mistakes.add(board.source.error(message, remedy, board.line))


def individual_event(boards: Sequence[Board], players: Players) -> Tournament:
    """The event of these games, which may be only some of those of `players`."""
    games, byes = [], []
    meetings = Counter((board.round, frozenset(players.of(board))) for board in boards)
    for board in boards:
        white, black = players.of(board)
        if white and black:
            # In a tie, "3.2" is its second game.
            alone = meetings[board.round, frozenset((white, black))] == 1
            place = board.within_round[-1] if alone and board.within_round else None
            number = board.number or place or None
            games.append(Game(board.round, white, black, *board.result, board=number))
        else:
            byes.append(Bye(board.round, white or black, _kind_of_bye(board, bool(white))))
    present = sorted({who for _, pair in meetings for who in pair if who})
    entrants = tuple(players.entrants[who] for who in present)
    return Tournament("", entrants, tuple(games), tuple(byes), chess=True, origin=UNLISTED)


def _kind_of_bye(board: Board, is_white: bool) -> ByeKind:
    kind = bye_kind((board.black if is_white else board.white).name) or ByeKind.PAIRING
    if kind is not ByeKind.PAIRING or board.result.status is GameStatus.OPEN:
        return kind
    return _BYE_KINDS.get(board.result.home if is_white else board.result.away, kind)
