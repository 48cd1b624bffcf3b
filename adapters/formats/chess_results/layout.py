"""Lay out a round, a ranking or an event as the site would, in the language of the input."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pairwatch.adapters.common.cells import tidy
from pairwatch.adapters.common.entrant_cells import written_names
from pairwatch.adapters.common.standings_columns import side_columns
from pairwatch.adapters.common.start_numbers import numbered_by_seed
from pairwatch.adapters.common.workbook import Cell
from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats.chess_results import labels
from pairwatch.adapters.formats.chess_results.losses import losses, shows_points
from pairwatch.adapters.formats.chess_results.view import View
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Structure, Tournament
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.wording import points_text

BANNER = "Written by pairwatch in the layout of chess-results (version 1). Not from that site."
Column = tuple[str, list[Cell]]  # a heading and its cells


@dataclass(frozen=True)
class Document:
    language: str
    above: list[str]  # the banner, the event's name, its details and the caption
    header: list[Cell]
    rows: list[list[Cell]]
    below: list[str]
    losses: tuple[str, ...]

    @property
    def lines(self) -> list[list[Cell]]:
        above: list[list[Cell]] = [[text] for text in self.above]
        below: list[list[Cell]] = [[text] for text in self.below]
        return [*above, self.header, *self.rows, *([[], *below] if below else [])]


def lay_out(report: Report) -> Document:
    report = numbered_by_seed(report)
    spoken = [reading.language for reading in report.readings if isinstance(reading, View)]
    numbered = not report.readings or any(reading.numbered for reading in report.readings)
    tables = _Tables(report.event, spoken[-1] if spoken else "en", numbered)
    event, word = report.event, tables.word
    below: list[str] = []
    lost: tuple[str, ...] = ()
    if pairing := report.pairing:
        captions = [word("pairings"), word("round", pairing.round)]
        columns = tables.pairings(pairing)
        below = [f"pairwatch: {pairing.system}"]
    elif standings := report.standings:
        captions = [word("ranking", standings.after_round)]
        columns = tables.ranking(standings)
        named = enumerate(standings.tiebreaks, 1)
        below = [f"{word('annotation', at)}: {name}" for at, name in named]
        below += [
            f"pairwatch: {tidy(note)}" for note in (standings.during, *standings.notes) if note
        ]
    else:
        captions = [word("crosstable" if event.games or event.byes else "start_list")]
        columns = tables.crosstable()
        lost = losses(event, numbered, as_grid=tables.is_grid)
    rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
    above = [BANNER, tidy(event.name), *tables.details(), *captions]
    return Document(tables.language, above, [label for label, _ in columns], rows, below, lost)


class _Tables:
    def __init__(self, event: Tournament, language: str, numbered: bool) -> None:
        self.event, self.language, self.numbered = event, language, numbered
        self.names = written_names(event)
        if numbered:  # the numbers tell namesakes apart
            self.names |= {
                entrant.id: tidy(entrant.name) for entrant in event.entrants if tidy(entrant.name)
            }

    def word(self, name: str, number: int = 0) -> str:
        return labels.word(name, self.language, number)

    def details(self) -> list[str]:
        event = self.event
        stated = event.origin.stated and event.origin.stated.structure
        given = {
            "rounds": event.planned_rounds,
            "type": stated and stated is not Structure.DOUBLE_ELIMINATION and self.word(stated),
            "date": event.origin.start_date and f"{event.origin.start_date:%Y/%m/%d}",
        }
        return [f"{self.word(name)} : {value}" for name, value in given.items() if value]

    def _identity(self, ids: Sequence[int | None], heading: str, *extras: str) -> list[Column]:
        """Title, name and rating, then those of the extras that anybody has."""

        def column(label: str, value: Callable[[Entrant], Cell]) -> Column:
            return label, ["" if who is None else value(self.event.by_id[who]) for who in ids]

        def detail(name: str) -> Column:
            return column(self.word(name), lambda entrant: tidy(getattr(entrant, name)))

        return [
            column("", lambda entrant: tidy(entrant.title)),
            column(
                self.word("team" if self.event.matches else heading), lambda e: self.names[e.id]
            ),
            column(self.word("rating"), lambda entrant: entrant.rating or 0),
            *(extra for extra in map(detail, extras) if any(extra[1])),
        ]

    def _numbers(self, role: str, ids: Sequence[int | None]) -> list[Column]:
        return [(self.word(role), [who or "" for who in ids])] if self.numbered else []

    @property
    def _points_heading(self) -> str:
        return self.word("match_points" if self.event.matches else "points")

    def _points(self, ids: Sequence[int | None]) -> Column:
        return self._points_heading, ["" if who is None else self.event.points[who] for who in ids]

    def pairings(self, pairing: Pairing) -> list[Column]:
        byes = [*(Bye(pairing.round, who) for who in pairing.byes), *pairing.sitting_out]
        homes = [board.home for board in pairing.boards] + [bye.entrant for bye in byes]
        aways = [board.away for board in pairing.boards] + [None] * len(byes)
        black = self._identity(aways, "black")
        results: list[Cell] = [""] * len(homes)
        for at, bye in enumerate(byes, len(pairing.boards)):
            black[1][1][at] = self.word("bye" if bye.kind is ByeKind.PAIRING else "unpaired")
            results[at] = self._bye(bye).partition("-")[2]
        middle: list[Column] = [(self.word("result"), results)]
        first, role = "board", "number"
        if self.event.matches:
            score, first, role = self.word("score"), "number", "start"
            middle = [(score, results), (":", [":"] * len(homes)), (score, [""] * len(homes))]
        return [
            (self.word(first), list(range(1, len(homes) + 1))),
            *self._numbers(role, homes),
            *self._identity(homes, "white"),
            self._points(homes),
            *middle,
            self._points(aways),
            *black,
            *self._numbers(role, aways),
        ]

    def ranking(self, standings: Standings) -> list[Column]:
        rows, ids = standings.rows, [row.id for row in standings.rows]
        columns: list[Column] = [
            (self.word("rank"), [row.rank for row in rows]),
            *self._numbers("start", ids),
            *self._identity(ids, "name", "federation", "club"),
            (self._points_heading, [row.points for row in rows]),
        ]
        if self.event.matches:
            columns.append((self.word("points"), [_figure(row.game_points) for row in rows]))
        for at in range(len(standings.tiebreaks)):
            values = (row.tiebreaks[at] if at < len(row.tiebreaks) else None for row in rows)
            columns.append((self.word("tiebreak", at + 1), list(map(_figure, values))))
        if standings.method == "bayes" and any(row.value is not None for row in rows):
            columns.append(("BAYES", [_figure(row.value) for row in rows]))
        for label, _, beside in side_columns(standings):
            columns.append((label, list(map(_figure, beside))))
        return columns

    @property
    def is_grid(self) -> bool:
        """A round robin without colours is written as it came, and gains none."""
        event, games = self.event, self.event.games
        return bool(
            games
            and event.origin.declared
            and event.origin.declared.structure is Structure.ROUND_ROBIN
            and not event.byes
            and sorted(event.by_id) == list(range(1, len(event.entrants) + 1))
            and not any(game.sides_known or game.status is GameStatus.OPEN for game in games)
        )

    def crosstable(self) -> list[Column]:
        ids = sorted(self.event.by_id)
        columns: list[Column] = [
            (self.word("number"), list(ids)),
            *self._identity(ids, "name", "federation", "fide_id", "sex", "club"),
        ]
        cells: dict[tuple[int, int], list[str]] = defaultdict(list)  # by column and entrant
        grid, colours = self.is_grid, self.word("colours")
        for game in sorted(self.event.games, key=lambda game: game.round):
            for side, colour in zip((game.home, game.away), colours, strict=True):
                other, score = game.opponent(side), self._score(game, side)
                where, text = (other, score) if grid else (game.round, f"{other}{colour}{score}")
                cells[where, side].append(text)
        for bye in self.event.byes:
            cells[bye.round, bye.entrant] = cells[bye.round, bye.entrant] or [self._bye(bye)]
        if grid:
            cells |= {(who, who): ["*"] for who in ids}
        for number in range(1, max((number for number, _ in cells), default=0) + 1):
            label = str(number) if grid else self.word("round_column", number)
            columns.append((label, [" ".join(cells.get((number, who), ())) for who in ids]))
        if self.event.games and shows_points(self.event):
            columns.append(self._points(ids))
        return columns

    def _score(self, game: Game, side: int) -> str:
        points = game.points_of(side)
        if game.status is not GameStatus.FORFEIT:
            return points_text(points) if game.played else ""
        if self.event.matches or points == 0.5:
            return f"{points_text(points)}F"
        return "+" if points else "-"

    def _bye(self, bye: Bye) -> str:
        points, scoring = self.event.bye_points(bye), self.event.scoring
        if self.event.matches and bye.game_points:
            return f"-{points_text(bye.game_points)}"
        if self.event.matches:
            return self.word("bye") if points else "-0"
        return "-1" if points >= scoring.win else "-½" if points else "-0"


def _figure(value: float | None) -> Cell:
    return "" if value is None else float(f"{value:.6g}")
