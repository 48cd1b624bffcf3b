"""The ways people write a result or a bye."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, format_number, parse_number, quoted
from pairwatch.core.model import ByeKind, GameStatus
from pairwatch.core.validate import MAX_POINTS
from pairwatch.core.wording import BYE_NAMES


class Result(NamedTuple):
    home: float
    away: float
    status: GameStatus = GameStatus.PLAYED


OPEN = Result(0.0, 0.0, GameStatus.OPEN)
_WIN, _DRAW, _LOSS = Result(1.0, 0.0), Result(0.5, 0.5), Result(0.0, 1.0)
_SIGNS = {"+": 1.0, "-": 0.0, "=": 0.5}
_WORDS = {
    **dict.fromkeys(["", "*", "?", "-", "v", "vs", "tbd", "open", "pending", "adjourned"], OPEN),
    **dict.fromkeys(
        ["postponed", "ppd", "p-p", "p - p", "vs.", "tba", "scheduled", "na", "n/a"], OPEN
    ),
    **dict.fromkeys(["a-a", "a - a", "abandoned", "verlegt", "reporté"], OPEN),
    **dict.fromkeys(["=", "==", "=-=", "=/=", "=:=", "d", "draw", "remis", "tablas"], _DRAW),
    **dict.fromkeys(["drawn", "x-x", "x - x", "nulle", "remise", "unentschieden", "tie"], _DRAW),
    **dict.fromkeys(["white", "white wins", "white won", "home", "home win", "win", "w"], _WIN),
    **dict.fromkeys(["black", "black wins", "black won", "away", "away win", "loss", "l"], _LOSS),
    **dict.fromkeys(["1 0", "w-l"], _WIN),
    **dict.fromkeys(["½ ½", "½/½", "d-d"], _DRAW),
    **dict.fromkeys(["0 1", "l-w"], _LOSS),
}
_DASHES = str.maketrans("‐‑‒–—―−", "-------")
_FORFEIT_SIGNS = re.compile(r"([+-]) ?[-:/]? ?([+-])")
_FRENCH_FORFEITS = {"1-f": (1.0, 0.0), "f-1": (0.0, 1.0), "f-f": (0.0, 0.0)}
_FORFEIT_MARK = re.compile(r"\(?(?:forfeit|forfait|default|def|kampflos|w/?o|ff?|kl?)\)?(?![a-z])")
# Excel reads 1-0 as January 2000, which no other score becomes.
_JANUARY_2000 = re.compile(
    r"(?:0?1[-./ ])?(?:jan|jän|ene|gen|sty|янв)[a-zа-я]*\.?[-./ ]?(?:20)?00|36526"
    r"|(?:2000-01-01|0?1[-./]0?1[-./]2000)(?:[ t]0?0:00(?::00)?)?"
)
_DATE = re.compile(
    r"\d\d?[-./ ]+[^\W\d]{3,9}\.?(?:[-./ ]+\d+)?|[^\W\d]{3,4}[-./ ]+\d{2,4}"
    r"|\d+([-./])\d\d?\1\d+(?:[ t].*)?"
)

WITHDRAWN = "withdrawn"
_NUMBERED_BYE = re.compile(r"^bye ?#?[1-9]\d?$")  # as they fill up a bracket
_OTHER_BYE_NAMES = {
    ByeKind.PAIRING: [
        "pairing bye",
        "spielfrei",
        "freilos",
        "exempt",
        "descansa",
        "free week",
        "frei",
        "no opponent",
    ],
    ByeKind.FULL: ["full bye", "1 point bye"],
    ByeKind.HALF: ["half bye", "½ bye", "1/2 bye", "½ point bye", "1/2 point bye"],
    ByeKind.ZERO: ["zero bye", "0 point bye"],
    ByeKind.ABSENT: ["not paired", "unpaired", WITHDRAWN],
}
_BYES = {
    name.replace("-", " "): kind
    for kind, others in _OTHER_BYE_NAMES.items()
    for name in (BYE_NAMES[kind], *others)
}


def _words(text: str) -> str:
    return " ".join(text.casefold().replace("-", " ").split()).strip("()[]*' ")


def bye_kind(opponent: str) -> ByeKind | None:
    """The kind of bye that an opponent's cell names, or None for a real opponent."""
    return _BYES.get(_NUMBERED_BYE.sub("bye", _words(opponent)))


def is_withdrawal(opponent: str) -> bool:
    return _words(opponent) == WITHDRAWN


def plain(text: str) -> str:
    """Lower case, with single spaces and one kind of dash."""
    return " ".join(text.removeprefix("'").translate(_DASHES).casefold().split())


def _unmarked(typed: str) -> tuple[str, GameStatus]:
    bare, marks = _FORFEIT_MARK.subn("", typed)
    return bare.strip(), GameStatus.FORFEIT if marks else GameStatus.PLAYED


def _points(text: str) -> float | None:
    points = parse_number(text.strip())
    return points if points is not None and 0 <= points <= MAX_POINTS else None


def _unreadable(text: str, what: str, remedy: str) -> BadCell:
    typed = plain(text)
    as_text = "Format the column as Text and type it again."
    if _DATE.fullmatch(typed):
        return BadCell(f"A spreadsheet has turned the {what} into a date, {quoted(text)}.", as_text)
    if typed.startswith(("#", "err:")):
        return BadCell(f"A spreadsheet took the {what} for a formula: {quoted(text)}.", as_text)
    return BadCell(f"{quoted(text)} is not a {what}.", remedy)


@lru_cache(maxsize=1024)
def parse_result(text: str) -> Result:
    """Read both sides' result from one cell. A lone 1, ½ or 0 is the first side's."""
    typed = plain(text)
    if typed in _WORDS:
        return _WORDS[typed]
    if signs := _FORFEIT_SIGNS.fullmatch(typed.removeprefix("=")):
        if signs.groups() != ("+", "+"):
            return Result(_SIGNS[signs[1]], _SIGNS[signs[2]], GameStatus.FORFEIT)
    elif typed == "+":
        return Result(1.0, 0.0, GameStatus.FORFEIT)
    if french := _FRENCH_FORFEITS.get(typed.replace(" ", "")):
        return Result(*french, GameStatus.FORFEIT)
    if _JANUARY_2000.fullmatch(typed):
        return _WIN
    bare, status = _unmarked(typed)
    # Excel saves 1:0 as the time 01:00:00.
    sides = re.split("[-:]| x ", bare.removesuffix(":00") if bare.count(":") == 2 else bare)
    match [_points(side) for side in sides]:
        case [float(home), float(away)]:
            return Result(home, away, status)
        case [float(home)] if home in (0, 0.5, 1):
            return Result(home, 1 - home, status)
    raise _unreadable(
        text, "result", "Write 1-0, ½-½, 0-1 or a match score; +-, -+ or -- for a forfeit."
    )


@lru_cache(maxsize=1024)
def parse_points(text: str) -> tuple[float, GameStatus]:
    """Read one side's points. A sign, or an F after the number, marks a forfeit."""
    typed = plain(text)
    if typed in _SIGNS:
        return _SIGNS[typed], GameStatus.PLAYED if typed == "=" else GameStatus.FORFEIT
    if _WORDS.get(typed) is OPEN:
        return 0.0, GameStatus.OPEN
    if typed in ("w", "d", "l", "win", "draw", "loss"):
        return _WORDS[typed].home, GameStatus.PLAYED
    bare, status = _unmarked(typed)
    points = _points(bare)
    if points is None:
        remedy = "Write a number of 0 or more, + or - for a forfeit, or nothing for an open game."
        raise _unreadable(text, "score", remedy)
    return points, status


def parse_both(home: str, away: str) -> Result:
    """Read a result from a cell for each side."""
    (home_points, first), (away_points, second) = parse_points(home), parse_points(away)
    if (first is GameStatus.OPEN) != (second is GameStatus.OPEN):
        raise BadCell("Only one side has a score.", "Fill in both, or neither for an open game.")
    if plain(home) == plain(away) == "+":
        raise BadCell("Both sides win by forfeit.", "Write - for the side that did not come.")
    return Result(home_points, away_points, second if first is GameStatus.PLAYED else first)


def format_points(points: float, status: GameStatus, decimal_mark: str = ".") -> str:
    """One side's points. A forfeit is 1F or 0F, since a spreadsheet takes + and - for formulas."""
    if status is GameStatus.OPEN:
        return ""
    return format_number(points, decimal_mark) + ("F" if status is GameStatus.FORFEIT else "")


def format_result(result: Result, decimal_mark: str = ".") -> str:
    if result.status is GameStatus.OPEN:
        return ""
    if result == _DRAW:
        return "1/2-1/2"
    return "-".join(format_points(side, result.status, decimal_mark) for side in result[:2])


def match_status(boards: Iterable[Result]) -> GameStatus:
    """A match is open if any board is, and forfeited only if all are."""
    statuses = {board.status for board in boards}
    if GameStatus.OPEN in statuses:
        return GameStatus.OPEN
    return GameStatus.PLAYED if GameStatus.PLAYED in statuses else GameStatus.FORFEIT
