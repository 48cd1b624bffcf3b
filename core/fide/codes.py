"""Tie-break codes as TRF-2026 writes them, and the editions of their rules (C.07)."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from pairwatch.core.errors import InputError, did_you_mean


class Edition(IntEnum):
    """An edition of the rules for unplayed rounds, under gacrux's number for it."""

    VIRTUAL_OPPONENT = 0
    OWN_SCORE = 1
    CAPPED = 2


EDITION_NAMES = {
    Edition.VIRTUAL_OPPONENT: "FIDE's tie-break rules of before September 2023",
    Edition.OWN_SCORE: "FIDE's tie-break rules of September 2023 to February 2026",
    Edition.CAPPED: "FIDE's tie-break rules of March 2026",
}


def edition_on(day: date | None) -> Edition:
    if day is None or day >= date(2026, 3, 1):
        return Edition.CAPPED
    return Edition.OWN_SCORE if day >= date(2023, 9, 1) else Edition.VIRTUAL_OPPONENT


ORDERS = {
    "OLYMPIAD": ("OSB", "GPTS", "OBH"),
    "OLYMPIAD-2010": ("OSB/V2010", "GPTS", "OBH/V2010"),
    "CSATO-SB": ("OSB/V2010", "PTS", "GPTS"),
    "CSATO-BH": ("CBH/V2010", "PTS", "OSB/V2010"),
    "CSATO-MIX": ("CMIX/V2010", "OSB/V2010", "PTS"),
}

# Each code's meaning, and the letters of the options that it takes besides R and V.
_FOR_ALL = {
    "PTS": ("points", ""),
    "MPTS": ("match points", ""),
    "GPTS": ("game points", ""),
    "DE": ("direct encounter: the place among the tied, or 0 if it does not part them", "P"),
    "WIN": ("wins, played or not", "P"),
    "WON": ("wins at the board", ""),
    "BPG": ("games played with Black", ""),
    "BWG": ("wins with Black", ""),
    "PS": ("progressive score (the scores after each round, added up)", "C"),
    "REP": ("rounds that the entrant chose to play", ""),
    "GE": ("rounds that the entrant chose to play", ""),
    "STD": ("the score counted as 1, ½ and 0", ""),
    "TPN": ("start number", ""),
    "BH": ("Buchholz (the opponents' points, added up)", "CMPF"),
    "FB": ("Fore Buchholz (the opponents' points if the last round were all draws)", "CMP"),
    "AOB": ("the opponents' mean Buchholz", "F"),
    "SB": ("Sonneborn-Berger (each opponent's points times the score against them)", "CMPS"),
    "KS": ("Koya (the points taken from those with at least half the points)", "LP"),
    "ARO": ("the opponents' mean rating", "CMU"),
    "TPR": ("performance rating", "U"),
    "PTP": ("perfect performance rating", "U"),
    "APRO": ("the opponents' mean performance rating", "U"),
    "APPO": ("the opponents' mean perfect performance rating", "U"),
    "RTNG": ("rating", "U"),
    "OSB": ("Olympiad Sonneborn-Berger (opponents' match points times game points scored)", ""),
    "OBH": ("Olympiad Buchholz (the opponents' match points, added up)", ""),
    "CBH": ("Csató's Buchholz: Olympiad Buchholz times match points per match", ""),
    "CMIX": ("Csató's mix of Olympiad Sonneborn-Berger and Buchholz", ""),
}
_FOR_TEAMS = {
    "MPVGP": ("the other of match points and game points", ""),
    "EMMSB": ("opponents' match points times match points scored", "CP"),
    "EMGSB": ("opponents' match points times game points scored", "CP"),
    "EGMSB": ("opponents' game points times match points scored", "CP"),
    "EGGSB": ("opponents' game points times game points scored", "CP"),
    "EDE": ("direct encounter on both scores", "P"),
    "EDEBT": ("direct encounter, then board count, then top boards", "P"),
    "EDEBB": ("direct encounter, then board count, then without bottom boards", "P"),
    "EDET": ("direct encounter, then top boards", "P"),
    "EDEB": ("direct encounter, then without bottom boards", "P"),
    "BC": ("board count", ""),
    "TBR": ("top board results", ""),
    "BBE": ("bottom board elimination", ""),
    "SSSC": ("scores and schedule strength combined", "CPFK"),
}
_KNOWN = _FOR_ALL | _FOR_TEAMS
_OPTIONS = {
    r"C\d{1,2}": "without the lowest {}",
    r"M\d{1,2}": "without the lowest {0} and the highest {0}",
    "P": "with forfeits counted as played",
    "S": "with a round robin's forfeits scored as in a Swiss",
    "F": "with the last round taken as drawn",
    "R": "in reverse",
    r"L[+-]?\d{1,3}": "with the limit {}",
    r"K[1-9]\d{0,2}": "divided by {}",
    r"U\d{1,4}": "with the unrated at {}",
    r"V20\d\d": "by the rules of {}",
}


class Code(NamedTuple):
    name: str
    score: str = ""  # "MP" or "GP", where it is not the event's first score
    options: tuple[str, ...] = ()

    def number(self, letter: str) -> int:
        return next((int(option[1:]) for option in self.options if option[0] == letter), 0)

    def edition(self, usual: Edition) -> Edition:
        year = self.number("V")
        return edition_on(date(year, 12, 31)) if year else usual

    @property
    def meaning(self) -> str:
        score = {"MP": ["on match points"], "GP": ["on game points"]}.get(self.score, [])
        options = (_wording(option).format(option[1:]) for option in self.options)
        return ", ".join([_KNOWN[self.name][0], *score, *options])


def expanded(codes: Iterable[str]) -> Iterator[str]:
    """Upper-case codes, with each named order spelled out."""
    for code in codes:
        word = code.strip().upper()
        yield from ORDERS.get(word.replace("_", "-"), (word,))


def own_name(code: str) -> str:
    """A code without the prefix by which TRF marks an organiser's own tie-break."""
    return code.removeprefix("OTHER_")


def parse(text: str, teams: bool, others: Iterable[str] = ()) -> Code:
    """Read a code. The regulations' own spelling, such as BH-C1, is accepted too."""
    head, *options = re.split(r"/|-(?=[A-Z])", text.upper())
    name, _, score = head.partition(":")
    if name == "ESB" and re.fullmatch("[MG]{2}", score):
        name, score = f"E{score}SB", ""
    if name not in _KNOWN or score not in ("", "MP", "GP"):
        choices = [*(_KNOWN if teams else _FOR_ALL), *ORDERS, *others]
        spelled = (code for code in _KNOWN if _KNOWN[code][0].upper().startswith(text.upper()))
        remedy = did_you_mean(next(spelled, text), choices)
        raise InputError(
            f'"{text}" is not a tie-break that pairwatch knows.',
            remedy or did_you_mean(name, choices) or f"Choose from {', '.join(choices)}.",
        )
    if name in _FOR_TEAMS and not teams:
        raise InputError(f'The tie-break "{text}" is for team events only.', "Remove it.")
    letters = _KNOWN[name][1] + "RV"
    for option in options:
        if not _wording(option) or option[0] not in letters:
            raise InputError(
                f'The tie-break "{text}" cannot take the option "{option}".',
                f"{name} takes {', '.join(letters)}. Options are written as in BH/C1/V2024.",
            )
    return Code(name, score if teams else "", tuple(options))


def _wording(option: str) -> str:
    return next((words for form, words in _OPTIONS.items() if re.fullmatch(form, option)), "")
