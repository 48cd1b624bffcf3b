"""Record 001: a player, with one cell for each round."""

import re
from dataclasses import replace
from typing import NamedTuple

from pairwatch.adapters.common.fixed_width import plain_name, sex_of
from pairwatch.adapters.formats.trf.records import Line, Records, name_shifts
from pairwatch.core.mistakes import read_all
from pairwatch.core.model import Entrant

NAME = slice(14, 47)
POINTS = slice(80, 84)
RANK = slice(85, 89)
FIRST_CELL = 91
CELL_WIDTH = 10

_CELL = r"[ \d]{4} [-wbWB ] [-+=½01WDLUFHZXAwdlufhzxa? ]  "
_ONE_CELL = re.compile(_CELL)
_FIELDS = re.compile(r" [ \d]{4} .{3} .{23}[-+ \d.,½]{4} [ \d]{4}  ")
_CELLS = re.compile(f"(?:{_CELL})*")
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM"}
_TITLES = {
    **_OLD_TITLES,
    **{f"W{letter}": f"W{title}" for letter, title in _OLD_TITLES.items()},
    **{f"{letter}F": f"W{title}" for letter, title in _OLD_TITLES.items()},
}


class Cell(NamedTuple):
    opponent: int = 0
    colour: str = " "
    result: str = " "

    def __str__(self) -> str:
        if self == BLANK:
            return " " * 8
        return f"{self.opponent or '0000':>4} {self.colour} {self.result}"


BLANK = Cell()


class Player(NamedTuple):
    entrant: Entrant
    line: Line
    shift: int  # how far the columns after the name lie from their places
    points: float | None
    cells: list[Cell]

    def cell(self, number: int) -> Cell:
        return self.cells[number - 1] if number <= len(self.cells) else BLANK

    def __str__(self) -> str:
        return f"{self.entrant.name} (no. {self.entrant.id})"


def read_players(records: Records) -> dict[int, Player]:
    """The players by start number, in the order of their lines."""
    lines = records.all("001")
    records.source.check_limits(entrants=len(lines))
    _check_last_line(records, lines)
    players = read_all(lambda line: _player(records, line), lines)
    records.check_unique((player.entrant.id, player.line) for player in players)
    records.check_count("062", len(players), "players")
    return _with_national_ratings(records, {player.entrant.id: player for player in players})


def _check_last_line(records: Records, lines: list[Line]) -> None:
    if len(lines) < 2 or lines[-1].number != records.unended_line:
        return
    last = lines[-1].text
    if len(last.encode(errors="replace")) < POINTS.stop <= len(lines[-2].text) or (
        len(last) > FIRST_CELL and re.search(r" 0+( -)?$", last[-7:]) and "000" in last[-6:]
    ):
        message = "The file ends in the middle of a player's line, so it is cut short."
        raise records.error(lines[-1], message, "Export the file again.")


def _aligned(text: str, shift: int) -> str:
    """The line with its later columns in their places, filled up to a whole cell."""
    end = NAME.stop + shift
    text = text[:end].ljust(NAME.stop)[: NAME.stop] + text[end:]
    return text.ljust(FIRST_CELL) + " " * (-max(len(text) - FIRST_CELL, 0) % CELL_WIDTH)


def _alignment_score(text: str) -> int:
    """0 if the columns are wrong, else higher the more surely they are right."""
    if not (_FIELDS.match(text, NAME.stop) and _CELLS.fullmatch(text, FIRST_CELL)):
        return 0
    return 1 + (text[82] in ".,") + (text[51] != " ") + (text[88] != " ")


def _name_shift(text: str) -> int:
    """How far a name shifts the later columns. Vega pads names to 33 bytes, not characters."""
    if text.isascii():
        return 0
    shifts = name_shifts(text, NAME.start, NAME.stop - NAME.start)
    return max(shifts, key=lambda shift: _alignment_score(_aligned(text, shift)))


def _player(records: Records, line: Line) -> Player:
    records.source.check_limits(rounds=(len(line.text) - FIRST_CELL) // CELL_WIDTH)
    shift = _name_shift(line.text)
    text = _aligned(line.text, shift)
    starts = range(FIRST_CELL, len(text), CELL_WIDTH)
    records.source.check_limits(rounds=len(starts))
    if not _alignment_score(text) or text[8] != " ":
        raise records.error(line, _describe_misalignment(text, starts))
    lower, upper = text[FIRST_CELL:].lower(), text[FIRST_CELL:].upper().replace("½", "=")
    cells = [
        Cell(_opponent(records, line, text[start : start + 4]), colour, result)
        for start, colour, result in zip(starts, lower[5::10], upper[7::10], strict=True)
    ]
    number = records.whole(line, text[4:8], "a start number")
    title = text[10:13].strip().upper()
    entrant = Entrant(
        number,
        plain_name(line.text[NAME.start : NAME.stop + shift]) or f"Player {number}",
        rating=records.whole(line, text[48:52], "a rating") or None,
        federation=text[53:56].strip().upper(),
        fide_id=_unless_filler(text[57:68]),
        title=_TITLES.get(title, title),
        sex=sex_of(text[9]),
        birth=_unless_filler(text[69:80]),
    )
    return Player(entrant, line, shift, records.points(line, text[POINTS]), cells)


def _opponent(records: Records, line: Line, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        return records.whole(line, text, "an opponent's start number")


def _unless_filler(text: str) -> str:
    return text.strip() if text.strip(" 0-/.") else ""


def _describe_misalignment(text: str, starts: range) -> str:
    if _FIELDS.match(text, NAME.stop):
        for number, start in enumerate(starts, 1):
            if not _ONE_CELL.match(text, start):
                cell = text[start : start + CELL_WIDTH].strip()
                return (
                    f"Round {number} reads {cell!r}, which is not an opponent, a colour and a "
                    f"result in columns {start + 1} to {start + 8}."
                )
    return (
        "The player's fields are not in their columns: start number 5-8, name 15-47, "
        "rating 49-52, points 81-84 and rank 86-89, filled with spaces."
    )


def _with_national_ratings(records: Records, players: dict[int, Player]) -> dict[int, Player]:
    """The players with their national and FIDE ratings combined as record 172 says."""
    words = records.value("172").upper().split()
    if len(words) != 2 or not words[0].isalpha():
        return players
    for line in records.all(words[0]):
        number = records.whole(line, line.text[4:8], "a start number")
        text = _aligned(line.text, _name_shift(line.text))
        national = records.whole(line, text[48:52], "a rating") or None
        if number in players:
            entrant = players[number].entrant
            both = [rating for rating in (entrant.rating, national) if rating]
            rating = {
                "NRO": national,
                "FIDON": entrant.rating or national,
                "NIDOF": national or entrant.rating,
                "HBFN": max(both, default=None),
                "LBFN": min(both, default=None),
            }.get(words[1], entrant.rating)
            players[number] = players[number]._replace(entrant=replace(entrant, rating=rating))
    return players
