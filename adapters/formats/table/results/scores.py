"""One row's result, from whichever of its cells hold points, sets, a shoot-out or a winner."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pairwatch.adapters.common.cells import BadCell, parse_number, quoted
from pairwatch.adapters.common.entrant_cells import without_marks
from pairwatch.adapters.common.results import (
    OPEN,
    Result,
    format_result,
    parse_both,
    parse_result,
    plain,
)
from pairwatch.adapters.common.score_details import Score, gives_up, has_details, parse_score
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.labels import SIDES
from pairwatch.core.model import NO_DETAIL, GameStatus, name_key

Row = Mapping[str, str]
DISAGREEMENT = "The columns disagree about who won."
_VENUES = {"h": "home", "a": "away"}
_OUTSIDE_CHESS = {
    **dict.fromkeys(("-:-", "- : -"), ""),  # still to be played, and no double forfeit
    **dict.fromkeys(("H/W", "H-W", "h/w"), "home w/o"),
    **dict.fromkeys(("A/W", "A-W", "a/w"), "away w/o"),
}
_WHOLE = re.compile(r"\d+ ?[-–:] ?\d")  # both sides' score, typed into the first side's cell
_SET_ROLES = [f"set{number}" for number in range(1, 10)]
_BESIDE_THE_RESULT = frozenset(
    ["winner", "penalties", *_SET_ROLES]
    + [f"{side}_{what}" for side in ("home", "away") for what in ("points", "penalties")]
)
_ONLY_A_REMARK = re.compile(r"\D*|\W*pen\w*\W*\d+\W+\d+\W*|\W*\d+\W+\d+ ?(?:on )?pen\w*\W*", re.I)


_STATUSES = {
    GameStatus.FORFEIT: r"(?:(?:won |win )?by |double )?"
    r"(?:forfeit(?:ed)?|forfait|ff|walk[- ]?over|w/?o|default(?:ed)?|kampflos)(?: win| by .*)?",
    GameStatus.OPEN: r"open|postponed|ppd|scheduled|not (?:played|started)|verlegt|reporté"
    r"|incomplete|suspended|cancell?ed",
}


class RowScore(NamedTuple):
    score: Score
    named: int  # 1 or -1 where a winner is named beside a score that is not level


def margin_sign(result: Result) -> int:
    return (result.home > result.away) - (result.home < result.away)


def read_score(row: Row, header: Header) -> RowScore:
    """Read the points, the result and the winner, which must not contradict each other.

    A winner beside a second leg may have lost that leg, so `named` is left to be checked later.
    """
    text = row.get("result", "")
    if header.sides != "colour" and text in _OUTSIDE_CHESS:
        row = {**row, "result": (text := _OUTSIDE_CHESS[text])}
    elif header.sides == "colour" and text in ("B", "b"):
        row = {**row, "result": (text := "black")}
    elif not (text or "away_points" in row) and _WHOLE.match(row.get("home_points", "")):
        row = {"result" if role == "home_points" else role: cell for role, cell in row.items()}
        text = row["result"]
    if _BESIDE_THE_RESULT.isdisjoint(row) and not has_details(text):  # as on most rows
        return RowScore(parse_score(text), 0)
    return _from_several_cells(row, header)


def with_status(result: Result, note: str) -> Result:
    """A note may say that a score is a forfeit, or that a 0-0 stands for a game still to come."""
    words = re.split(r" - |[,;:(.!]", plain(note[:200]))[0].strip()
    said = next((status for status, word in _STATUSES.items() if re.fullmatch(word, words)), None)
    if said is GameStatus.FORFEIT and result.status is GameStatus.PLAYED:
        return result._replace(status=said)
    return OPEN if said is GameStatus.OPEN and result == Result(0.0, 0.0) else result


def _from_several_cells(row: Row, header: Header) -> RowScore:
    stated = _winner_result(row) if "winner" in row else OPEN
    winner, text = margin_sign(stated), row.get("result", "")
    if header.sides == "venue":
        text = _VENUES.get(text.casefold(), text)
    points, remarks = _points_text(row, header), _remarks(row)
    if has_details(text) and _ONLY_A_REMARK.fullmatch(text) and (points or remarks):
        text, remarks = "", f"{remarks} {text}"
    if remarks and text:
        text = f"{text} {remarks}"
    elif remarks:
        points = f"{points or format_result(_points(row, header))} {remarks}"
    names = row.get("home", ""), row.get("away", "")
    given = [parse_score(cell, *names, winner) for cell in (points, text)]
    if (not points and not text) or (not points and _has_points(row)):
        given[0] = Score(_points(row, header))
    score = _agreed([cell for cell in given if cell.result.status is not GameStatus.OPEN])
    if header.sides == "colour":
        score = score._replace(detail=score.detail._replace(walkover=False))
    if score.result is OPEN:
        return RowScore(Score(stated), 0)
    margin = margin_sign(score.result)
    if stated is OPEN:
        return RowScore(score, 0)
    if not margin and score.through in (0, winner):
        return RowScore(score._replace(through=winner), 0)
    if stated.status is GameStatus.FORFEIT:
        score = score._replace(result=score.result._replace(status=GameStatus.FORFEIT))
    settled = header.sides == "colour" or score.detail.ends_the_tie or not margin or not winner
    if (settled and winner != margin) or (score.through and winner not in (score.through, margin)):
        raise BadCell(DISAGREEMENT, "Correct one of them.")
    return RowScore(score, 0 if settled or score.through else winner)


def _agreed(given: list[Score]) -> Score:
    score, *others = given or [Score(OPEN)]
    for other in others:
        if other.detail.retired:
            return other  # the points are those at the moment of retiring
        if margin_sign(other.result) != margin_sign(score.result):
            raise BadCell(DISAGREEMENT, "Correct one of them.")
        if other.detail != NO_DETAIL or other.through:
            score = other._replace(result=score.result)
        if other.result.status is GameStatus.FORFEIT:
            score = score._replace(result=score.result._replace(status=GameStatus.FORFEIT))
    return score


def _has_points(row: Row) -> bool:
    return "home_points" in row or "away_points" in row


def _points(row: Row, header: Header) -> Result:
    if "home_points" in header.columns and "away_points" in header.columns:
        return parse_both(row.get("home_points", ""), row.get("away_points", ""))
    if "away_points" in row:
        away, home, status = parse_result(row["away_points"])
        return Result(home, away, status)
    return parse_result(row.get("home_points", ""))


def _points_text(row: Row, header: Header) -> str:
    """The cells of both sides' points as one result, if they say more than two numbers."""
    home, away = row.get("home_points", ""), row.get("away_points", "")
    if "away_points" not in header.columns:
        return home if has_details(home) else ""
    if (home + away).isdecimal() or not _has_points(row):
        result = row.get("result", "")
        remark = home and away and has_details(result) and _ONLY_A_REMARK.fullmatch(result)
        return f"{home}-{away}" if remark else ""
    if stays := gives_up(home) or -gives_up(away):
        numbers = [re.sub(r"\D", "", cell) for cell in (home, away)]
        if re.search("ret|rtd", home + away, re.I):
            score = "-".join(number or "0" for number in numbers)
            return f"{score} {'away' if stays > 0 else 'home'} ret."
        return f"{'home' if stays > 0 else 'away'} w/o"
    bracketed = re.search(r"\(\d|w/o|aet", home + away, re.I)
    return f"{home}-{away}" if bracketed and home and away else ""


def _remarks(row: Row) -> str:
    """The cells of the sets and of the shoot-out, as they would follow a score."""
    sets = ", ".join(row[role] for role in _SET_ROLES if row.get(role, "-") != "-")
    if ("home_penalties" in row) != ("away_penalties" in row):
        raise BadCell("Only one side has a score in the shoot-out.", "Fill in both, or neither.")
    kicks = row.get("penalties", "").strip("-")
    if "home_penalties" in row:
        kicks = "-".join(row[f"{side}_penalties"].removesuffix(".0") for side in ("home", "away"))
    return " ".join(filter(None, (sets and f"({sets})", kicks and f"(pens {kicks})")))


def _winner_result(row: Row) -> Result:
    for text in (row["winner"], re.sub(r"\s*\([^()]*\)$", "", row["winner"])):
        if name_key(text) == name_key(row["home"]):
            return Result(1.0, 0.0)
        if name_key(text) == name_key(row["away"]):
            return Result(0.0, 1.0)
    home, away = (without_marks(row[side]) == without_marks(row["winner"]) for side in SIDES)
    if home != away:
        return Result(float(home), float(away))
    with suppress(BadCell):
        if parse_number(row["winner"]) is None:
            return parse_result(row["winner"])
    raise BadCell(
        f"The winner {quoted(row['winner'])} is neither side.", "Write one of the names, or draw."
    )
