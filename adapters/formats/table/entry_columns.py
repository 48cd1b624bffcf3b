"""Tell what each column holds in a table with a row for each entrant."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell, parse_number
from pairwatch.adapters.common.entrant_cells import NO_VALUE, RANK, parse_prior
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.formats.table.chart.columns import RANK_LABELS, round_columns
from pairwatch.adapters.formats.table.header import MOST_COLUMNS, Header, keys_of, labelled
from pairwatch.adapters.formats.table.labels import (
    CHESS_LABELS,
    CLUB_LABELS,
    COMPETITORS,
    ENTRIES,
    LIST_TITLES,
    LOOSE_LABELS,
    NATIONAL_RATING,
    NUMBER_LABELS,
    OF_ENTRANTS,
    OF_OTHER_THINGS,
    OWN_NAME,
    PERHAPS_RATING,
    PLAYERS,
    SCALE_LABELS,
)
from pairwatch.core.model import RatingScale
from pairwatch.core.wording import CHESS

_DIVISIONS = ("division", "event", "tournament", "turnier", "tournoi")
_SECTION_NAME = re.compile(r"(?:open|major|minor|novice|reserve|u(?:nder)? ?\d+s?)$", re.I)
_SURNAME = re.compile(r"[^\W\d][^\d@]*")
_LIKE_ELO = (500, 3000)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_WHEN = re.compile(rf"(old|prev(?:ious)?)|(new|current)|(?:({'|'.join(_MONTHS)})[a-z]*)?(20\d\d+)")
_PRIORS = ("rating", "mu", "fide_id")


def _named(line: Line, keys: Sequence[str]) -> Header | None:
    """The columns of a table that has a row for each entrant."""
    loose = {
        key: (role, 100)
        for key in keys
        for role, pattern in LOOSE_LABELS.items()
        if pattern.match(key)
    }
    persons = {"name", "player", "playername", "fullname", "lastname", "surname"}
    named_otherwise = persons & set(keys) or {("name", 100), ("surname", 100)} & {*loose.values()}
    labels = {**loose, **(PLAYERS if named_otherwise else ENTRIES)}
    own = {key: (labels[key][0], -1) for key in keys if OWN_NAME.fullmatch(key) and key in labels}
    header = labelled(line, keys, labels := labels | own)
    columns = dict(header.columns)
    if {role for role, _ in own.values()} == {"surname", "forename"}:
        columns.pop("name", None)
    if not columns.keys() & {"name", "surname", "forename"} and keys[0] in CLUB_LABELS:
        if any(map(OF_OTHER_THINGS.search, keys)) or line.cells[0].endswith(":") or not keys[1:]:
            return None
        columns = {role: at for role, at in columns.items() if at}
        return replace(header, columns={**columns, "name": 0})
    if "name" not in columns and "surname" not in columns:
        if "forename" not in columns or keys[columns["forename"]] == "first":
            return None
        columns["name"] = columns.pop("forename")
    rivals = tuple(
        (role, at)
        for at, key in enumerate(keys)
        if (role := labels.get(key, ("", 0))[0]) in ("name", "rating")
        and at != columns.get(role, at)
    )
    name = keys[columns.get("name", columns.get("surname", 0))]
    certain = (
        all(key in ENTRIES for key in keys if key)
        or any(keys[columns[role]] in ENTRIES for role in columns.keys() & _PRIORS)
        or name in f"{COMPETITORS} {LIST_TITLES}".split()
    )
    likely = any(map(OF_ENTRANTS.search, keys)) and not any(map(OF_OTHER_THINGS.search, keys))
    return replace(header, columns=columns, rivals=rivals, of_entrants=certain or likely)


def as_chart(line: Line, keys: Sequence[str]) -> Header | None:
    header = _named(line, keys)
    rounds = round_columns(line.cells[:MOST_COLUMNS], line.width) if header else {}
    if not (header and rounds):
        return None
    taken = {at for parts in rounds.values() for at in parts.values()}
    header = _named(line, ["" if at in taken else key for at, key in enumerate(keys)])
    if header is None:
        return None
    columns = {role: at for role, at in header.columns.items() if role not in ("id", "seed")}
    numbers = (keys.index(label) for label in NUMBER_LABELS if label in keys)
    if (at := next(numbers, None)) is not None:
        columns["id"] = at
    return replace(header, columns=columns, rounds=rounds)


def as_entries(line: Line, keys: Sequence[str]) -> Header | None:
    header = _named(line, keys)
    if header is None or {"round", "result", "opponent"} & set(keys):
        return None
    # With no more than these, it may be a ranking list, for which the reader has a remedy.
    bare = len(set(filter(None, keys))) == 3 + ("federation" in header.columns) and "rank" in keys
    if "score" in header.columns and RANK_LABELS & set(keys) and not bare:
        return None  # standings
    return header


def with_surroundings(header: Header, head: Sequence[Line]) -> Header:
    """Add what the lines around the header show: ratings, sections and chess."""
    rows = [line for line in head if header.is_row(line)]
    header = _with_unheaded_surnames(header, rows)
    if "mu" not in header.columns:
        header = _with_likely_ratings(header, rows)
    for at, key in enumerate(keys_of(header.line)):
        if key in _DIVISIONS and any(_SECTION_NAME.match(row.cell(at)) for row in rows):
            header = replace(header, sections_at=at)
    if header.rounds:
        return header
    above = (cell for line in head if line.number <= header.line.number for cell in line.cells)
    chess = any(map(CHESS.search, above)) or any(map(CHESS_LABELS.search, header.keys))
    header = replace(header, of_chess=chess)
    if "rating" in header.columns:
        return _with_latest_rating(header, rows)
    return header if "mu" in header.columns else _with_ranks(header, rows)


def _with_unheaded_surnames(header: Header, rows: Sequence[Line]) -> Header:
    """A heading "Name" that is merged over two columns leaves the second without one."""
    at = header.columns.get("name", header.line.width)
    if header.line.cell(at + 1) or at + 1 >= max(header.line.width, len(header.line.cells)):
        return header
    pairs = [(row.cell(at), row.cell(at + 1)) for row in rows if row.cell(at)]
    halves = {last for first, last in pairs if " " not in first and _SURNAME.fullmatch(last)}
    if header.columns.keys() & {"surname", "forename"} or 3 * len(halves) <= 2 * len(pairs):
        return header
    columns = {role: place for role, place in header.columns.items() if role != "name"}
    return replace(header, columns={**columns, "forename": at, "surname": at + 1})


def _with_likely_ratings(header: Header, rows: Sequence[Line]) -> Header:
    """Add the columns that are ratings only if their numbers could be Elo."""
    for at, key in enumerate(keys_of(header.line)):
        rated = "rating" in header.columns
        likely = PERHAPS_RATING.fullmatch(key) or (key == "rate" and header.rounds)
        if not likely or (rated and not NATIONAL_RATING.fullmatch(key)) or not _like_elo(rows, at):
            continue
        if rated:
            header = replace(header, rivals=(*header.rivals, ("rating", at)))
        else:
            columns = {**header.columns, "rating": at}
            header = replace(header, columns=columns, like_elo=True, of_entrants=True)
    return header


def _with_latest_rating(header: Header, rows: Sequence[Line]) -> Header:
    """Of "Rating 2025" and "Rating 2026", or old and new, take the later if it is filled in."""
    keys, first = keys_of(header.line), header.columns["rating"]
    dates = {
        at: (bool(found[2]), found[4] or "", _MONTHS.index(found[3] or "jan"))
        for at, key in enumerate(keys)
        if (found := _WHEN.search(key)) and _WHEN.sub("", key) == _WHEN.sub("", keys[first])
        if 2 * sum(bool(row.cell(at)) for row in rows) > len(rows)
    }
    latest = max(dates, key=dates.__getitem__, default=first)
    if latest == first or not _WHEN.search(keys[first]):
        return header
    rivals = (*(rival for rival in header.rivals if rival[1] != latest), ("rating", first))
    return replace(header, columns={**header.columns, "rating": latest}, rivals=rivals)


def _like_elo(rows: Sequence[Line], at: int) -> bool:
    try:
        ratings = [*filter(None, (parse_prior("rating", row.cell(at)) for row in rows))]
    except BadCell:
        return False
    return bool(ratings) and min(ratings) >= _LIKE_ELO[0] and max(ratings) <= _LIKE_ELO[1]


def _with_ranks(header: Header, rows: Sequence[Line]) -> Header:
    for at, heading in enumerate(header.line.cells):
        if SCALE_LABELS[RatingScale.RANK].search(heading):
            # A rank may also be a grade, such as "2 dan".
            cells = {row.cell(at) for row in rows} - {heading}
            ranks = [cell for cell in cells if cell.casefold() not in NO_VALUE]
            if ranks and all(
                RANK.fullmatch(cell) or parse_number(cell) is not None for cell in ranks
            ):
                return replace(header, columns={**header.columns, "rating": at})
    return header
