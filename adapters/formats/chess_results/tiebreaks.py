"""FIDE's codes for the tie-breaks that a page's annotation names."""

import re

from pairwatch.adapters.common.cells import parse_number
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.view import View
from pairwatch.core.advice import Advice, Widget
from pairwatch.core.errors import Notice

_CODE = r"DE|WIN|WON|BPG|BWG|PS|REP|STD|TPN|BH|AOB|FB|SB|KS|ARO|TPR|PTP|APRO|APPO|RTNG|E[MG]{2}SB"
_BY_NAME = {
    "direct encounter": "DE",
    "fore buchholz": "FB",
    "buchholz tie-break": "BH",
    "sonneborn berger tie-break": "SB",
    "sonneborn-berger-tie-break": "SB",
    "the greater number of victories": "WIN",
    "most black": "BPG",
    "koya": "KS",
}
# These older tie-breaks keep the virtual opponent, whatever the event's date.
_VARIABLE = {
    "buchholz tie-breaks (variabel": [f"BH{cut}/V2022" for cut in ("", "/C1", "/C2", "/M1", "/M2")],
    "sonneborn-berger-tie-break variable": ["SB/V2022"],
}
_CUT = re.compile(r"\b(cut|median)[ -]?([12])\b", re.I)


def is_game_points(name: str) -> bool:
    return name.casefold().startswith("points (game")


def _is_match_points(name: str) -> bool:
    return name.casefold().startswith("matchpoints")


def code_of(name: str) -> str | None:
    """The code for a tie-break's name, or None if the name leaves it open, as by hiding the cut."""
    if re.fullmatch(r"[A-Z]{2,6}(?::[MG]P)?(?:/[\w+-]+)*", name):  # as we write them
        return name
    if "with parameter" in name.casefold():
        return None
    stated: list[str] = re.findall(rf"\(({_CODE})\)", name)
    named = [code for start, code in _BY_NAME.items() if name.casefold().startswith(start)]
    if not stated + named:
        return None
    code = (stated + named)[0]
    options = [f"{how[0].upper()}{count}" for how, count in _CUT.findall(name)]
    if code in ("BH", "SB") and (year := re.search(r"\((20\d\d)\)", name)):
        if "forfeited games count" in name.casefold():
            options.append("P")
        elif code == "SB":
            options.append("S")  # the site leaves forfeits out even in a round robin
        options.append(f"V{year[1]}")
    return "/".join([code, *options])


def tiebreaks_of(page: Page, view: View) -> tuple[tuple[str, ...], tuple[Notice, ...]]:
    """All the tie-breaks or none, since a list with a hole would rank differently."""
    codes = []
    for number, name in sorted(page.annotation.items()):
        if is_game_points(name) or _is_match_points(name):
            if number > 1:  # the first is the score itself
                codes.append("MPVGP" if page.header.of_teams else "PTS")
        elif code := _as_printed(page, view, number) or code_of(name):
            codes.append(code)
        else:
            message = f'The tie-break "{name}" does not say how it is counted.'
            remedy = Advice(
                'For the official order, set "tiebreaks:" in pairwatch.yaml.',
                "For the official order, set the tie-breaks under Settings.",
                Widget.SETTINGS,
            )
            return (), (page.notice(message, remedy),)
    return tuple(codes), ()


def _as_printed(page: Page, view: View, number: int) -> str | None:
    """Where a name hides the parameters, find those that give every printed value."""
    name, column = page.annotation[number].casefold(), dict(page.header.numbered("tiebreak"))
    candidates = next((codes for start, codes in _VARIABLE.items() if name.startswith(start)), ())
    event = view.event
    if not (candidates and view.whole and event.games and number in column) or event.matches:
        return None
    from pairwatch.core.fide.tiebreaks import tiebreak_values

    cells = {line.number: line.cell(column[number]) for line in page.rows()}
    printed = {who: parse_number(cells[line]) for who, line in view.lines.items()}
    for then in (event, event.after_round(event.last_round - 1)):  # it may lag by a round
        for code in candidates if then.games else ():
            [values] = tiebreak_values(then, [code]).values()
            if all(values.get(who) == shown for who, shown in printed.items()):
                return code
    return None


def points_column(page: Page) -> int | None:
    """The column of table points. It may be a tie-break's, if the annotation says so."""
    header = page.header
    is_score = _is_match_points if header.of_teams else is_game_points
    named = [at for n, at in header.numbered("tiebreak") if is_score(page.annotation.get(n, ""))]
    own = header.all("match_points" if header.of_teams else "points")
    return next(iter(own + named), None)
