"""The lists of a round: pairings of players, of teams, and of the teams' boards."""

from collections.abc import Iterator
from dataclasses import replace

from pairwatch.adapters.common import scoring
from pairwatch.adapters.common.cells import BadCell, parse_whole
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.numbering import in_id_order, renumbered
from pairwatch.adapters.common.results import OPEN, Result, parse_both, parse_result
from pairwatch.adapters.formats.chess_results import labels
from pairwatch.adapters.formats.chess_results.cells import is_bye, is_unpaired
from pairwatch.adapters.formats.chess_results.header import Header, Layout
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.people import (
    AGAIN,
    Columns,
    columns_of,
    entrant_in,
    points_in,
    reading,
    start_number,
)
from pairwatch.adapters.formats.chess_results.view import (
    ALL_ROWS,
    MAY_BE_CUT,
    ROW_LIMIT,
    Holds,
    View,
)
from pairwatch.core.errors import Gap, Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import (
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    Game,
    GameStatus,
    Structure,
    Tournament,
    name_key,
)


def rows_by_round(page: Page) -> Iterator[tuple[int, Line]]:
    """Each line of the table with the round that was last announced above it."""
    number = 0
    for line in (*page.above, *page.below):
        filled = [text for text in line.cells if text]
        if heading := labels.ROUND_HEADING.match(filled[0]):
            number = int(heading[1] or heading[2])
            page.source.check_limits(rounds=number)
        elif line.number >= page.header.line.number and len(filled) > 1:
            if not number:
                raise page.source.error(
                    "Nothing says which round these pairings belong to.",
                    'Put a line such as "Round 3" above the table.',
                    line.number,
                )
            yield number, line


class Seats:
    """The entrants and games met so far. Without start numbers, name and rating identify."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.ids: dict[object, int] = {}
        self.entrants: dict[int, Entrant] = {}
        self.numbers: dict[int, int | None] = {}
        self.lines: dict[int, int] = {}
        self.taken: dict[tuple[int, int], int] = {}
        self.totals: dict[int, float] = {}
        self.games: list[Game] = []
        self.byes: list[Bye] = []
        self.assumes_bye_value = False

    def seat(self, line: Line, columns: Columns, number: int) -> int:
        entrant = entrant_in(line, columns, 0)
        start = start_number(self.page, line, columns)
        who = self.ids.setdefault(
            start or (name_key(entrant.name), entrant.rating), len(self.ids) + 1
        )
        self.page.source.check_limits(entrants=who)
        known = self.entrants.setdefault(who, replace(entrant, id=who))
        self.numbers[who] = start
        self.lines.setdefault(who, line.number)
        if name_key(known.name) != name_key(entrant.name):
            raise BadCell(f"{known.name} and {entrant.name} both have number {start}.", AGAIN)
        if (number, who) in self.taken:
            first = self.taken[number, who]
            raise BadCell(f"{entrant.name} is already in round {number}, on line {first}.", AGAIN)
        self.taken[number, who] = line.number
        if (points := points_in(line, columns.get("points"))) is not None:
            self.totals.setdefault(who, points)
        return who

    def sit_out(self, number: int, who: int, allocated: bool, worth: float | None) -> None:
        if self.page.header.of_teams:
            kind = ByeKind.PAIRING if allocated else ByeKind.ZERO
            bye = Bye(number, who, kind, game_points=worth or None)
        elif allocated and worth != 0:
            bye = Bye(number, who, points=None if worth == 1 else worth)
        else:
            kind = {1.0: ByeKind.FULL, 0.5: ByeKind.HALF}.get(worth or 0, ByeKind.ZERO)
            bye = Bye(number, who, kind, worth if worth and kind is ByeKind.ZERO else None)
        self.assumes_bye_value |= allocated and (worth is None or self.page.header.of_teams)
        self.byes.append(bye)

    @property
    def numbered(self) -> bool:
        return all(self.numbers.values())

    @property
    def final_ids(self) -> dict[int, int]:
        numbered = self.numbered
        return {who: start if numbered and start else who for who, start in self.numbers.items()}

    def event(self, base: Tournament) -> Tournament:
        event = replace(
            base,
            entrants=tuple(self.entrants.values()),
            games=tuple(self.games),
            byes=tuple(self.byes),
        ).with_rules(
            boards=base.rules.boards or (scoring.count_boards(self.games) if base.matches else None)
        )
        return in_id_order(renumbered(event, self.final_ids))

    def view(self, base: Tournament, notices: tuple[Notice, ...] = ()) -> View:
        page, ids = self.page, self.final_ids
        if not self.entrants:
            raise page.source.error("The table has no rows.", AGAIN, page.header.line.number)
        event = self.event(base)
        rounds = {number for number, _ in self.taken}
        pairs = {game.entrants for game in event.games}
        if len(rounds) > 1 and 2 * len(pairs) == len(ids) * (len(ids) - 1):
            evidence = "the page pairs everyone with everyone"
            event = event.with_origin(declared=Declaration(Structure.ROUND_ROBIN, evidence))
        cut = None
        if len(self.games) + len(self.byes) == ROW_LIMIT:
            if page.offers_more or max(ids.values()) > len(ids):
                cut = Gap(f"The pairings are cut at {ROW_LIMIT} rows.", ALL_ROWS, page.source.name)
            else:
                notices += (page.notice(MAY_BE_CUT, f"Are there more boards? {ALL_ROWS}"),)
        return page.view(
            event.with_origin(entrants_listed=False, numbered=self.numbered),
            Holds.ROUNDS,
            lines={ids[who]: line for who, line in self.lines.items()},
            notices=notices,
            assumes_bye_value=self.assumes_bye_value,
            cut=cut,
            after_round=min(rounds) - 1,
            totals={ids[who]: points for who, points in self.totals.items()},
        )


def read_pairings(page: Page) -> View:
    header, seats = page.header, Seats(page)
    if header.all("white", "black") != sorted(header.all("white", "black")):
        raise page.source.error("Black's column stands before White's.", AGAIN, header.line.number)
    middle = header.all("score" if header.layout is Layout.MATCHES else "result")
    # In a list of teams the first "No." counts the matches.
    start = int(header.layout is Layout.MATCHES and header.roles[0][0] != "start")
    names = header.all("team") if header.of_teams else header.all("white", "black", "name")
    second = min(middle[-1] + 1, max(names))  # both teams may stand before the score
    left = columns_of(header, range(start, min(middle[0], second)))
    right = columns_of(header, range(second, len(header.roles)))
    board = 0 if start else header.first("board")
    with collecting() as mistakes:
        for number, line in rows_by_round(page):
            with mistakes:
                if Header(line).layout:
                    continue
                page.check_width(line, header)
                with reading(page, line):
                    opponents = line.cells[second:]
                    if (allocated := any(map(is_bye, opponents))) or any(
                        map(is_unpaired, opponents)
                    ):
                        worth = _worth(line, middle[0])
                        seats.sit_out(number, seats.seat(line, left, number), allocated, worth)
                    elif is_bye(line.cell(left.get("name"))):
                        worth = _worth(line, middle[-1])
                        seats.sit_out(number, seats.seat(line, right, number), True, worth)
                    else:
                        home, away = seats.seat(line, left, number), seats.seat(line, right, number)
                        result = _result([line.cell(at) for at in middle])
                        place = parse_whole(line.cell(board))
                        seats.games.append(Game(number, home, away, *result, board=place))
    if header.layout is Layout.MATCHES:
        return seats.view(page.event(matches=True), _reopen_unfinished(seats))
    return seats.view(page.event(matches=False))


def _worth(line: Line, at: int) -> float | None:
    return 1.0 if line.cell(at) == "+" else 0.0 if line.cell(at) == "-" else points_in(line, at)


def _result(texts: list[str]) -> Result:
    if len(texts) == 1:
        result = parse_result(texts[0])
        if result.home + result.away > 1:
            raise BadCell(f'"{texts[0]}" is not the result of one game.', AGAIN)
        return result
    result = parse_both(*texts)
    return OPEN if result == Result(0.0, 0.0) else result  # how a match stands before play


def _reopen_unfinished(seats: Seats) -> tuple[Notice, ...]:
    """The site shows a match's score while it is being played."""
    fullest = max((game.home_points + game.away_points for game in seats.games), default=0)
    latest = max(seats.page.menu[0], *(game.round for game in seats.games), 0)
    notices = []
    for index, game in enumerate(seats.games):
        if game.played and game.round == latest and game.home_points + game.away_points < fullest:
            seats.games[index] = replace(game, home_points=0, away_points=0, status=GameStatus.OPEN)
            notices.append(
                seats.page.notice(
                    f"The match of {seats.entrants[game.home].name} lacks a board's result.",
                    'If it is over, add the round\'s "Board Pairings".',
                    seats.taken[game.round, game.home],
                )
            )
    return tuple(notices)
