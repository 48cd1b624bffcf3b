"""Read the cells of a wall chart whose columns are the rounds."""

from itertools import pairwise
from typing import Self

from pairwatch.adapters.common.cells import parse_number, parse_whole
from pairwatch.adapters.formats.table.chart import cells as chart_cells
from pairwatch.adapters.formats.table.chart.cells import Entry
from pairwatch.adapters.formats.table.chart.columns import RoundColumns, repeats_a_round
from pairwatch.adapters.formats.table.chart.rows import Chart, Row
from pairwatch.core.errors import UnknownFormat
from pairwatch.core.model import name_key


def _with_running_scores(chart: Chart) -> RoundColumns:
    """Beside "W4" and "B6", a column without a heading may have the score so far."""
    rounds = chart.header.rounds
    if any(parts.keys() != {"cell", "second"} for parts in rounds.values()):
        return rounds
    rises = False
    for row in chart.rows.values():
        scores = [parse_number(row.line.cell(parts["second"])) for parts in rounds.values()]
        given = [0, *(score for score in scores if score is not None)]
        if any(now - before not in (0, 0.5, 1) for before, now in pairwise(given)):
            return rounds
        rises |= given[-1] > 1
    running = {n: {"cell": parts["cell"], "points": parts["second"]} for n, parts in rounds.items()}
    return running if rises else rounds


def _running_score(text: str) -> float | None:
    return parse_number(chart_cells.FORFEIT_SCORE.sub(r"\1", text))


class Rounds:
    def __init__(self, chart: Chart) -> None:
        self.chart, self.columns = chart, _with_running_scores(chart)
        by_name = any("opponent" in parts for parts in self.columns.values())
        self._ids = chart.ids_by_name() if by_name else {}
        scores = [parts["points"] for parts in self.columns.values() if "points" in parts]
        self._running_scores = any(
            (parse_number(row.line.cell(at)) or 0) > 1
            for row in chart.rows.values()
            for at in scores
        )

    def checked(self) -> Self:
        """Refuse columns that name no opponents, or that skip or repeat a round."""
        header, source, cells = self.chart.header, self.chart.source, self.chart.cells()
        apart = any("opponent" in parts or len(parts) > 1 for parts in self.columns.values())
        if not (apart or any(map(chart_cells.names_game, cells)) or self._pairs_by_number()):
            header.require_entrants(source)
            if not all(map(chart_cells.names_bye, cells)):
                raise UnknownFormat(
                    "The columns of the rounds name no opponents, so the games cannot be known.",
                    "Write each game as W12, D5 or L3. For an entry list, delete those columns.",
                    source.name,
                    header.line.number,
                )
        source.check_limits(rounds=max(self.columns))
        if sorted(self.columns) != list(range(1, len(self.columns) + 1)) or repeats_a_round(
            self.columns
        ):
            message = "The columns of the rounds are not numbered 1, 2, 3 and so on."
            raise source.error(message, "Head one column for each round.", header.line.number)
        return self

    def _pairs_by_number(self) -> bool:
        """Whether round 1 has only opponents' numbers, which answer each other."""
        at = self.columns.get(1, {}).get("cell")
        cells = ((who, parse_whole(row.line.cell(at))) for who, row in self.chart.rows.items())
        pairs = {(who, opponent) for who, opponent in cells if opponent}
        return bool(pairs) and all(own != other and (other, own) in pairs for own, other in pairs)

    def entries(self, entrant: int, column: int) -> dict[int, Entry]:
        """What one of an entrant's cells says, by round."""
        entry = self._entry(self.chart.rows[entrant], column)
        return {column: entry} if entry else {}

    def _entry(self, row: Row, number: int) -> Entry | None:
        parts = {part: row.line.cell(at) for part, at in self.columns[number].items()}
        if not any(text for part, text in parts.items() if part != "points"):
            return None
        opponent = parts.get("opponent", parts.get("cell", ""))
        opponent = str(self._ids.get(name_key(opponent), opponent)) if self._ids else opponent
        if parts.keys() & {"opponent", "colour", "result", "points"}:
            result = parts.get("result", parts.get("cell") if "opponent" in parts else None)
            if result is None:
                result = "" if chart_cells.names_result(opponent) else self._points(row, number)
            return chart_cells.parse_parts(opponent, parts.get("colour", ""), result)
        whole = " ".join(filter(None, (opponent, parts.get("second"), parts.get("third"))))
        entry = chart_cells.parse_entry(whole)
        below = row.under.cell(self.columns[number].get("cell"))
        if entry.bye or not below:
            return entry
        if (score := _running_score(below)) is None:
            return entry._replace(colour=chart_cells.parse_colour(below) or entry.colour)
        before = row.under.cell(self.columns.get(number - 1, {}).get("cell"))
        gain = score - (_running_score(before) or 0)
        entry = chart_cells.parse_parts(whole, "", f"{gain:g}")
        return entry._replace(forfeit=True) if chart_cells.FORFEIT_SCORE.match(below) else entry

    def _points(self, row: Row, number: int) -> str:
        """What a round's column of points gives, be they the round's own or a running score."""
        before, now = (
            row.line.cell(self.columns.get(at, {}).get("points")) for at in (number - 1, number)
        )
        score = parse_number(now)
        if score is None or not self._running_scores:
            return now
        return f"{score - (parse_number(before) or 0):g}"
