"""Team events in tables: squads, board results, and the sheet of a round with its line-ups."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from pairwatch.adapters.common.cells import BadCell, guard, parse_whole, quoted, tidy, unguard
from pairwatch.adapters.common.entrant_cells import PLACEHOLDERS, label_key, parse_name
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.results import Result, bye_kind, parse_both, parse_result
from pairwatch.adapters.common.rounds import parse_round
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.table.entries import check_distinct, parse_entrant
from pairwatch.adapters.formats.table.header import Header
from pairwatch.adapters.merge.line_ups import BY_CUSTOM, BoardResults, BoardRow, Squads, with_boards
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice
from pairwatch.core.identity import formerly_columns, is_formerly, probably_meant
from pairwatch.core.mistakes import Mistakes, collecting
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    Entrant,
    GameStatus,
    Origin,
    Tournament,
    name_key,
)
from pairwatch.core.ratings import team_rating
from pairwatch.core.results import Pairing
from pairwatch.core.validate import SINGLE_RESULTS
from pairwatch.core.wording import BYE_NAMES, counted

_TEAM = ("team", "teamname", "mannschaft")
_BOARD = ("board", "bo", "bd", "boardno", "boardnumber", "brett")
_NOBODY = {*PLACEHOLDERS, "bye", "forfeit", "default", "absent", "none", "nobody", "n.n.", "nn"}
_RESERVE = 1000  # sorts after every board
_MOST_SUSPECTS = 10  # each is compared with every team
_TEAMS = Tournament(scoring=MATCH_SCORING, matches=True, chess=True)
SHEET = ["round", "home_team", "away_team", "board", "white", "black", "result"]


def with_team_columns(header: Header) -> Header:
    """The header with the roles of squads or of board results, if it is that of either."""
    keys = list(map(label_key, header.line.cells))
    named = {header.columns.get(role) for role in ("name", "home", "away")}

    def place(*labels: str) -> int | None:
        return next((at for at, key in enumerate(keys) if key in labels and at not in named), None)

    found = {"team": place(*_TEAM), "board": place(*_BOARD)}
    if header.sides:
        found = {
            "home_team": place("hometeam", "whiteteam", "team1", "teama", "home"),
            "away_team": place("awayteam", "blackteam", "team2", "teamb", "away"),
            "board": place(*_BOARD),
        }
    columns = {role: at for role, at in found.items() if at is not None}
    if header.rounds or len(columns) < len(found):
        return header
    rivals = tuple(rival for rival in header.rivals if rival[1] not in columns.values())
    return replace(header, columns={**header.columns, **columns}, rivals=rivals)


def read_squads(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    """A line without a team belongs to the team above it, as merged cells leave it.

    A former name is the player's, or on a line without a player the team's.
    """
    players: list[Entrant] = []
    lines: list[int] = []
    names: dict[str, tuple[str, int]] = {}
    squads: dict[str, list[tuple[int, int]]] = defaultdict(list)
    team_lines: dict[str, list[int]] = defaultdict(list)
    teams_former: dict[str, list[str]] = defaultdict(list)
    formerly = [at for at, heading in enumerate(header.line.cells) if is_formerly(heading)]
    team = ""
    with collecting() as mistakes:
        for line in header.body(grid, source, mistakes):
            row = header.by_role(line)
            team = row.get("team", team)
            key = name_key(unguard(tidy(team)))
            team_lines[key].append(line.number)
            former = [unguard(tidy(line.cell(at))) for at in formerly if line.cell(at)]
            if not row.keys() & {"name", "surname"}:
                teams_former[key] += former
                continue
            try:
                name, player = parse_name(team), parse_entrant(row)
            except BadCell as bad:
                mistakes.add(source.error(bad.message, bad.remedy, line.number))
                continue
            players.append(replace(player, id=len(players) + 1, columns=formerly_columns(former)))
            lines.append(line.number)
            names.setdefault(name_key(name), (name, line.number))
            board = parse_whole(row.get("board", "")) or _RESERVE
            squads[name_key(name)].append((board, len(players)))
            source.check_limits(entrants=len(players))
        check_distinct(players, lines, source)
    if not players:
        raise source.error(
            "The squads have no players.", "Add a line for each.", header.line.number
        )
    _refuse_split_squad(squads, names, source)
    sizes = Counter(sum(board < _RESERVE for board, _ in squad) for squad in squads.values())
    boards = max(sorted(sizes), key=sizes.__getitem__) or min(map(len, squads.values()))
    teams = []
    for number, (key, squad) in enumerate(squads.items(), 1):
        members = tuple(who for _, who in sorted(squad))
        mean = team_rating(players[who - 1] for who in members[:boards])
        columns = formerly_columns(teams_former[key])
        teams.append(Entrant(number, names[key][0], mean, members=members, columns=columns))
    people = Tournament(entrants=tuple(players), chess=True)
    event = replace(_TEAMS, entrants=tuple(teams), players=people, origin=Origin(numbered=False))
    places = {number: line for number, (_, line) in enumerate(names.values(), 1)}
    return Squads(
        event.with_rules(boards=boards),
        source,
        format,
        whole=False,
        lines=places,
        team_lines={number: team_lines[key] for number, key in enumerate(squads, 1)},
        player_lines=dict(enumerate(lines, 1)),
    )


def _refuse_split_squad(
    squads: dict[str, list[tuple[int, int]]], names: dict[str, tuple[str, int]], source: Source
) -> None:
    """A team without a first board, named like one that lacks its boards, is a misspelling."""
    boards = {key: {board for board, _ in squad} - {_RESERVE} for key, squad in squads.items()}
    headless = [key for key, own in boards.items() if 1 not in own]
    for key in headless[:_MOST_SUSPECTS]:
        others = [other for other, own in boards.items() if 1 in own and not own & boards[key]]
        if close := probably_meant(key, others):
            (name, line), (other, first) = names[key], names[close]
            raise source.error(
                f"{quoted(name)} has no board 1, and looks like {quoted(other)} on line {first}.",
                "Spell one team alike on all its lines. If they are two, give each a board 1.",
                line,
            )


def read_boards(header: Header, grid: Iterable[Line], source: Source, format: str) -> Reading:
    teams: dict[str, Entrant] = {}
    lines: dict[int, int] = {}
    rows: list[BoardRow] = []
    byes: dict[Bye, None] = {}
    homes: dict[tuple[int, frozenset[int]], tuple[int, int]] = {}
    once = partial(_once, {})
    by_colour = label_key(header.line.cell(header.columns["home_team"])) == "whiteteam"

    def team_id(text: str, line: int) -> int:
        name = parse_name(text)
        number = teams.setdefault(name_key(name), Entrant(len(teams) + 1, name)).id
        lines.setdefault(number, line)
        source.check_limits(entrants=number)
        return number

    def add(row: dict[str, str], line: int) -> None:
        number = parse_round(row.get("round", ""))
        source.check_limits(rounds=number)
        first, second = row.get("home_team", ""), row.get("away_team", "")
        if kind := bye_kind(second) or bye_kind(first):
            byes[Bye(number, team_id(first if bye_kind(second) else second, line), kind)] = None
            return
        pair = team_id(first, line), team_id(second, line)
        board = parse_whole(row.get("board", ""))
        if not board or pair[0] == pair[1]:
            raise BadCell("A board needs its number and two different teams.", "Correct the line.")
        match = homes.setdefault((number, frozenset(pair)), pair)
        once((number, match, board), line, line, f"Board {board} of this match")
        for team, name in zip(pair, (first, second), strict=True):
            once((number, team), match, line, name)
        white, black, result = _board(row)
        for name in filter(None, (white, black)):
            once((number, name_key(name)), line, line, name)
        first_is_white = by_colour or board % 2 == 1
        if header.sides != "colour" and not first_is_white:
            white, black, result = black, white, Result(result.away, result.home, result.status)
        at_home, stated = first_is_white == (pair == match), by_colour or header.sides != "colour"
        sides = {name_key(first): pair[0], name_key(second): pair[1]}
        winner = sides.get(name_key(row.get("winner", "")))
        seats = white, black
        rows.append(BoardRow(line, number, match, board, seats, result, at_home, stated, winner))

    with collecting() as mistakes:
        for line, row in _rows(header, grid, source, mistakes):
            try:
                add(row, line.number)
            except BadCell as bad:
                mistakes.add(source.error(bad.message, bad.remedy, line.number))
    origin = Origin(entrants_listed=False, numbered=False)
    event = replace(_TEAMS, entrants=tuple(teams.values()), byes=tuple(byes), origin=origin)
    event = with_boards(event, rows, {})
    boards = max((row.board for row in rows), default=None)
    sizes = Counter((row.round, row.teams) for row in rows)
    notices = [
        Notice(
            f"{event.by_id[home].name} - {event.by_id[away].name} in round {number} has "
            f"{counted(size, 'board')}, and other matches have {max(sizes.values())}.",
            "Add any board that was forfeited, with the result +/- or -/+.",
            source.name,
        )
        for (number, (home, away)), size in sizes.items()
        if size < (boards or 0) <= max(sizes.values())
    ]
    if not all(row.stated for row in rows):
        remedy = "If that is wrong, add the squads, or head the teams white_team and black_team."
        notices.append(Notice(BY_CUSTOM, remedy, source.name))
    event = event.with_rules(boards=max(sizes.values(), default=None))
    return BoardResults(event, source, format, False, lines, tuple(notices), rows=tuple(rows))


def _rows(
    header: Header, grid: Iterable[Line], source: Source, mistakes: Mistakes
) -> Iterator[tuple[Line, dict[str, str]]]:
    """A match may be named on its first board only."""
    above: dict[str, str] = {}
    for line in header.body(grid, source, mistakes):
        row = header.by_role(line)
        if row.keys() - {"round", "board", "date"}:
            row = row if row.keys() & {"home_team", "away_team"} else above | row
            above = {key: row[key] for key in ("round", "home_team", "away_team") if key in row}
            yield line, row


def _once(
    seen: dict[object, tuple[object, int]], key: object, value: object, line: int, what: str
) -> None:
    earlier, first = seen.setdefault(key, (value, line))
    if earlier != value:
        raise BadCell(f"{what} is already in this round, on line {first}.", "Correct one of them.")


def _board(row: dict[str, str]) -> tuple[str, str, Result]:
    """Both players and the result. A result beside an empty chair is a forfeit."""
    cells = (row.get(side, "") for side in ("home", "away"))
    first, second = ("" if tidy(cell).casefold() in _NOBODY else parse_name(cell) for cell in cells)
    if "home_points" in row and "result" not in row:
        result = parse_both(row["home_points"], row.get("away_points", ""))
    else:
        result = parse_result(row.get("result", ""))
    if first and name_key(first) == name_key(second):
        raise BadCell(f"{first} is on both sides.", "Correct one of the names.")
    if result[:2] not in SINGLE_RESULTS:
        raise BadCell(f"{quoted(row.get('result', ''))} is not one game's result.", "Correct it.")
    if (first or second) and ((result.home and not first) or (result.away and not second)):
        raise BadCell("An empty chair has scored.", "Name the player, or correct the result.")
    if bool(first) != bool(second) and result.status is GameStatus.PLAYED:
        result = result._replace(status=GameStatus.FORFEIT)
    return first, second, result


def line_up_rows(event: Tournament, pairing: Pairing) -> list[list[str]]:
    """A round with each squad's first players. The home team has White on the odd boards."""
    assert event.players
    people, number, rows = event.players.by_id, str(pairing.round), [SHEET]
    for match in pairing.boards:
        teams = event.by_id[match.home], event.by_id[match.away]
        for at in range(event.rules.boards or 1):
            names = [people[t.members[at]].name if at < len(t.members) else "" for t in teams]
            seats = names[::-1] if at % 2 else names
            cells = (*(team.name for team in teams), str(at + 1), *seats)
            rows.append([number, *map(guard, cells), ""])
    for bye in pairing.added_to(replace(event, games=(), byes=())).byes:
        name = guard(event.by_id[bye.entrant].name)
        rows.append([number, name, BYE_NAMES[bye.kind], "", "", "", ""])
    return rows
