"""Vega's SortedPairs.txt: the latest round by name, with each board listed from both sides."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pairwatch.adapters.common.cells import tidy
from pairwatch.adapters.common.fixed_width import plain_name
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.vega.crosstable import FORMAT, USUAL
from pairwatch.adapters.source import Source
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, Entrant, Game, GameStatus, Origin, Tournament

TITLE = re.compile(r"Pairing of round (\d{1,9}) sorted by name", re.IGNORECASE)

_ROW = re.compile(r"(.+?) ?plays with (white|black) VS (.+?) ?in board ?(\d{1,5})", re.IGNORECASE)
_WRITE_AGAIN = "Let Vega write the file again, or remove it."


class _Row(NamedTuple):
    line: int
    white: str
    black: str


def read(source: Source, lines: Sequence[str], number: int) -> Reading:
    """Each seat is an entrant of its own, so that namesakes stay apart."""
    source.check_limits(rounds=number, entrants=sum("VS" in line for line in lines) - 1)
    boards: dict[int, list[_Row]] = {}
    with collecting() as mistakes:
        for line, text in enumerate(lines, 1):
            with mistakes:
                if "plays with" in (text := tidy(plain_name(text))).lower():
                    row = _ROW.fullmatch(text) if len(text) < 500 else None
                    if row is None:
                        message = "This is not a name, a colour, an opponent and a board."
                        raise source.error(message, _WRITE_AGAIN, line)
                    white, black = (
                        (row[1], row[3]) if row[2].lower() == "white" else (row[3], row[1])
                    )
                    boards.setdefault(int(row[4]), []).append(_Row(line, white, black))
    if not boards or not number:
        raise source.error("The list has no round of boards.", _WRITE_AGAIN)
    entrants: list[Entrant] = []
    games, byes, places = [], [], {}
    with collecting() as mistakes:
        for board, rows in sorted(boards.items()):
            with mistakes:
                players = _players(source, board, rows)
                first = len(entrants) + 1
                entrants += (Entrant(first + seat, name) for seat, name in enumerate(players))
                places.update(dict.fromkeys(range(first, len(entrants) + 1), rows[0].line))
                if len(players) == 1:
                    byes.append(Bye(number, first))
                else:
                    games.append(
                        Game(number, first, first + 1, status=GameStatus.OPEN, board=board)
                    )
    event = Tournament(
        "", tuple(entrants), tuple(games), tuple(byes), chess=True, origin=Origin(declared=USUAL)
    )
    return Reading(
        event.with_origin(entrants_listed=False, numbered=False),
        source,
        FORMAT,
        whole=False,
        lines=places,
    )


def _players(source: Source, board: int, rows: Sequence[_Row]) -> list[str]:
    """White and Black, or the one with the bye. A long name may be cut in either column."""
    sides = [sorted(names, key=len) for names in ([r.white for r in rows], [r.black for r in rows])]
    players = [names[-1] for names in sides if names[-1].upper() != "BYE"]
    alike = all(names[-1].startswith(names[0]) for names in sides)
    if not (alike and 0 < len(players) <= len(rows) <= 2):
        message = f"Board {board} is not listed alike from both sides, so the list is damaged."
        raise source.error(message, _WRITE_AGAIN, rows[0].line)
    return players
