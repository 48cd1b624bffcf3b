"""FIDE's codes for the tie-breaks that a page's annotation names."""

import re

from pairwatch.adapters.chess_results.page import Page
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
_CUT = re.compile(r"\b(cut|median)[ -]?([12])\b", re.I)


def is_game_points(name: str) -> bool:
    return name.casefold().startswith("points (game")


def is_match_points(name: str) -> bool:
    return name.casefold().startswith("matchpoints")


def code_of(name: str) -> str | None:
    """None where the name does not settle it, as "variabel with parameter" hides the cut."""
    if re.fullmatch(r"[A-Z]{2,6}(?::[MG]P)?(?:/[\w+-]+)*", name):  # as we write them
        return name
    if "with parameter" in name.casefold():
        return None
    stated: list[str] = re.findall(rf"\(({_CODE})\)", name)
    named = [code for start, code in _BY_NAME.items() if name.casefold().startswith(start)]
    if not stated + named:
        return None
    return (stated + named)[0] + "".join(f"/{how[0].upper()}{n}" for how, n in _CUT.findall(name))


def tiebreaks_of(page: Page) -> tuple[tuple[str, ...], tuple[Notice, ...]]:
    """All the tie-breaks or none, since a list with a hole would rank differently."""
    names = [name for _, name in sorted(page.annotation.items())]
    if names and (is_game_points(names[0]) or is_match_points(names[0])):
        del names[0]  # the score itself
    points = "MPVGP" if page.header.of_teams else "PTS"
    codes = [
        points if is_game_points(name) or is_match_points(name) else code_of(name) for name in names
    ]
    if None not in codes:
        return tuple(filter(None, codes)), ()
    message = f'The tie-break "{names[codes.index(None)]}" does not say how it is counted.'
    return (), (
        page.notice(message, 'For the official order, set "tiebreaks:" in pairwatch.yaml.'),
    )


def points_column(page: Page) -> int | None:
    """The column of table points. It may be a tie-break's, if the annotation says so."""
    header = page.header
    is_score = is_match_points if header.of_teams else is_game_points
    named = [at for n, at in header.numbered("tiebreak") if is_score(page.annotation.get(n, ""))]
    own = header.all("match_points" if header.of_teams else "points")
    return next(iter(own + named), None)
