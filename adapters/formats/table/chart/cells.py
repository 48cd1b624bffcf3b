"""The ways a wall chart writes one entrant's round."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, parse_number, quoted
from pairwatch.adapters.common.results import bye_kind, is_withdrawal, plain
from pairwatch.core.model import ByeKind


class Entry(NamedTuple):
    """A cell as it is written. What some marks mean depends on the rest of the chart."""

    opponent: int = 0
    colour: str = ""  # "w", "b" or not given
    mark: str = ""  # a key of `POINTS`, or none yet
    forfeit: bool = False
    sign_last: bool = False  # as in 12w+, which is a forfeit where a played win is 12w1
    bye: ByeKind | None = None
    withdrawn: bool = False
    score: tuple[float, ...] = ()  # of a match: one side's points, or both sides'


POINTS = {
    **dict.fromkeys(("w", "+", "1", "x"), 1.0),
    **dict.fromkeys(("d", "=", "½", "z"), 0.5),
    **dict.fromkeys(("l", "-", "0", "f"), 0.0),
}
_MARKS: dict[float | None, str] = {1.0: "1", 0.5: "½", 0.0: "0"}
_FORFEITS = ("x", "z", "f")
_BYE_BY_POINTS = {1.0: ByeKind.PAIRING, 0.5: ByeKind.HALF, 0.0: ByeKind.ZERO}
_BYES = {
    **dict.fromkeys(("b", "pab", "exe"), ByeKind.PAIRING),
    **dict.fromkeys(("x", "fpb"), ByeKind.FULL),
    **dict.fromkeys(("h", "hb", "hpb", "h bye", "h-bye", "half", "½", "="), ByeKind.HALF),
    **dict.fromkeys(("z", "zpb"), ByeKind.ZERO),
    **dict.fromkeys(("", "0", "u", "f", "a", "abs", "n/a", "dnp"), ByeKind.ABSENT),
}
_WITHDRAWALS = ("wd", "w/d", "wdn", "withdrew")
_WORDS = {
    **{"white": "w", "black": "b", "weiss": "w", "schwarz": "b"},
    **{"win": "+", "won": "+", "draw": "=", "drew": "=", "loss": "l", "lost": "l", "t": "d"},
    **{"v": "", "vs": "", "forfeit": "f", "ff": "f"},
}
_HALF = re.compile(r"(?<!\d)(?:0?[.,]50?|1/2)(?!\d)")
_NUMBER, _COLOUR = r"(?P<opponent>\d{1,5})", r"(?P<colour>[wbs])"
_SPELLINGS = [
    re.compile(spelling, re.A)
    for spelling in (
        rf"(?P<mark>[wldxfz+=½-]) ?{_NUMBER}(?: ?/? ?{_COLOUR})?(?P<f> ?f)?",  # W12, +12, L3b
        rf"(?P<mark>[wldxfz+=½-]) ?(?:{_COLOUR}|(?P<f>f)) ?{_NUMBER}",  # +W4
        rf"{_NUMBER} ?{_COLOUR} ?(?P<mark>[wldxfz+=½10-])?(?P<f> ?f)?[*?]?",  # 12w1, 3b½
        rf"{_NUMBER}(?: ?[:/] ?| -? ?|-)(?P<mark>[wldxfz+=½10-])(?: ?/? ?{_COLOUR})?(?P<f> ?f)?",
        rf"{_NUMBER}(?P<mark>[ldxfz+=½-])(?: ?/? ?{_COLOUR})?",  # 12+, 3=/b
        rf"{_COLOUR} ?{_NUMBER}(?:[ :/]?(?P<mark>[wldxfz+=½-]|(?<=[ :/])[10]))?",  # b3, w12 1
        rf"[*?]?{_NUMBER} ?[:*?]?",
    )
]
_SCORED_BYE = re.compile(r"([wld+=½10-]?)[ :]*bye[ :]*([wld+=½10-]?)|0?[ :-]*:? ?([wld+=½1])")
_POINTS_FIRST = re.compile(r"^([10½]|0?[.,]5|1/2) ?\((\d+ ?[wb]?|[wb] ?\d+)\)$")  # 1 (12), 0 (B3)
_SIDE = r"\d{1,3}(?:½|[.,]5)?|½"
MATCH_SCORE = re.compile(rf"({_SIDE})(?: ?[-–:] ?({_SIDE}))?")
_WITH_SCORE = [
    re.compile(spelling)
    for spelling in (
        rf"(?P<game>.*?\d.*?)[ :(]*(?<![\d.,])(?P<score>(?:{_SIDE}) ?[-:] ?(?:{_SIDE}))\)?",
        rf"(?P<score>(?:{_SIDE})(?: ?[-:] ?(?:{_SIDE}))?) ?(?:\(|vs?\.?)(?P<game>.+)",
        rf"(?P<game>\d+ ?[wbs]) ?(?P<score>{_SIDE})",  # 12w2½
    )
]
_FRENCH = str.maketrans({"B": "w", "N": "b", ">": "x", "<": "f"})
FRENCH_BLACK = re.compile(r"[-+=<>] ?\d+ ?N|\d+ ?N ?[-+=10½]")
FORFEIT_SCORE = re.compile(r"[XF](\d+\.[05])")  # a running score, as in X2.0
_FROM_EXCEL = re.compile(r"(-?\d+)[.,]0")


def _reduced(text: str) -> str:
    typed = _POINTS_FIRST.sub(r"\2 \1", plain(text[:80]))
    typed = _HALF.sub("½", re.sub(r"[()\[\]]|#(?=\d)|(?<=^[wldxf])[-:/](?=\d)", " ", typed))
    typed = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), typed)
    return " ".join(_FROM_EXCEL.sub(r"\1", typed).split())


def _bye(typed: str) -> ByeKind | None:
    if typed == "1":
        return None  # an opponent
    if scored := _SCORED_BYE.fullmatch(typed):
        if typed in ("w", "l", "d", "-1"):
            return None
        return _BYE_BY_POINTS[POINTS["".join(filter(None, scored.groups()))[:1] or "1"]]
    bare = typed.strip("-+: .")
    return _BYES.get(bare) or _BYES.get(bare.removeprefix("=").removesuffix("0").strip("-: "))


def lone_ones(cells: Collection[str]) -> dict[str, str]:
    """What "-1" and "1" stand for, if the other cells show it: opponent 1, or a bye's point."""
    if any(re.match(r"[+-] ?(?![01]$)\d", cell) for cell in cells):
        return {"- 1": "-1"}
    if not any(re.fullmatch(r"\d+[wbs][10½]|[wb]\d+ [10½]", cell, re.I) for cell in cells):
        return {}
    bare_opponents = any(cell.isdecimal() and cell not in ("0", "1") for cell in cells)
    return {"-1": "bye"} if bare_opponents else {"-1": "bye", "1": "bye"}


def from_french(text: str) -> str:
    """Translate a cell of a French chart, in which B is White and N is Black."""
    return text.translate(_FRENCH) if re.search(r"\d", text) else text


def match_score(text: str) -> tuple[float, ...]:
    found = MATCH_SCORE.fullmatch(text.removesuffix(":00") if text.count(":") == 2 else text)
    return tuple(parse_number(side) or 0.0 for side in found.groups() if side) if found else ()


@lru_cache(maxsize=4096)
def parse_entry(text: str) -> Entry:
    """Read a cell that holds a whole game or match, or a bye."""
    try:
        return _without_score(text)
    except BadCell:
        for found in filter(None, (way.fullmatch(plain(text[:80])) for way in _WITH_SCORE)):
            with suppress(BadCell):
                if (entry := _without_score(found["game"])).opponent:
                    return entry._replace(score=match_score(found["score"]))
        raise


def _without_score(text: str) -> Entry:
    if is_withdrawal(text) or plain(text) in _WITHDRAWALS:
        return Entry(bye=ByeKind.ABSENT, withdrawn=True)
    typed = _reduced(text)
    if kind := bye_kind(text) or _bye(typed):
        return Entry(bye=kind)
    for place, spelling in enumerate(_SPELLINGS):
        if found := spelling.fullmatch(typed):
            parts = found.groupdict("")
            mark, opponent = parts.get("mark", "").strip(), int(parts["opponent"])
            if not opponent:
                return Entry(bye=_BYE_BY_POINTS[POINTS[mark or "0"]])
            colour = parts.get("colour", "").replace("s", "b")
            forfeit = mark in _FORFEITS or bool(parts.get("f"))
            return Entry(opponent, colour, mark, forfeit, place > 1 and mark in ("+", "-"))
    if typed.startswith("#"):
        raise BadCell(
            f"A spreadsheet took the cell for a formula: {quoted(text)}.",
            "Format the column as Text and type it again.",
        )
    raise BadCell(
        f"{quoted(text)} is neither a game nor a bye.",
        "Write W, D or L and the opponent's number, such as W12; or bye, H or U.",
    )


def parse_colour(text: str) -> str:
    colour = _reduced(text).strip("-")
    if colour not in ("w", "b", "s", ""):
        raise BadCell(f"{quoted(text)} is not a colour.", "Write W or B, or leave it empty.")
    return colour.replace("s", "b")


def parse_parts(opponent: str, colour: str, result: str) -> Entry:
    """Read a round that has a column each for the opponent, the result and perhaps the colour."""
    if (score := match_score(result)) and parse_number(result) not in _MARKS:
        entry = parse_parts(opponent, colour, "")
        return entry if entry.bye else entry._replace(score=score)
    mark = _MARKS.get(parse_number(result)) or _reduced(result).strip("*?")
    forfeit = mark in ("1f", "0f", "+f", "-f")
    mark = mark[0] if forfeit else mark
    if not opponent.strip("-–0 ") and mark != "1":
        return parse_entry(f"0:{mark}" if mark in ("w", "d", "l") else mark)
    entry = parse_entry(opponent if opponent.strip("-–0 ") else "bye")
    if entry.bye is ByeKind.PAIRING and mark in POINTS:
        return Entry(bye=_BYE_BY_POINTS[POINTS[mark]])
    if entry.bye:
        return entry
    if mark and mark not in POINTS:
        raise BadCell(f"{quoted(result)} is not a result.", "Write 1, ½ or 0; or W, D or L.")
    if entry.mark == "w" and mark and not (colour or entry.colour):
        entry = entry._replace(mark="", colour="w")  # beside a result, W12 is White against 12
    if entry.mark and mark and POINTS[entry.mark] != POINTS[mark]:
        raise BadCell(f"{quoted(opponent)} contradicts {quoted(result)}.", "Correct one of them.")
    return entry._replace(
        colour=parse_colour(colour) or entry.colour,
        mark=entry.mark or mark,
        forfeit=entry.forfeit or forfeit or mark in _FORFEITS,
        sign_last=entry.sign_last or mark in ("+", "-"),
    )


def names_game(text: str) -> bool:
    """Whether a cell is plainly a game: an opponent with a result or a colour."""
    try:
        entry = parse_entry(text)
    except BadCell:
        return False
    return bool(entry.opponent and (entry.mark or entry.colour or entry.score))


def names_bye(text: str) -> bool:
    try:
        return parse_entry(text).bye is not None and not text[0].isdecimal()
    except BadCell:
        return False


def names_result(text: str) -> bool:
    """Whether a cell has its own result. W12 may yet be a colour, but then B3 has none."""
    return names_game(text) and (
        parse_entry(text).mark not in ("", "w") or bool(parse_entry(text).score)
    )
