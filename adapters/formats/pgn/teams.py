"""Add up the games of a team event into matches."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.common.results import bye_kind, match_status
from pairwatch.adapters.formats.pgn.boards import Board, key_of
from pairwatch.adapters.formats.pgn.event import UNLISTED, Players, individual_event
from pairwatch.core.errors import Notice
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import MATCH_SCORING, Entrant, Game, GameStatus, Tournament
from pairwatch.core.ratings import team_rating
from pairwatch.core.wording import counted

Matches = dict[tuple[int, frozenset[str]], list[Board]]  # by the round and the two teams


def _teams(board: Board) -> frozenset[str]:
    return frozenset(key_of(player.team) for player in (board.white, board.black)) - {""}


def team_matches(boards: Sequence[Board]) -> Matches:
    """The games by match, or nothing where the team tags only name the players' clubs."""
    matches: Matches = defaultdict(list)
    for board in boards:
        if len(teams := _teams(board)) == 2:
            matches[board.round, teams].append(board)
    opponents = Counter((number, team) for number, teams in matches for team in teams)
    regular = sum(
        len(games)
        for (number, teams), games in matches.items()
        if len({frozenset(board.names) for board in games}) > 1
        and all(opponents[number, team] == 1 for team in teams)
    )
    if 2 * regular <= len(boards):
        return {}
    with collecting() as mistakes:
        for board in boards:
            teams = _teams(board)
            if len(teams) < 2:
                problem = "lacks two different teams"
            elif len(matches[board.round, teams]) == 1 and any(
                opponents[board.round, team] > 1 for team in teams
            ):
                problem = f"is in none of the matches of round {board.round}"
            else:
                continue
            remedy = "Correct its WhiteTeam, BlackTeam or Round."
            mistakes.add(board.source.error(f"{board} {problem}.", remedy, board.line))
    return matches


def team_event(matches: Matches, players: Players) -> tuple[Tournament, list[Notice]]:
    """The home team is the one with White on the first board."""
    teams: dict[str, Entrant] = {}
    members: dict[int, dict[int, int]] = defaultdict(dict)  # with the lowest board of each
    games, notices = [], []
    size = max(len(boards) for boards in matches.values())
    for (number, _), boards in matches.items():
        points: dict[int, float] = {}
        boards.sort(key=lambda board: board.number or 0)
        for at, board in enumerate(boards):
            for player, score in zip((board.white, board.black), board.result[:2], strict=True):
                team = teams.setdefault(key_of(player.team), Entrant(len(teams) + 1, player.team))
                points[team.id] = points.get(team.id, 0.0) + score
                if not bye_kind(player.name):
                    own, who = members[team.id], players.ids[player]
                    own[who] = max(at, own.get(who, 0))
        (home, home_points), (away, away_points) = points.items()
        status = match_status(board.result for board in boards)
        scores = (0.0, 0.0) if status is GameStatus.OPEN else (home_points, away_points)
        games.append(Game(number, home, away, *scores, status))
        if len(boards) < size:
            first = boards[0]
            message = (
                f"{first.white.team} - {first.black.team} in round {number} has "
                f"{counted(len(boards), 'game')}, and other matches have {size}."
            )
            remedy = "Add any board that was forfeited, with the result +/- or -/+."
            notices.append(Notice(message, remedy, first.source.name, first.line))
    every = [board for boards in matches.values() for board in boards]
    squads = replace(individual_event(every, players), byes=())
    entrants = (_with_squad(team, members[team.id], players) for team in teams.values())
    event = Tournament(
        entrants=tuple(entrants),
        games=tuple(games),
        scoring=MATCH_SCORING,
        matches=True,
        players=squads.with_origin(entrants_listed=True, numbered=True),
        chess=True,
        origin=UNLISTED,
    )
    return event.with_rules(boards=size), notices


def _with_squad(team: Entrant, boards: dict[int, int], players: Players) -> Entrant:
    mean = team_rating(players.entrants[who] for who in boards)
    return replace(team, rating=mean, members=tuple(sorted(boards, key=boards.__getitem__)))
