"""Tell what each column holds in a table of results."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell, parse_number, parse_whole
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import parse_both, parse_result
from pairwatch.adapters.formats.table.header import Header, keys_of, labelled
from pairwatch.adapters.formats.table.labels import (
    CHESS_DETAILS,
    FOR_BOTH_SIDES,
    FOR_EACH_SIDE,
    MATCH_LABELS,
    RESULTS,
    SIDES,
)
from pairwatch.core.model import GameStatus
from pairwatch.core.validate import SINGLE_RESULTS

_POINTS = ("home_points", "away_points")
_TWO_NUMBERS = re.compile(r"[\d½]+ ?[-–] ?[\d½]")


def as_results(line: Line, keys: Sequence[str]) -> Header | None:
    for style, labels in RESULTS.items():
        header = labelled(line, _by_side(keys, style), labels, style)
        columns = header.columns
        sides, scored = len(columns.keys() & SIDES), header.is_scored
        if style == "player":
            if sides == 2 and "round" in columns and "result" in columns:
                return replace(header, sides="order", by_player=True)
        elif style == "outcome":
            if sides == 2:
                return replace(
                    header, sides="order", columns={**columns, "winner": columns["home"]}
                )
        elif (sides == 2 and (scored or "round" in columns)) or (
            sides and scored and "round" in columns and "loser" not in keys
        ):
            # The first team is at home in a first leg, and in openfootball's tables.
            at_home = style == "order" and ("ft" in keys or "leg1" in columns)
            if style == "order" and _is_chess_pairing(header, keys):
                header = replace(header, sides="colour")
            return _with_sides_in_order(replace(header, sides="venue") if at_home else header)
    header = labelled(line, keys, RESULTS["venue"], "venue")
    at = next((at for at, key in enumerate(keys) if key in MATCH_LABELS), None)
    if at is not None and "result" in header.columns and not header.columns.keys() & SIDES:
        return replace(header, columns={**header.columns, "match": at})
    return None


def _is_chess_pairing(header: Header, keys: Sequence[str]) -> bool:
    """A program's list has White first. A match card, whose colours alternate, has no numbers."""
    twice = {key for key in keys if keys.count(key) == 2}
    numbered = bool(twice & {"tnr", "sno", "snr"}) and not twice & {"team", "mannschaft"}
    return header.has_like_sides and numbered and bool(twice & CHESS_DETAILS)


def _by_side(keys: Sequence[str], style: str) -> list[str]:
    """Turn "Score" and "Score" into the first side's and the second's."""
    if "date" in keys:  # then a stage may be just "League"
        keys = ["" if key in ("stage", "phase", "session") else key for key in keys]
    if style == "order" and {"result", "res", "ergebnis"} & {*keys}:
        keys = [
            f"player{1 + (keys.index(key) < at)}"
            if key in FOR_BOTH_SIDES and keys.count(key) == 2
            else key
            for at, key in enumerate(keys)
        ]
    # In chess, or beside a result, two columns of points are the points so far.
    if style != "colour" and not {"result", "res", "score"} & {*keys}:
        keys = [
            "score" if key in ("pts", "points") and keys.count(key) == 2 else key for key in keys
        ]
    return [
        f"{FOR_EACH_SIDE[key].strip('_')}{'a' if keys.index(key) == at else 'b'}"
        if key in FOR_EACH_SIDE and keys.count(key) == 2
        else key
        for at, key in enumerate(keys)
    ]


def _with_sides_in_order(header: Header) -> Header:
    """Where the away side comes first, so does the first of two columns with one heading."""
    columns, cell = dict(header.columns), header.line.cell
    if columns.get("home", 0) < columns.get("away", 0):
        return header
    for suffix in {*FOR_EACH_SIDE.values()}:
        home, away = (columns.get(side + suffix) for side in SIDES)
        if home is not None and away is not None and cell(home) == cell(away):
            columns |= {f"home{suffix}": away, f"away{suffix}": home}
    return replace(header, columns=columns)


def with_names_beside_numbers(header: Header, rows: Sequence[Line]) -> Header:
    """Under "White, Name, Black, Name", the colours head the start numbers."""
    columns = dict(header.columns)
    names = [at for at, key in enumerate(keys_of(header.line)) if key in FOR_BOTH_SIDES]
    sides = sorted(columns.keys() & SIDES, key=columns.__getitem__)
    cells = [row.cell(columns[side]) for row in rows for side in sides]
    numbered = 2 * sum(map(bool, map(parse_whole, cells))) > sum(map(bool, cells))
    if len(names) == len(sides) == 2 and numbered:
        for side, at in zip(sides, names, strict=True):
            columns |= {f"{side}_no": columns[side], side: at}
    return replace(header, columns=columns)


def with_score_columns(header: Header, rows: Sequence[Line]) -> Header:
    """Add what the first rows show of the columns that hold the score."""
    columns = header.columns
    if not columns.keys() >= {"result", *_POINTS}:
        return _with_split_score(header, rows)
    # Beside a result, two columns of points may be the points so far, or the league's points.
    cells = ([row.cell(columns[role]) for role in ("result", *_POINTS)] for row in rows)
    fits = [_is_the_score(header, *own) for own in cells if all(own[1:])]
    if 2 * sum(fits) >= len(fits) or header.of_goals:
        return header
    return replace(header, columns={r: at for r, at in columns.items() if r not in _POINTS})


def _is_the_score(header: Header, result: str, home: str, away: str) -> bool:
    try:
        stated, points = parse_result(result), parse_both(home, away)
    except BadCell:
        return True
    if stated.status is GameStatus.OPEN:
        return header.sides != "colour" or points.home + points.away == 1
    if header.sides != "colour" and stated[:2] in SINGLE_RESULTS:
        return True  # the result only says who won
    return stated[:2] == points[:2]


def _with_split_score(header: Header, rows: Sequence[Line]) -> Header:
    """A score may take two cells, or three with a dash between, under one heading or none."""
    columns, cell = dict(header.columns), header.line.cell
    home, away = columns.get("home", 0), columns.get("away", 0)
    left = min(home, away)
    first = columns.pop("result", left + 1 if not cell(left + 1) else -1)
    roles = [f"{side}_points" for side in (SIDES if home < away else reversed(SIDES))]
    for last in (first + 1, first + 2) if first >= 0 and home != away else ():
        scores = [(row.cell(first), row.cell(last)) for row in rows if row.cell(first)]
        numbers = [pair for score in scores if None not in (pair := [*map(parse_number, score)])]
        if header.sides == "colour" and all((own or 0) <= 1 for own, _ in numbers):
            # White's score alone may have some other number beside it.
            numbers = [pair for pair in numbers if (pair[1] or 0) <= 1]
        if not (cell(first + 1) or cell(last)) and 2 * len(numbers) > len(scores):
            return replace(header, columns={roles[0]: first, roles[1]: last} | columns)
    # "Au, 2-1, Berg": the whole score stands between the sides.
    between = not header.is_scored and away == home + 2 and cell(home + 1) in ("", "v", "vs")
    if between and any(_TWO_NUMBERS.match(row.cell(home + 1)) for row in rows):
        return replace(header, columns={**columns, "result": home + 1})
    return header
