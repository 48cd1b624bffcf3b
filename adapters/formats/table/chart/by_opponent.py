"""Read the cells of a round robin's grid, whose columns are the opponents."""

import re
from itertools import product

from pairwatch.adapters.common.cells import parse_number, parse_whole
from pairwatch.adapters.common.crosstable import berger_round
from pairwatch.adapters.formats.table.chart import cells as chart_cells
from pairwatch.adapters.formats.table.chart.by_round import Rounds
from pairwatch.adapters.formats.table.chart.cells import Entry
from pairwatch.adapters.formats.table.chart.columns import DIAGONAL, repeats_a_round
from pairwatch.adapters.formats.table.chart.rows import Chart
from pairwatch.core.model import Game

_ONE_OR_TWO = re.compile(r"[10½=+-](?: ?[10½=+-])?")


def is_grid(chart: Chart) -> bool:
    """Whether the numbered columns are the opponents of a round robin, and not rounds."""
    columns = chart.header.rounds
    if columns.keys() != chart.rows.keys() or repeats_a_round(columns):
        return False
    if any("cell" not in parts for parts in columns.values()):
        return False
    if any(_cell(chart, who, who).strip(DIAGONAL) for who in chart.rows):
        return False
    cells, two_cycles = chart.cells(), _has_two_cycles(chart)
    scores = [cell for cell in cells if chart_cells.match_score(cell)]
    if not two_cycles and any(map(chart_cells.names_game, {*cells} - {*scores})):
        return all(  # each game stands under its opponent's number, as all W3 under 3
            chart_cells.parse_entry(cell).opponent == opponent
            for who, opponent in product(chart.rows, repeat=2)
            if chart_cells.names_game(cell := _cell(chart, who, opponent))
        )
    labels = (chart.header.line.cells[parts["cell"]] for parts in columns.values())
    results = any(parse_number(c) in (1, 0.5, 0) or c.upper() in ("W", "D") for c in cells)
    return all(map(parse_whole, labels)) and (bool(scores) or results or two_cycles)


def _cell(chart: Chart, entrant: int, opponent: int) -> str:
    return chart.rows[entrant].line.cell(chart.header.rounds[opponent]["cell"])


def _has_two_cycles(chart: Chart) -> bool:
    """Whether cells hold two games each, as 1 0 or ½1. By itself, 10 or 1½ is one score."""
    cells = [cell for cell in chart.cells() if cell.strip(DIAGONAL)]
    plainly_two = any(cell[1:] and (" " in cell or cell[0] in "0½=") for cell in cells)
    return plainly_two and all(map(_ONE_OR_TWO.fullmatch, cells))


def _home_matches(chart: Chart) -> dict[tuple[int, int], tuple[float, ...]]:
    """A league's scores, where each cell is the home match of its row and no mirror."""
    scores = {
        pair: score
        for pair in product(chart.rows, chart.header.rounds)
        if len(score := chart_cells.match_score(_cell(chart, *pair))) == 2
    }
    mirrored = sum(scores.get(pair[::-1]) == score[::-1] for pair, score in scores.items())
    return scores if 2 * mirrored < len(scores) else {}


class Grid:
    """The rounds are not in a grid, so they are taken from the Berger table."""

    def __init__(self, chart: Chart) -> None:
        chart.source.check_limits(rounds=max(chart.rows))
        self.chart, self._rounds = chart, Rounds(chart)
        self._places = {who: place for place, who in enumerate(sorted(chart.rows), 1)}
        self._cycle = len(chart.rows) - 1 + len(chart.rows) % 2  # the rounds in which all meet once
        self._two_cycles = _has_two_cycles(chart)
        self._home_matches = _home_matches(chart)

    @property
    def is_double(self) -> bool:
        matches = self._home_matches
        return self._two_cycles or any(pair[::-1] in matches for pair in matches)

    def _round(self, entrant: int, opponent: int) -> int:
        return berger_round(self._places[entrant], self._places[opponent], self._cycle + 1)

    def league_games(self) -> list[Game]:
        """The matches that have only one cell, and so need no answer."""
        games = []
        for (home, away), score in self._home_matches.items():
            is_return = home > away and (away, home) in self._home_matches
            number = self._round(home, away) + self._cycle * is_return
            games.append(Game(number, home, away, score[0], score[1]))
        return sorted(games, key=lambda game: game.round)

    def entries(self, entrant: int, column: int) -> dict[int, Entry]:
        """What one of an entrant's cells says, by round."""
        text, matches = _cell(self.chart, entrant, column), self._home_matches
        blank = text.strip("*. ") in (("", "-", "–", "-:-") if matches else ("", "-:-"))
        if column == entrant or blank or (entrant, column) in matches:
            return {}
        number = self._round(entrant, column)
        if self._two_cycles:
            return {
                number + at * self._cycle: chart_cells.parse_parts(str(column), "", mark)
                for at, mark in enumerate(text.replace(" ", ""))
            }
        if chart_cells.names_game(text) and not chart_cells.match_score(text):
            return {number: self._rounds.entries(entrant, column)[column]}
        return {number: chart_cells.parse_parts(str(column), "", text)}
