"""Seat a new team round, and write record 300, for a program that builds matches from boards."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from pairwatch.core.model import Bye, ByeKind, Game, GameStatus, Tournament
from pairwatch.core.results import Pairing


def with_rosters_seated(event: Tournament, pairing: Pairing, colours: str) -> Tournament:
    """Open the games of a new round, with each team's first players in roster order.

    `colours` has the home team's on each board. An empty chair is a point for the other side.
    """
    if event.players is None:
        return event
    games, unopposed = list[Game](), list[Bye]()
    for match in pairing.boards:
        rosters = [event.by_id[team].members for team in (match.home, match.away)]
        for at, colour in enumerate(colours):
            seats = [roster[at] for roster in rosters if at < len(roster)]
            if len(seats) == 2:
                white, black = seats if colour == colours[0] else reversed(seats)
                games.append(
                    Game(pairing.round, white, black, status=GameStatus.OPEN, board=at + 1)
                )
            else:
                unopposed += (Bye(pairing.round, who) for who in seats)
    seated = {who for game in games for who in (game.home, game.away)}
    seated |= {bye.entrant for bye in unopposed}
    players = event.players
    kept = (bye for bye in players.byes if bye.round != pairing.round or bye.entrant not in seated)
    players = replace(players, games=(*players.games, *games), byes=(*kept, *unopposed))
    return replace(event, players=players)


def line_up_lines(event: Tournament, listed: Collection[int]) -> Iterator[str]:
    """Record 300 for both sides of each match, the home side first, but for the `listed` rounds."""
    seats = _seats(event)
    for match in event.games:
        sides = (match.home, match.away), (match.away, match.home)
        size = max((at for team, _ in sides for at in seats[match.round, team]), default=0)
        if size and match.round not in listed:
            for team, other in sides:
                boards = range(1, max(size, event.rules.boards or 0) + 1)
                row = "".join(f" {seats[match.round, team].get(at) or '0000':>4}" for at in boards)
                yield f"300 {match.round:3} {team:3} {other:3}{row}"


def _seats(event: Tournament) -> defaultdict[tuple[int, int], dict[int, int]]:
    """Who sat on each board, by round and team. Where no board is known, the first free one."""
    seats: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    if event.players is None:
        return seats
    team_of = {who: team.id for team in event.entrants for who in team.members}
    place = {who: at for team in event.entrants for at, who in enumerate(team.members)}

    def seat(number: int, players: list[int], board: int | None) -> None:
        sides = [(seats[number, team_of[who]], who) for who in players if who in team_of]
        taken = {at for side, _ in sides for at in side}
        if not board or board in taken:
            board = min(set(range(1, len(taken) + 2)) - taken)
        for side, who in sides:
            side[board] = who

    for game in sorted(event.players.games, key=lambda g: (not g.board, place.get(g.home, 0))):
        seat(game.round, [game.home, game.away], game.board)
    for bye in sorted(event.players.byes, key=lambda bye: place.get(bye.entrant, 0)):
        if bye.kind is ByeKind.PAIRING:
            seat(bye.round, [bye.entrant], None)
    return seats
