"""Performance ratings, and the standings of a team event's players board by board."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from pairwatch.core.model import RatingScale, Tournament

_LEAST_ELO = 100  # a field that is all below this is rated on another scale


def performances(event: Tournament) -> dict[int, int]:
    """FIDE's performance rating over the games played against rated opponents."""
    ratings = {entrant.id: entrant.rating for entrant in event.entrants if entrant.rating}
    is_elo = (
        event.priors.scale in (None, RatingScale.ELO)
        and max(ratings.values(), default=0) > _LEAST_ELO
    )
    if event.matches or not is_elo:
        return {}
    from gacrux.rating import ComputeTournamentPerformanceRating

    met: dict[int, list[int]] = defaultdict(list)
    scored: dict[int, float] = defaultdict(float)
    for game in event.games:
        for who, other in ((game.home, game.away), (game.away, game.home)):
            if game.played and other in ratings:
                met[who].append(round(ratings[other]))
                scored[who] += game.points_of(who)
    return {who: int(ComputeTournamentPerformanceRating(scored[who], met[who])) for who in met}


@dataclass(frozen=True, slots=True)
class BoardRank:
    board: int
    rank: int
    name: str
    team: str
    points: float
    games: int
    percent: float
    performance: int | None


def board_standings(event: Tournament) -> list[BoardRank]:
    """Each player on the board that they played most, by points and then by percentage.

    Forfeited boards do not count.
    """
    people = event.players or Tournament()
    teams = {who: team.name for team in event.entrants for who in team.members}
    boards: dict[int, Counter[int]] = defaultdict(Counter)
    points: dict[int, float] = defaultdict(float)
    for game in people.games:
        for who in (game.home, game.away) if game.played else ():
            boards[who][game.board or 1] += 1
            points[who] += game.points_of(who)
    by_board: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
    for who, own in boards.items():
        by_board[max(sorted(own), key=own.__getitem__)].append((-points[who], own.total(), who))
    rated, rows = performances(people), []
    for board, players in sorted(by_board.items()):
        ranks: dict[tuple[float, int], int] = {}
        for place, (_, games, who) in enumerate(sorted(players), 1):
            rank, score = ranks.setdefault((points[who], games), place), points[who]
            name, team = people.by_id[who].name, teams.get(who, "")
            percent = round(100 * score / games, 1)
            rows.append(BoardRank(board, rank, name, team, score, games, percent, rated.get(who)))
    return rows
