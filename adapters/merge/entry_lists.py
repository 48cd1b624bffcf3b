"""Decide who plays, where an event has entry lists that differ."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import PureWindowsPath

from pairwatch.adapters.contract import Reading, without
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.core.advice import Advice
from pairwatch.core.errors import Answer, Notice, Question
from pairwatch.core.identity import EXACT, match_entrants
from pairwatch.core.model import Entrant
from pairwatch.core.wording import counted, listed

ALL = "all"

_FEW = 3  # so many names may come or go in a list of any length
_MOSTLY = 2 / 3
_MEMBERS = re.compile(r"member|mitglied|membre|socio|roster|register(?!ed)|database", re.I)
_RATINGS = re.compile(r"rating|(?<![a-z])(elo|dwz|fide)|grade|grading|seed|prior", re.I)
LATE = re.compile(r"(?<![a-z])(late(?!st)|extra|addition)|nachmeld", re.I)
_DETAILS = ("rating", "rd", "mu", "variance", "club", "federation", "fide_id")


def without_non_players(
    readings: Sequence[Reading], is_wanted: Callable[[str], bool]
) -> tuple[list[Reading], list[Notice]]:
    """The readings, oldest first, with those who do not play taken out of the entry lists.

    `is_wanted` says whether the setting `entry_list` has a name. Raises a `Question` where the
    files, or the sheets of a workbook, do not show who plays.
    """
    lists = [reading for reading in readings if is_entry_list(reading)]
    # An export has the last word on who plays, and a web page is updated by its later copies.
    exported = any(reading.whole for reading in lists)
    if len(lists) < 2 or exported or all(reading.published for reading in lists):
        return list(readings), []
    results = [reading for reading in readings if not is_entry_list(reading)]
    if named := [reading for reading in lists if is_wanted(_name(reading))]:
        return _keeping(named, lists, readings, [part for part in results if part.sheet])
    if is_wanted(ALL):
        return list(readings), []
    outdated = []
    for older, newer in combinations(lists, 2):
        if older.format == newer.format and not older.is_table:
            continue  # a host's lists are merged by that host's own rules
        late = without(lists, [older, newer])
        playing = [*results, *(part for part in late if _is_called(part, LATE))]
        gone, new = _lacking(older, [newer, *playing]), _lacking(newer, [older, *playing])
        if not older.sheet and _is_update(older, newer):  # no sheet is newer than another
            if gone:
                outdated.append(older)
        elif (gone or new) and not (_adds_to(newer, older) or _adds_to(older, newer)):
            raise _question(older, newer, lists)
    current = without(lists, outdated)
    return _keeping(current, lists, readings, results) if outdated else (list(readings), [])


def _name(reading: Reading) -> str:
    return reading.sheet or PureWindowsPath(reading.source.name).name


def _lacking(reading: Reading, others: Sequence[Reading]) -> list[Entrant]:
    """A list's entrants who are in none of the other files."""
    rest = list(reading.event.entrants)
    for other in others:
        found = match_entrants(rest, other.event.entrants, EXACT)
        known = found.ids.keys() | found.candidates.keys()
        if reading.numbered:
            known |= {entrant.id for entrant in other.event.entrants if not entrant.name}
        rest = [entrant for entrant in rest if entrant.id not in known]
    return rest


def _details(reading: Reading) -> set[str]:
    entrants = reading.event.entrants
    return {name for name in _DETAILS if any(getattr(entrant, name) for entrant in entrants)}


def _is_called(reading: Reading, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(_name(reading)))


def _is_update(older: Reading, newer: Reading) -> bool:
    """Whether the newer list is the older one again, with a few names added, changed or gone."""
    size = len(older.event.entrants)
    gone, new = len(_lacking(older, [newer])), len(_lacking(newer, [older]))
    alike = all(
        _is_called(older, kind) == _is_called(newer, kind) for kind in (_MEMBERS, _RATINGS, LATE)
    )
    # A shorter list with more details may only be giving those details.
    columns = _details(newer) == _details(older) or (
        not gone and _details(newer) > _details(older) and new <= _FEW
    )
    return alike and columns and size - gone >= _MOSTLY * size and new <= max(_FEW, size / 2)


def _adds_to(part: Reading, main: Reading) -> bool:
    """Whether a list only adds details, or a few late entries, to the main one."""
    if _is_called(main, _MEMBERS) or _is_called(part, _MEMBERS):
        return False
    size, whole = len(part.event.entrants), len(main.event.entrants)
    new = len(_lacking(part, [main]))
    if _is_called(part, LATE):
        return True
    if new:
        return new == size <= _FEW and not (
            _is_called(part, _RATINGS) or _is_called(main, _RATINGS)
        )
    if _is_called(main, _RATINGS):
        return False
    return (
        _is_called(part, _RATINGS)
        or (bool(_details(part) - _details(main)) and size >= whole / 2)
        or size <= _FEW < whole / 2
    )


def _question(older: Reading, newer: Reading, lists: Sequence[Reading]) -> Question:
    small, large = sorted((older, newer), key=lambda reading: len(reading.event.entrants))
    extra = listed((entrant.name for entrant in _lacking(large, [small])), 3)
    answers = [
        Answer(
            f"only its {counted(len(reading.event.entrants), 'entrant')}",
            "entry_list",
            _name(reading),
        )
        for reading in sorted(lists, key=lambda reading: len(reading.event.entrants))
    ]
    return Question(
        f"Who plays? This list has {counted(len(large.event.entrants), 'name')}, and "
        f"{_name(small)} has {len(small.event.entrants)}. Only here: {extra}.",
        [*answers, Answer("everyone in any of the lists", "entry_list", ALL)],
        large.source.name,
    )


def _keeping(
    chosen: Sequence[Reading],
    lists: Sequence[Reading],
    readings: Sequence[Reading],
    results: Sequence[Reading],
) -> tuple[list[Reading], list[Notice]]:
    """Cut the other lists down to the entrants of the chosen lists and of the results.

    They are kept for details such as ratings.
    """
    others = without(lists, chosen)
    cut, notices = [], []
    for reading in others:
        out = _lacking(reading, [*chosen, *results])
        if out:
            names = listed((entrant.name for entrant in out), 4)
            message = f"Not in {_name(chosen[-1])}, and left out: {names}."
            remedy = Advice(
                'If they play, add them there, or set "entry_list: all".',
                "If they play, add them there, or as late entries under Entrants.",
            )
            notices.append(Notice(message, remedy, reading.source.name))
        gone, event = {entrant.id for entrant in out}, reading.event
        entrants = tuple(entrant for entrant in event.entrants if entrant.id not in gone)
        byes = tuple(bye for bye in event.byes if bye.entrant not in gone)
        if entrants:
            event = replace(event, entrants=entrants, byes=byes, adjustments=())
            cut.append(replace(reading, event=event.with_origin(numbered=False)))
    return [*cut, *without(readings, others)], notices
