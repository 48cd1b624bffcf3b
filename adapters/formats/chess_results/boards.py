"""Board pairings: a header for each match, with its boards below.

The two sides of a row are the teams. Only a saved web page marks who had White.
"""

from collections import defaultdict
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import OPEN, Result, match_status, parse_result
from pairwatch.adapters.formats.chess_results.cells import is_bye, is_unpaired
from pairwatch.adapters.formats.chess_results.header import Header, Layout
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.pairings import Seats, rows_by_round
from pairwatch.adapters.formats.chess_results.people import AGAIN, reading
from pairwatch.adapters.formats.chess_results.view import View
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Game, GameStatus, Tournament, name_key
from pairwatch.core.ratings import team_rating


def read_boards(page: Page) -> View:
    matches: list[tuple[int, Line, list[Line]]] = []
    for number, line in rows_by_round(page):
        if Header(line).layout is Layout.BOARDS:
            matches.append((number, line, []))
        else:
            matches[-1][2].append(line)
    table = _Boards(page)
    with collecting() as mistakes:
        for number, heading, boards in matches:
            with mistakes:
                table.add(number, heading, boards)
    ids = table.players.final_ids
    for team, members in table.members.items():
        table.teams.entrants[team] = replace(
            table.teams.entrants[team],
            members=tuple(ids[member] for member in members),
            rating=team_rating(table.players.entrants[member] for member in members),
        )
    event = replace(
        page.event(matches=True), players=table.players.event(Tournament(chess=True))
    ).with_rules(boards=max(len(boards) for _, _, boards in matches) or None)
    return table.teams.view(event)


class _Boards:
    def __init__(self, page: Page) -> None:
        self.page, self.teams, self.players = page, Seats(page), Seats(page)
        self.members: dict[int, dict[int, None]] = defaultdict(dict)  # in board order
        header = page.header
        self.last = len(header.line.cells) - 1  # the column of the results
        # Each side starts with a team's number above the players' titles, then the names.
        self.starts = (header.all("board")[0] + 1, list(header.line.cells).index("-") + 1)
        self.rated = bool(header.all("rating", "international", "national"))

    def add(self, number: int, heading: Line, boards: list[Line]) -> None:
        with reading(self.page, heading):
            stated = parse_result(heading.cell(self.last))
            names = [heading.cell(at + 1) for at in self.starts]
            teams = [
                self.teams.seat(heading, {"number": at, "name": at + 1}, number)
                for at, name in zip(self.starts, names, strict=True)
                if not is_bye(name) and not is_unpaired(name)
            ]
            if len(teams) < 2:
                for team in teams:
                    self.teams.sit_out(number, team, any(map(is_bye, names)), max(stated[:2]))
                return
        results = [self._board(number, teams, line, at) for at, line in enumerate(boards, 1)]
        with reading(self.page, heading):
            result = _match_result(stated, results)
        earlier = self.teams.games[-1:]
        place = sum(game.board or 0 for game in earlier if game.round == number) + 1
        self.teams.games.append(Game(number, teams[0], teams[1], *result, board=place))

    def _board(self, number: int, teams: list[int], line: Line, board: int) -> Result:
        seated = []
        with reading(self.page, line):
            result = parse_result(line.cell(self.last))
            for team, at in zip(teams, self.starts, strict=True):
                name = line.cell(at + 1)
                if name_key(name).strip("-") and not (
                    result.status is GameStatus.FORFEIT and _nobody(name)
                ):
                    columns = {"title": at, "name": at + 1}
                    columns |= {"rating": at + 2} if self.rated else {}
                    seated.append(self.players.seat(line, columns, number))
                    self.members[team][seated[-1]] = None
        if len(seated) == 2:
            white = self.page.has_white.get((line.number, self.starts[0] + 1))
            game = Game(number, seated[0], seated[1], *result, sides_known=False, board=board)
            self.players.games.append(game if white is None else game.with_home(seated[not white]))
        return result


def _nobody(name: str) -> bool:
    return name.casefold() in ("no player", "brett nicht besetzt") or is_bye(name)


def _match_result(stated: Result, boards: list[Result]) -> Result:
    if not boards:
        return OPEN if stated == Result(0.0, 0.0) else stated
    if any(board.status is GameStatus.OPEN for board in boards):
        return OPEN
    added = sum(board.home for board in boards), sum(board.away for board in boards)
    if added != stated[:2]:
        raise BadCell(
            f"The boards add up to {added[0]:g}:{added[1]:g}, "
            f"but the match is scored {stated.home:g}:{stated.away:g}.",
            f'{AGAIN} If the arbiter set the score, export "Team pairings" instead.',
        )
    return Result(*added, match_status(boards))
