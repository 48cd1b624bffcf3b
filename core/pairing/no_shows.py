"""Who forfeited the last round and is paired again, although they may have gone home."""

from collections import Counter
from dataclasses import dataclass

from pairwatch.core.model import GameStatus, Tournament, name_key
from pairwatch.core.results import Pairing


@dataclass(frozen=True, slots=True)
class NoShow:
    id: int
    name: str
    round: int  # the one that they forfeited
    board: int | None  # in the new round; none for its bye
    withdraw_as: str  # the entry under `withdrawn` that takes them out: a number among namesakes


def no_shows(event: Tournament, pairing: Pairing) -> tuple[NoShow, ...]:
    """Those in the pairing who lost all their games of the round before it by forfeit."""
    last = pairing.round - 1
    forfeited: set[int] = set()
    came: set[int] = set()
    for game in event.games:
        if game.round == last:
            for who, outcome in zip((game.home, game.away), event.outcomes(game), strict=True):
                lost = game.status is GameStatus.FORFEIT and not outcome
                (forfeited if lost else came).add(who)
    if not (absent := forfeited - came):
        return ()
    seats: dict[int, int | None] = {
        who: number
        for number, board in enumerate(pairing.boards, 1)
        for who in (board.home, board.away)
    }
    seats |= dict.fromkeys(pairing.byes)
    namesakes = Counter(name_key(entrant.name) for entrant in event.entrants)
    names = {who: event.by_id[who].name for who in seats if who in absent}
    return tuple(
        NoShow(who, name, last, seats[who], name if namesakes[name_key(name)] == 1 else str(who))
        for who, name in names.items()
    )


def no_show_warning(found: tuple[NoShow, ...]) -> list[str]:
    """The lines that name them, and say how to withdraw them."""
    if not found:
        return []
    lines = [
        f"{who.name} forfeited round {who.round}, and "
        + (f"is paired again on board {who.board}." if who.board else "now has the bye.")
        for who in found
    ]
    entries = ("'" + who.withdraw_as.replace("'", "''") + "'" for who in found)
    return [
        *lines,
        "Withdraw anyone who is not coming back: in your own program, or in pairwatch.yaml with",
        "withdrawn:",
        *(f"  - {entry}" for entry in entries),
    ]
