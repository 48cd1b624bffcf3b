"""Make an event of a wall chart."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell, quoted
from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.chart.by_opponent import Grid, is_grid
from pairwatch.adapters.formats.table.chart.by_round import Rounds
from pairwatch.adapters.formats.table.chart.cells import Entry
from pairwatch.adapters.formats.table.chart.columns import RANK_LABELS
from pairwatch.adapters.formats.table.chart.games import Seat, join_entries
from pairwatch.adapters.formats.table.chart.rows import Chart
from pairwatch.adapters.formats.table.chart.totals import fitted_to_totals, is_short
from pairwatch.adapters.formats.table.entries import check_distinct, parse_entrant
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.formats.table.mistakes import noted
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    Origin,
    PrintedRank,
    Structure,
    Tournament,
)

_GRID = Declaration(Structure.ROUND_ROBIN, "the table is a grid of everyone against everyone")
_USUAL = Declaration(Structure.SWISS, "a wall chart is usually that of a Swiss", assumed=True)


def read_chart(header: Header, lines: Iterable[Line], source: Source, format: str) -> Reading:
    chart = Chart(header, lines, source)
    grid = Grid(chart) if is_grid(chart) else None
    cells = _Cells(chart, grid or Rounds(chart).checked())
    check_distinct(list(cells.entrants.values()), list(chart.lines.values()), source)
    league = grid.league_games() if grid else []
    games = league + cells.games()
    entrants = cells.with_withdrawals()
    event = Tournament(
        entrants=entrants,
        games=tuple(games),
        byes=tuple(cells.byes(last=max((game.round for game in games), default=0))),
        chess=_is_chess(entrants, games) and not league,
        origin=Origin(declared=_GRID if grid else _USUAL),
    )
    event = event.with_rules(cycles=2) if grid and grid.is_double else event
    event = fitted_to_totals(_with_match_scores(event, chart), chart)
    return Reading(
        event.with_origin(
            numbered=_has_start_numbers(event, chart), printed_ranks=tuple(_ranks(event, chart))
        ),
        source,
        format,
        whole=bool(games),
        lines=chart.lines,
        notices=tuple(chart.notices),
        rounds_known=not grid,
    )


class _Cells:
    """The entrants, and what the chart says of each one's rounds."""

    def __init__(self, chart: Chart, layout: Grid | Rounds) -> None:
        self.chart, self.is_grid = chart, isinstance(layout, Grid)
        self.entrants: dict[int, Entrant] = {}
        self.entries: dict[Seat, Entry] = {}
        self.texts: dict[Seat, str] = {}
        with collecting() as mistakes:
            for who, row in chart.rows.items():
                with noted(mistakes, chart.source, row.line.number):
                    self.entrants[who] = replace(parse_entrant(row.cells), id=who)
                for column, parts in chart.header.rounds.items():
                    with noted(mistakes, chart.source, row.line.number):
                        text = " ".join(map(row.line.cell, parts.values()))
                        for number, entry in layout.entries(who, column).items():
                            self.entries[number, who], self.texts[number, who] = entry, text

    def games(self) -> list[Game]:
        """The games, under the numbering of opponents in which the cells agree best."""
        chart, attempts = self.chart, []
        for numbers in chart.numberings:
            ids = dict(zip(numbers, chart.rows, strict=True))
            renamed = {
                seat: entry if entry.bye else entry._replace(opponent=ids.get(entry.opponent, 0))
                for seat, entry in self.entries.items()
            }
            attempts.append((*join_entries(renamed), renamed))
            if not attempts[-1][1]:
                break
        games, disputed, renamed = min(attempts, key=lambda attempt: len(attempt[1]))
        # Only the totals tell 0-0 or ½-0 from a slip.
        totalled = {who for who, row in chart.rows.items() if "score" in row.cells}
        short = () if any(map(scoring.is_match_score, games)) else filter(is_short, games)
        disputed += [(game.round, game.home) for game in short if game.entrants - totalled]
        with collecting() as mistakes:
            for number, who in disputed:
                with noted(mistakes, chart.source, chart.lines[who]):
                    opponent = self.entrants.get(renamed[number, who].opponent)
                    raise self._dispute(number, self.entrants[who], opponent)
        return games

    def _dispute(self, number: int, entrant: Entrant, opponent: Entrant | None) -> BadCell:
        when = "" if self.is_grid else f"In round {number} "
        own = f"{when}{entrant.name} has {quoted(self.texts[number, entrant.id])}"
        if opponent is None or opponent is entrant:
            return BadCell(f"{own}, but no other entrant has that number.", "Correct it.")
        theirs = self.texts.get((number, opponent.id))
        return BadCell(
            f"{own}, but {opponent.name} has {quoted(theirs) if theirs else 'nothing'} "
            f"on line {self.chart.lines[opponent.id]}.",
            "Correct one of the two cells.",
        )

    def byes(self, last: int) -> Iterator[Bye]:
        """A blank is an absence, except in the latest round, where it may not be typed yet."""
        for number in range(1, (last if self.is_grid else len(self.chart.header.rounds)) + 1):
            for who in self.chart.rows:
                entry = self.entries.get((number, who))
                if entry is None:
                    if number < last and not self.is_grid:
                        yield Bye(number, who, ByeKind.ABSENT)
                elif entry.bye and number <= last:
                    yield Bye(number, who, entry.bye)
                elif entry.bye and self.texts[number, who].strip("-–—:.0 ") and not entry.withdrawn:
                    asked = ByeKind.FULL if entry.bye is ByeKind.PAIRING else entry.bye
                    yield Bye(number, who, asked)

    def with_withdrawals(self) -> tuple[Entrant, ...]:
        """The entrants by id. A withdrawal counts if no game follows it."""
        entrants, seats = dict(self.entrants), sorted(self.entries.items())
        latest = {who: number for (number, who), entry in seats if entry.opponent}
        for (number, who), entry in reversed(seats):
            if entry.withdrawn and number > latest.get(who, 0):
                entrants[who] = replace(entrants[who], withdrawn_from=number)
        return tuple(entrants[who] for who in sorted(entrants))


def _is_chess(entrants: Sequence[Entrant], games: Sequence[Game]) -> bool:
    """Whether the chart is of chess: it has colours, FIDE ids, or ratings and draws."""
    rated = any(entrant.rating for entrant in entrants)
    drawn = any(game.home_points == 0.5 for game in games)
    coloured = any(game.sides_known for game in games)
    return coloured or (rated and drawn) or any(entrant.fide_id for entrant in entrants)


def _with_match_scores(event: Tournament, chart: Chart) -> Tournament:
    if not any(map(scoring.is_match_score, event.games)):
        return event
    answer = chart.source.answer("results")
    try:
        event = scoring.with_inferred_scoring(event, event.games, answer=answer)
    except scoring.StrayScore as stray:
        notice = Notice(
            stray.message, stray.remedy, chart.source.name, chart.lines[stray.game.home]
        )
        raise scoring.games_or_matches(notice, answer) from None
    return replace(event, games=tuple(scoring.scored_game(event, game) for game in event.games))


def _has_start_numbers(event: Tournament, chart: Chart) -> bool:
    """Whether the rows have start numbers. Numbers in order of points, not rating, are places."""
    if len(chart.numberings) == 1:
        return False
    by_points = all(event.points[a] >= event.points[b] for a, b in pairwise(sorted(chart.rows)))
    ratings = [entrant.rating for entrant in event.entrants if entrant.rating]
    return not (event.games and by_points) or ratings == sorted(ratings, reverse=True)


def _ranks(event: Tournament, chart: Chart) -> Iterator[PrintedRank]:
    """The chart's own places. A shared one is written as "2-3" or "2=", and then left blank."""
    labels = enumerate(chart.header.line.cells)
    column = next((at for at, label in labels if label_key(label) in RANK_LABELS), None)
    rank = 0
    for who, row in chart.rows.items():
        if found := re.search(r"\d{1,5}", row.line.cell(column)):
            rank = int(found[0])
        if rank:
            yield PrintedRank(who, rank, event.points[who])
