"""Read PGN files: one by itself, or all those of an event together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pairwatch.adapters.common.cells import BadCell, quoted
from pairwatch.adapters.common.results import bye_kind
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.formats.pgn.boards import Board, board_of, key_of, known, title_of
from pairwatch.adapters.formats.pgn.event import UNLISTED, Players, check_seats, individual_event
from pairwatch.adapters.formats.pgn.rounds import in_rounds
from pairwatch.adapters.formats.pgn.tags import Tags, split_games
from pairwatch.adapters.formats.pgn.teams import team_event, team_matches
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, Notice, TooLarge, UnknownFormat
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import MAX_ENTRANTS, Entrant, GameStatus, Tournament
from pairwatch.core.wording import listed

FORMAT = "pgn"
_MOST_TITLES = 4  # that a message names


@dataclass(frozen=True)
class GameFile(Reading):
    """A PGN file. It may be a stray, so its name and mistakes count only once it is merged."""

    title: str = ""
    boards: Sequence[Board] = ()
    mistakes: InputError | None = None
    teams: Sequence[Entrant] = ()  # of a file with mistakes, whose entrants are its players


def read_file(source: Source) -> GameFile:
    games: list[Tags] = []
    titles: dict[str, str] = {}
    boards: list[Board] = []
    try:
        for tags in split_games(source):
            games.append(tags)
            if title := title_of(tags):
                titles.setdefault(key_of(title), title)
            if len(titles) > _MOST_TITLES:
                break
    except InputError as mistake:
        _check_one_event(source, games, list(titles.values()))
        return _refused(source, games, mistake)
    _check_one_event(source, games, list(titles.values()))
    if not games:
        raise UnknownFormat("This PGN file holds no game.", "Export it again.", source.name)
    try:
        with collecting() as mistakes:
            for tags in games:
                try:
                    boards.append(board_of(tags, source))
                except BadCell as bad:
                    mistakes.add(source.error(bad.message, bad.remedy, tags.line))
        [own] = read_together([boards])
    except InputError as mistake:
        return _refused(source, games, mistake)
    except TooLarge as limit:
        raise UnknownFormat(limit.notice.message, limit.notice.remedy, source.name) from None
    title = next(iter(titles.values()), "")
    return GameFile(
        own.event,
        source,
        FORMAT,
        False,
        own.lines,
        own.notices,
        stages=own.stages,
        title=title,
        boards=boards,
    )


def _check_one_event(source: Source, games: Sequence[Tags], titles: Sequence[str]) -> None:
    if len(titles) > 1:
        names = listed(map(quoted, titles[:_MOST_TITLES]))
        more = " and more" * (len(titles) > _MOST_TITLES)
        raise UnknownFormat(
            f"This PGN file has games of several events: {names}{more}.",
            "Save one event's games in a file of their own, all with the same Event tag.",
            source.name,
        )
    if games and not _names(games):
        message = "No game in this PGN file names its players."
        raise UnknownFormat(message, "Fill in the White and Black tags.", source.name)


def _names(games: Sequence[Tags], tag: str = "") -> list[str]:
    sides = ("white" + tag, "black" + tag)
    names = (known(tags.values.get(side, "")) for tags in games for side in sides)
    return list(dict.fromkeys(filter(None, names)))


def _refused(source: Source, games: Sequence[Tags], mistakes: InputError) -> GameFile:
    """A faulty file's players and teams, which show whether it belongs to an event."""
    players, teams = (
        tuple(Entrant(*name) for name in enumerate(_names(games, tag)[:MAX_ENTRANTS], 1))
        for tag in ("", "team")
    )
    event = Tournament(entrants=players, origin=UNLISTED)
    return GameFile(event, source, FORMAT, whole=False, mistakes=mistakes, teams=teams)


def read_together(files: Sequence[Sequence[Board]]) -> list[Reading]:
    """A reading for each file that adds a game, or one for all those of a team event."""
    boards, notices = in_rounds(files)
    players = Players(boards)
    check_seats(boards, players)
    notices += _without_moves(boards)
    if matches := team_matches(boards):
        event, short = team_event(matches, players)
        return [Reading(event, files[-1][0].source, FORMAT, False, notices=(*notices, *short))]
    by_file = defaultdict(list)
    for board in boards:
        by_file[id(board.source)].append(board)
    readings = [_reading(own, players) for own in by_file.values()]
    return [replace(readings[0], notices=tuple(notices)), *readings[1:]]


def _reading(boards: Sequence[Board], players: Players) -> Reading:
    lines = {who: board.line for board in reversed(boards) for who in players.of(board) if who}
    stages = {board.round: board.stage for board in boards if board.stage}
    event = individual_event(boards, players)
    return Reading(event, boards[0].source, FORMAT, False, lines, stages=stages)


def _without_moves(boards: Sequence[Board]) -> list[Notice]:
    """A notice on wins without moves, which may be forfeits if most games have moves."""
    wins = [
        board
        for board in boards
        if board.result.status is GameStatus.PLAYED and 1 in board.result[:2]
        if not board.has_moves and not any(map(bye_kind, board.names))
    ]
    if not wins or 2 * sum(board.has_moves for board in boards) < len(boards):
        return []
    message = f"Counted as played, although there are no moves: {listed(map(str, wins))}."
    remedy = "For a forfeit, write the result as +/- or -/+."
    return [Notice(message, remedy, wins[0].source.name, wins[0].line)]
