"""The table of standings: the official order, LLSM and EM side by side."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import floor, log10

from pairwatch.adapters.page.glossary import meanings
from pairwatch.adapters.page.rankings import Rankings
from pairwatch.core.fide.codes import own_name
from pairwatch.core.fide.tiebreaks import describe
from pairwatch.core.model import is_chess
from pairwatch.core.results import Row
from pairwatch.core.wording import points_text

_OFFICIAL = "Official"
_MOST_DECIMALS = 4
_WEIGHTED = ("LLSM", "EM")
_WEIGHT = (("Weight", "the entrant's share of the field's strength: all shares add up to 1"),)


@dataclass(frozen=True, slots=True)
class Column:
    group: str
    label: str
    cells: Sequence[str]
    kind: str = "figure"  # or "count", "points", "rank", or "weight", which sorts as its rank

    @property
    def style(self) -> str:
        return "pts" if self.kind == "points" else self.kind


@dataclass(frozen=True)
class StandingsTable:
    heading: str
    order: str  # one sentence on what the first column is
    order_name: str
    rows: Sequence[Row]
    moves: Sequence[int] | None  # places gained since the round before
    columns: Sequence[Column]
    legend: Mapping[str, str]
    notes: Sequence[str] = ()
    by_stage: bool = False  # the table follows the bracket

    @cached_property
    def places(self) -> dict[int, int]:
        """Each entrant's row. Unlike a rank, it is never shared."""
        return {row.id: place for place, row in enumerate(self.rows, 1)}

    @property
    def groups(self) -> list[tuple[str, int]]:
        """The headings above the columns, each with its width."""
        runs = groupby(self.columns, key=lambda column: column.group)
        return [(group, len(list(run))) for group, run in runs]


def standings_table(rankings: Rankings, in_play: int | None = None) -> StandingsTable:
    """The page's table of standings. `in_play` is a round that is not over."""
    rows = rankings.table.rows
    if not rankings.reached:
        return StandingsTable(
            "Entrants", "No game has a result yet.", rankings.order, rows, None, (), {}
        )
    previous = rankings.previous
    return StandingsTable(
        heading=_heading(rankings, in_play),
        order=_order(rankings),
        order_name=rankings.order,
        rows=rows,
        moves=[previous[row.id] - row.rank for row in rows] if previous else None,
        columns=columns(rankings),
        legend=dict([*_movement(rankings), *legend(rankings), *_WEIGHT[: len(rankings.weights)]]),
        notes=rankings.table.notes,
        by_stage=bool(rankings.ranker.stages) and rankings.ranker.officially_ordered,
    )


def columns(rankings: Rankings) -> list[Column]:
    return [*_record(rankings), *_points(rankings), *_official(rankings), *_methods(rankings)]


def _heading(rankings: Rankings, in_play: int | None) -> str:
    when = f"{'during' if in_play == rankings.reached else 'after'} round {rankings.reached}"
    return f"Standings {rankings.table.during.lower() or when}"


def _order(rankings: Rankings) -> str:
    method = rankings.table.method
    official = "the stage reached" if rankings.ranker.stages else "points and tie-breaks"
    if rankings.table.in_group_stage:
        official = "the place in the group"
    if method == "bayes":
        return "Ranked by estimated strength. The official order is beside it."
    if method.upper() in rankings.weights:
        return (
            f"Ranked by {method.upper()}, which allows for the strength of each opponent. "
            f"The official order, by {official}, is beside it."
        )
    return f"Ranked in the official order, by {official}."


def _has_game_points(rankings: Rankings) -> bool:
    """Whether game points need a column. Outside chess, a tie-break may show them as goals."""
    event = rankings.event
    return event.matches and (is_chess(event) or "GF" not in _tiebreaks(rankings))


def _has_record(rankings: Rankings) -> bool:
    return not is_chess(rankings.event) and not rankings.ranker.stages


def _record(rankings: Rankings) -> Iterator[Column]:
    """Played, won, drawn and lost, with forfeits but without games that were struck out."""
    if not _has_record(rankings):
        return
    event = rankings.event
    counts = Counter(
        pair
        for game in event.games
        if not game.is_open and game.awarded != (0, 0)
        for pair in zip((game.home, game.away), event.outcomes(game), strict=True)
    )
    for label, outcomes in {"P": (1, 0.5, 0), "W": (1,), "D": (0.5,), "L": (0,)}.items():
        totals = (sum(counts[id_, outcome] for outcome in outcomes) for id_ in rankings.ranks)
        yield Column("", label, list(map(str, totals)), "count")


def _points(rankings: Rankings) -> Iterator[Column]:
    rows, matches = rankings.table.rows, _has_game_points(rankings)
    yield Column("", "MP" if matches else "Pts", [points_text(r.points) for r in rows], "points")
    if matches:
        yield Column("", "GP", [points_text(row.game_points or 0) for row in rows], "points")


def _official(rankings: Rankings) -> Iterator[Column]:
    if official := rankings.official:
        if rankings.table.method != "official":  # or the first column has it already
            yield _ranks(_OFFICIAL, official.ranks, rankings)
        for code in _tiebreaks(rankings):
            values = [official.columns[code][id_] for id_ in rankings.ranks]
            yield Column(_OFFICIAL, code, _aligned(values, _decimals_needed(values)))


def _methods(rankings: Rankings) -> Iterator[Column]:
    for name, found in rankings.weights.items():
        decimals = 3 - floor(log10(max(found.weight.values())))
        weights = [found.weight.get(id_) for id_ in rankings.ranks]
        yield _ranks(name, found.rank, rankings)
        yield Column(name, "Weight", _aligned(weights, decimals), "weight")
    if rankings.table.method == "bayes":
        yield Column("Strength", "Elo", _aligned([row.value for row in rankings.table.rows], 0))


def _ranks(group: str, ranks: Mapping[int, int], rankings: Rankings) -> Column:
    return Column(group, "Rank", [str(ranks.get(id_, "")) for id_ in rankings.ranks], "rank")


def _tiebreaks(rankings: Rankings) -> list[str]:
    """Their codes, less LLSM and EM, which have columns of their own."""
    codes = rankings.official.columns if rankings.official else ()
    return [code for code in codes if own_name(code) not in _WEIGHTED]


def _decimals_needed(values: Sequence[float | None]) -> int:
    known = {round(value, _MOST_DECIMALS) for value in values if value is not None}
    enough = (n for n in range(_MOST_DECIMALS) if all(round(value, n) == value for value in known))
    return next(enough, _MOST_DECIMALS)


def _aligned(values: Sequence[float | None], decimals: int) -> list[str]:
    return ["" if value is None else f"{value:z.{decimals}f}" for value in values]


def _movement(rankings: Rankings) -> Iterator[tuple[str, str]]:
    if rankings.previous:
        yield "▲ ▼", f"places gained or lost in {rankings.order} since round {rankings.reached - 1}"


def legend(rankings: Rankings) -> Iterator[tuple[str, str]]:
    if _has_record(rankings):
        yield "P, W, D, L", "played, won, drawn and lost"
    if rankings.weights and any(row.few_games for row in rankings.table.rows):
        yield "*", "played under half as many games as others, so the weights are less sure"
    if _has_game_points(rankings):
        yield "MP, GP", "match points and game points"
    yield from ((code, describe(code)) for code in _tiebreaks(rankings))
    yield from meanings(rankings.weights).items()
