"""Number the rounds of a table of results that has names or dates in place of numbers."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from pairwatch.adapters.common.cells import BadCell
from pairwatch.adapters.common.rounds import is_stage, parse_round, rounds_by_date
from pairwatch.adapters.common.stages import GROUP_STAGE, LAST, Pair, stage_numbers, stage_size
from pairwatch.adapters.formats.table.results.games import Games
from pairwatch.adapters.formats.table.results.rows import NamedRow

NumberedRows = Iterable[tuple[int, NamedRow]]  # with 0 where the row's own cell has the number


def numbered_rows(rows: Iterable[NamedRow], games: Games) -> NumberedRows:
    """The caller adds each row to `games` before taking the next: named rounds depend on them."""
    header = games.header
    if "round" not in header.columns:
        return _by_date(rows, games, "has no round column")
    if "date" in header.columns and header.of_goals:
        rows = list(rows)
        if any(is_stage(row.cells.get("round", "")) for row in rows):
            return _by_date(rows, games, "does not number all its rounds")
    return _with_stages(rows, games)


def _by_date(rows: Iterable[NamedRow], games: Games, lack: str) -> NumberedRows:
    games.note(
        f"The table {lack}, so rounds were numbered in date order, "
        "with nobody playing twice in a round.",
        "Add a round column to number them yourself.",
    )
    kept, appearances = [], Counter[int]()
    for row in rows:
        kept.append(row)
        for who in filter(None, row.ids):
            appearances[who] += 1
            games.source.check_limits(rounds=appearances[who])
    day_first = bool(games.header.keys & {"fthg", "hg", "matchnumber"})  # as those sites write
    dated = [(line.number, cells.get("date", ""), {*ids} - {0} or {0}) for line, cells, ids in kept]
    return zip(rounds_by_date(dated, games.source, day_first), kept, strict=True)


def _with_stages(rows: Iterable[NamedRow], games: Games) -> NumberedRows:
    """The numbered rows, and then the named rounds, which take the numbers that are free."""
    stages: dict[int, list[NamedRow]] = {}
    for named in rows:
        text = named.cells.get("round", "")
        size = LAST.get(text.casefold()) or _stage_of(text)
        if size is None:
            yield 0, named
        else:
            stages.setdefault(size, []).append(named)
    numbers = {number for number, _ in games.opponents}
    for size in LAST.values():
        # R16 is round 16 after a round 15, or among rounds that all have numbers.
        if size - 1 in numbers or (numbers and stages.keys() <= {*LAST.values()}):
            own = stages.get(size, [])
            stages[size] = [row for row in own if _stage_of(row.cells["round"])]
            yield from ((0, row) for row in own if not _stage_of(row.cells["round"]))
    for named in stages.pop(GROUP_STAGE, ()):
        free = (n for n in count(1) if not any((n, who) in games.opponents for who in named.ids))
        yield next(free), named
    stages = {size: own for size, own in stages.items() if own}
    pairs: dict[int, list[Pair]] = {
        size: [frozenset(ids) for _, _, ids in own] for size, own in stages.items()
    }
    others = ((g.round, g.entrants, g.is_open) for _, g in games.by_line)
    for size, number in stage_numbers(pairs, others).items() if stages else ():
        games.stages[number] = size
        yield from ((number, named) for named in stages[size])


@lru_cache(maxsize=256)
def _stage_of(text: str) -> int | None:
    """A named round's `stage_size`, or None if it has a number, as "Group stage 2" has."""
    try:
        parse_round(text)
    except BadCell:
        return stage_size(text)
    return None
