"""Crosstables, by round or as a round robin's grid. A game's two cells must agree."""

from collections import defaultdict
from dataclasses import replace

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell, quoted
from pairwatch.adapters.common.crosstable import GameCell, berger_round, join_cells
from pairwatch.adapters.formats.chess_results.cells import (
    bye_in,
    games_in,
    results_in,
    white_letters,
)
from pairwatch.adapters.formats.chess_results.header import Layout
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.people import (
    AGAIN,
    listed_entrants,
    points_in,
    reading,
)
from pairwatch.adapters.formats.chess_results.tiebreaks import is_game_points, points_column
from pairwatch.adapters.formats.chess_results.totals import scored_as_printed
from pairwatch.adapters.formats.chess_results.view import (
    ALL_ROWS,
    MISSING_ROW,
    ROW_LIMIT,
    Holds,
    View,
)
from pairwatch.core.errors import Gap, InputError, Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Bye, ByeKind, Declaration, Entrant, Game, GameStatus, Structure


def read_crosstable(page: Page) -> View:
    table = _Table(page)
    if page.header.layout is Layout.GRID:
        table.read_grid()
    else:
        table.read_rounds()
    return table.view()


class _Table:
    def __init__(self, page: Page) -> None:
        self.page, self.matches = page, page.header.of_teams
        # Under "Rk." an opponent is a row's position, and under "No." a start number.
        self.ranked = page.header.lead == "rank" or not page.header.all("number", "start")
        self.rows = listed_entrants(page, by_position=self.ranked)
        self.cells: dict[tuple[int, int], list[GameCell]] = defaultdict(
            list
        )  # by round and entrant
        self.texts: dict[tuple[int, int], str] = {}
        self.byes: list[Bye] = []
        self.strangers: set[int] = set()  # opponents without a row

    def read_rounds(self) -> None:
        rounds = self.page.header.numbered("round")
        self.page.source.check_limits(rounds=max(rounds)[0])
        if [number for number, _ in rounds] != list(range(1, len(rounds) + 1)):
            message = "The columns of the rounds do not run from 1 without a gap."
            raise self.page.source.error(message, AGAIN, self.page.header.line.number)
        with collecting() as mistakes:
            for entrant, (_, line) in self.rows.items():
                with mistakes, reading(self.page, line):
                    for number, at in rounds:
                        text = self.texts[number, entrant] = line.cell(at)
                        if cells := games_in(text):
                            self.cells[number, entrant] += cells
                        elif text:
                            self.byes.append(bye_in(text, number, entrant, self.matches))

    def read_grid(self) -> None:
        columns = self.page.header.numbered("opponent")
        size = max(*self.rows, max(columns)[0], 2)
        size += size % 2
        self.page.source.check_limits(rounds=size - 1)
        with collecting() as mistakes:
            for entrant, (_, line) in self.rows.items():
                with mistakes, reading(self.page, line):
                    for opponent, at in columns:
                        text = line.cell(at)
                        if opponent == entrant:
                            if text.strip("*xX× "):
                                raise BadCell(f"Row {entrant} has a result against itself.", AGAIN)
                            continue
                        for cycle, cell in enumerate(results_in(text, opponent, self.matches)):
                            number = berger_round(entrant, opponent, size) + cycle * (size - 1)
                            self.page.source.check_limits(rounds=number)
                            self.cells[number, entrant].append(cell)
                            self.texts[number, entrant] = text
        self.strangers = {opponent for opponent, _ in columns} - self.rows.keys()

    def _games(self) -> list[Game]:
        white = white_letters({cell.colour for cells in self.cells.values() for cell in cells})
        games = {}
        with collecting() as mistakes:
            for (number, entrant), cells in sorted(self.cells.items()):
                with mistakes:
                    for index, own in enumerate(cells):
                        reply = self._reply(number, entrant, index)
                        if reply and own.opponent < entrant and own.opponent in self.rows:
                            continue  # joined from the opponent's row
                        if reply and own.opponent < entrant and not own.colour:
                            own, reply = reply, own  # the lower number is at home
                        game = reply and join_cells(number, own, reply, white, self.matches)
                        if not game:
                            raise self._disagreement(number, entrant, cells[index].opponent)
                        games[number, min(game.home, game.away), index, game.away, game.home] = game
        return [games[key] for key in sorted(games)]

    def _reply(self, number: int, entrant: int, index: int) -> GameCell | None:
        """The opponent's cell for the same game, made up if the opponent has no row."""
        own = self.cells[number, entrant][index]
        if own.opponent not in self.rows:
            self.strangers.add(own.opponent)
            rest = 0.0 if self.matches or own.status is GameStatus.OPEN else 1 - own.points
            return GameCell(entrant, "", rest, own.status)
        theirs = self.cells.get((number, own.opponent), [])[index : index + 1]
        return theirs[0] if theirs and theirs[0].opponent == entrant != own.opponent else None

    def _disagreement(self, number: int, *sides: int) -> InputError:
        first, other = (
            f"{self.rows[side][0].name} has {quoted(self.texts.get((number, side), ''))}"
            for side in sides
        )
        when = "" if self.page.header.layout is Layout.GRID else f" in round {number}"
        message = f"The two sides of a game disagree{when}: {first}, but {other}."
        return self.page.source.error(message, AGAIN, self.rows[sides[0]][1].number)

    def _printed_points(self) -> dict[int, float]:
        column, printed = points_column(self.page), {}
        with collecting() as mistakes:
            for entrant, (_, line) in self.rows.items():
                with mistakes, reading(self.page, line):
                    if (points := points_in(line, column)) is not None:
                        printed[entrant] = points
        return printed

    def _cut(self) -> Gap | None:
        if not self.strangers:
            return None
        if len(self.rows) != ROW_LIMIT:
            message = f"Opponent {min(self.strangers)} has no row, so the table is not complete."
            raise self.page.source.error(message, ALL_ROWS)
        self.page.source.check_limits(entrants=len(self.rows) + len(self.strangers))
        return Gap(
            f"The crosstable is cut at {ROW_LIMIT} rows: it names opponents up to number "
            f"{max(self.strangers)}, whose other games are missing.",
            ALL_ROWS,
            self.page.source.name,
        )

    def view(self) -> View:
        page, games, printed = self.page, self._games(), self._printed_points()
        cut, last = self._cut(), max((game.round for game in games), default=0)
        for game in games:
            # 0-0 and ½-0 do occur, but only the totals tell them from a damaged cell.
            short = game.played and game.home_points + game.away_points < 1
            if short and not (self.matches or cut) and not printed.keys() >= game.entrants:
                raise self._disagreement(game.round, game.home, game.away)
        entrants = {number: entrant for number, (entrant, _) in self.rows.items()}
        entrants |= {who: Entrant(who, MISSING_ROW.format(who)) for who in self.strangers}
        byes = (
            replace(bye, kind=ByeKind.FULL)
            if bye.round > last and bye.kind is ByeKind.PAIRING
            else bye
            for bye in sorted(self.byes, key=lambda bye: (bye.round, bye.entrant))
        )
        event = replace(
            page.event(self.matches),
            entrants=tuple(entrants[number] for number in sorted(entrants)),
            games=tuple(games),
            byes=tuple(byes),
        ).with_rules(
            boards=scoring.count_boards(games) if self.matches else None,
            game_points_first=self.matches and is_game_points(page.annotation.get(1, "")),
        )
        is_grid = page.header.layout is Layout.GRID
        if is_grid:
            evidence = "the crosstable is a grid of everyone against everyone"
            event = event.with_origin(declared=Declaration(Structure.ROUND_ROBIN, evidence))
        lines = {number: line.number for number, (_, line) in self.rows.items()}
        event = scored_as_printed(event, printed, lines, page.source)
        view = page.view(
            event.with_origin(numbered=not self.ranked),
            Holds.GRID if is_grid else Holds.EVERYTHING,
            lines=lines,
            notices=self._notices(),
            assumes_bye_value=self.matches
            and not printed
            and any(bye.kind is ByeKind.PAIRING for bye in event.byes),
            cut=cut,
        )
        if self.ranked and page.header.all("start", "number") and not cut:
            starts = listed_entrants(page, by_position=False)
            return view.with_start_numbers(dict(zip(self.rows, starts, strict=True)))
        return view

    def _notices(self) -> tuple[Notice, ...]:
        if not self.matches:
            return ()
        message = "The layout of team crosstables is unverified: no real one has been tried."
        return (self.page.notice(message, "Compare the points with the page."),)
