"""Notice an export that would take an event's results back to an earlier state."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath

from pairwatch.adapters.contract import Reading, without
from pairwatch.adapters.merge.entrants import is_entry_list
from pairwatch.adapters.merge.exports import count_lost_results
from pairwatch.core.errors import Answer, Notice, Question
from pairwatch.core.progress import count_results
from pairwatch.core.wording import counted
from pairwatch.job.files import base_name, is_among

_COPY = re.compile(r"(?<![a-z])(copy|copie|copia|cópia|kopie|back-?up|bak|old|sicherung)(?![a-z])")
# What Windows and OneDrive add to a name that is taken: a number, or the computer's name.
_CLASH = re.compile(r" ?\(\d+\)|-(?!(?:R|RD|ROUND|V)-?\d+$|FINAL|NEW|FIX|CORR)[A-Z][\w-]+")
_COMPUTER = re.compile(r"laptop|desktop|macbook|imac|surface|\bpc\b", re.I)


def outdated_exports(
    readings: Sequence[Reading], wanted: Collection[str]
) -> tuple[list[Reading], list[Notice]]:
    """The exports that the setting `current_export` sets aside, from readings given oldest first.

    Raises a `Question` where the newest export may be an earlier state of an older one.
    """
    exports = [reading for reading in readings if reading.whole and is_entry_list(reading)]
    # Vega writes its TRF and its crosstable at different times, and the further one counts.
    exports = [reading for reading in exports if reading.format != "vega"]
    if len(exports) < 2:
        return [], []
    aside: list[Reading] = []
    notices = []
    if chosen := [reading for reading in exports if is_among(reading.source.name, wanted)]:
        place = next(at for at, reading in enumerate(exports) if reading is chosen[-1])
        # A later export that carries the event on needs no new answer.
        later = exports[place + 1 :]
        aside = [*exports[:place], *(new for new in later if _step_back(chosen[-1], new, exports))]
        # An answer that was left in the settings must not hold back a later round.
        aside = [old for old in aside if old.event.last_round <= chosen[-1].event.last_round]
        message = f"It is not used, since current_export names {base_name(chosen[-1].source.name)}."
        notices = [
            Notice(message, file=reading.source.name)
            for reading in aside
            if count_lost_results(reading.event, chosen[-1].event)
        ]
    left = without(exports, aside)
    furthest = max(reading.event.last_round for reading in left)
    *rivals, newest = (reading for reading in left if reading.event.last_round == furthest)
    for older in reversed(rivals):
        if difference := _step_back(older, newest, exports):
            answers = (
                Answer(
                    f"{age}, with {counted(count_results(reading.event), 'result')}",
                    "current_export",
                    name,
                )
                for reading, age in ((older, "saved earlier"), (newest, "saved later"))
                if (name := base_name(reading.source.name))
            )
            raise Question(
                f"Which export is the right one? This file {difference} "
                f"{base_name(older.source.name)}, so it may be a backup or an old copy.",
                list(answers),
                newest.source.name,
                otherwise="Or move the wrong file out of the folder.",
            )
    return aside, notices


def _step_back(older: Reading, newer: Reading, exports: Sequence[Reading]) -> str:
    """How the newer export seems to undo the older, in words that precede the older's name."""
    if newer.event.last_round > older.event.last_round:
        return ""
    if (fewer := count_results(older.event) - count_results(newer.event)) > 0:
        return f"has {counted(fewer, 'result')} fewer than"
    copied = _is_named_as_copy(newer, older)
    if changed := count_lost_results(older.event, newer.event):
        before = exports[: next(at for at, reading in enumerate(exports) if reading is older)]
        if copied or any(reading.source.digest == newer.source.digest for reading in before):
            return f"differs in {counted(changed, 'result')} from"
    if copied and (fewer := len(older.event.entrants) - len(newer.event.entrants)) > 0:
        return f"has {counted(fewer, 'entrant')} fewer than"
    return ""


def _is_named_as_copy(reading: Reading, original: Reading) -> bool:
    own, other = (PurePath(base_name(file.source.name)).stem for file in (reading, original))
    if _COPY.search(own.casefold()) and not _COPY.search(other.casefold()):
        return True
    # A browser numbers each download of a page, and there the later one is the newer.
    added = own.removeprefix(other) if own.startswith(other) and not reading.published else ""
    return bool(_CLASH.fullmatch(added) and (added == added.upper() or _COMPUTER.search(added)))
