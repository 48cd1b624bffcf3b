"""Whether a command may write a file: never over an input, nor over results that it drops."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pairwatch.adapters import registry
from pairwatch.adapters.common.workbook import is_workbook, read_sheets
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.page import GENERATOR_TAG
from pairwatch.adapters.source import Source
from pairwatch.core.errors import (
    FileAccessError,
    InputError,
    PairwatchError,
    TooLarge,
    UnknownFormat,
)
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.wording import counted
from pairwatch.job.files import READ_ONLY, STATE_FOLDER, is_read_only, load_source
from pairwatch.job.settings.file import is_settings_file

# A game's round, and each side's name and outcome.
Result = tuple[int, frozenset[tuple[str, float]]]

_REMEDY = "Give the output another name, or delete that file first if it is no longer needed."
_STANDINGS = re.compile(r"\W*rank\W+id\W+name\W")
_POINTS = r"(?:\d{0,2}½|1/2|\d{1,3}(?:[.,]5)?)F?"
_SCORE = re.compile(rf"(?<![^\s,;|\"]){_POINTS} ?[-–:] ?{_POINTS}(?![^\s,;|\"])")
# These would get text, under a name by which no program then opens it.
_NEVER_WRITTEN = (".pdf", ".doc", ".docx", ".odt", ".ods", ".xls", ".png", ".jpg")


def ending_of(output: str | None) -> str:
    """The ending of an output's name, where that is to choose the format."""
    if (ending := Path(output or "").suffix.lower()) in _NEVER_WRITTEN:
        raise InputError(
            f"pairwatch writes no {ending} files.",
            'Choose another ending. For paper, print the page that "pairwatch report" makes.',
            str(output),
        )
    return ending


def require_no_input(path: Path, inputs: Sequence[Path]) -> None:
    present = [given for given in inputs if given.exists()]
    # "new/../x" is x once its folder is made, and Windows drops the dots that end a name.
    real = path.resolve()
    is_input = real.exists() and any(map(real.samefile, present))
    if is_input or any(map(is_settings_file, (path.name, real.name))) or STATE_FOLDER in real.parts:
        message = "This is one of the inputs, and pairwatch never writes into an input."
        raise InputError(message, "Give the output another name.", str(path))


def require_replaceable(path: Path, data: bytes, inputs: Sequence[Path]) -> None:
    """Raise `InputError` unless `data` can take the file's place with nothing lost."""
    require_no_input(path, inputs)
    if not (real := path.resolve()).is_file():
        return
    present = [given for given in inputs if given.exists()]
    try:
        old = load_source(real, str(path))
    except TooLarge:
        raise InputError("This file is not one that pairwatch wrote.", _REMEDY, str(path)) from None
    # A result that differs is a correction only if an input was saved after this file.
    corrected = any(given.stat().st_mtime_ns >= real.stat().st_mtime_ns for given in present)
    if old.data != data and (loss := _loss(old, Source(str(path), data), corrected)):
        raise InputError(f"{loss} It is left as it is.", _REMEDY, str(path))
    if is_read_only(real):  # only Windows would refuse by itself
        raise FileAccessError("It cannot be replaced.", READ_ONLY, str(path))


def _loss(old: Source, new: Source, corrected: bool) -> str:
    """A sentence on what only the old file holds, or nothing."""
    if GENERATOR_TAG in old.data[:1000] or _is_standings(old):
        return ""
    if (body := _own_json(old)) is not None:
        return _lost_results(_json_results(body), _results_in(new), corrected)
    try:
        reading = registry.read(old)
    except UnknownFormat:
        return _lost_lines(old, new, corrected)
    except PairwatchError:
        return "This is a tournament file with a mistake in it, and it may hold results."
    if results := _results(reading.event):
        return _lost_results(results, _results_in(new), corrected)
    return _lost_entrants(reading, _reading(new), corrected)


def _is_standings(source: Source) -> bool:
    """Whether this is our plain table of standings, which nobody fills in."""
    if not is_workbook(source):
        return bool(_STANDINGS.match(source.text))
    try:
        first_lines = [next(iter(sheet), None) for sheet in read_sheets(source).values()]
    except PairwatchError:
        return False
    return all(line and _STANDINGS.match(",".join(line.cells)) for line in first_lines)


def _reading(source: Source) -> Reading | None:
    try:
        return registry.read(source)
    except PairwatchError:
        return None


def _results(event: Tournament) -> Counter[Result]:
    names = {who.id: name_key(who.name) or str(who.id) for who in event.entrants}
    return Counter(
        (
            game.round,
            frozenset({(names[game.home], game.home_points), (names[game.away], game.away_points)}),
        )
        for game in event.games
        if not game.is_open
    )


def _own_json(source: Source) -> dict[str, list[dict[str, Any]]] | None:
    if not re.match(rb'\{\s*"version": 1,', source.data):
        return None
    try:
        body: dict[str, list[dict[str, Any]]] = json.loads(source.data)
    except ValueError:
        return None
    return body


def _json_results(body: dict[str, list[dict[str, Any]]]) -> Counter[Result]:
    try:
        names = {who["id"]: name_key(who["name"]) or str(who["id"]) for who in body["entrants"]}
        return Counter(
            (
                game["round"],
                frozenset((names[game[s]], game[f"{s}_points"]) for s in ("home", "away")),
            )
            for game in body["games"]
            if game["away"] is not None and game["status"] != "open"
        )
    except (KeyError, TypeError):  # a pairing, standings or an analysis
        return Counter()


def _results_in(source: Source) -> Counter[Result]:
    if (body := _own_json(source)) is not None:
        return _json_results(body)
    reading = _reading(source)
    return _results(reading.event) if reading else Counter()


def _lost_results(old: Counter[Result], new: Counter[Result], corrected: bool) -> str:
    lost = list((old - new).elements())
    if corrected and new.total() >= old.total():
        # The same game with another score, or with one name spelt another way.
        changed = {(number, name) for number, sides in new - old for name, _ in sides}
        lost = [
            (number, sides)
            for number, sides in lost
            if not any((number, name) in changed for name, _ in sides)
        ]
    return _lacks(counted(len(lost), "result")) if lost else ""


def _lost_entrants(old: Reading, new: Reading | None, corrected: bool) -> str:
    """A sentence if the old entry list would be lost.

    A later list of much the same people may replace it.
    """
    if not old.lists_entrants:
        return ""
    before = {name_key(who.name) for who in old.event.entrants}
    listed = new.event.entrants if new and new.lists_entrants else ()
    gone = before - {name_key(who.name) for who in listed}
    if not gone or (corrected and 2 * len(gone) <= len(before)):
        return ""
    return _lacks(f"a list of {counted(len(before), 'entrant')}")


def _lost_lines(old: Source, new: Source, corrected: bool) -> str:
    """In a file that no reader knows, such as a sheet of text, look for lines with a score."""
    if old.data.startswith((b"PK\x03\x04", b"%PDF")) or "\0" in old.text:
        return "This file is not one that pairwatch wrote, and it may hold results."
    before, after = (
        Counter(" ".join(line.split()) for line in source.text.splitlines() if _SCORE.search(line))
        for source in (old, new)
    )
    lost = before - after
    if not lost or (corrected and after.total() >= before.total()):
        return ""
    return _lacks(counted(lost.total(), "line") + " with a result")


def _lacks(what: str) -> str:
    return f"This file holds {what} that the output lacks."
