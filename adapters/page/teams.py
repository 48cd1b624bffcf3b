"""A team event's line-ups, and its players' standings board by board."""

from collections import defaultdict
from itertools import groupby

from pairwatch.adapters.page.pairings import score_text
from pairwatch.adapters.page.views import Head, Line, Seated, Table, View
from pairwatch.core.model import Entrant, Game, Tournament
from pairwatch.core.ratings import rating_text
from pairwatch.core.standings.performance import board_standings
from pairwatch.core.wording import points_text


def line_ups(event: Tournament, due: int) -> View | None:
    """The boards of the latest round that has any, up to the one `due`. Before that, the squads."""
    if not event.players:
        return None
    games = [game for game in event.players.games if game.round <= due]
    if not games:
        squads = [_squad(event.players, team) for team in event.entrants if team.members]
        return View("lineups", "Squads", "Squads", squads)
    number = max(game.round for game in games)
    team_of = {who: team.id for team in event.entrants for who in team.members}
    boards = defaultdict(list)
    for game in sorted((g for g in games if g.round == number), key=lambda g: g.board or 0):
        boards[frozenset(map(team_of.get, (game.home, game.away)))].append(game)
    matches = sorted((g for g in event.games if g.round == number), key=lambda g: g.board or 0)
    tables = [
        _match(event, event.players, match, own)
        for match in matches
        if (own := boards.get(match.entrants))
    ]
    return View("lineups", "Line-ups", f"Round {number} line-ups", tables)


def _squad(players: Tournament, team: Entrant) -> Table:
    members = filter(None, map(players.by_id.get, team.members))
    lines = [
        Line(
            [team.id], [str(at), _titled(player), rating_text(player.rating, players.priors.scale)]
        )
        for at, player in enumerate(members, 1)
    ]
    return Table([Head("Board", "board"), Head(team.name, "name"), Head("Rating", "minor")], lines)


def _match(event: Tournament, players: Tournament, match: Game, boards: list[Game]) -> Table:
    home, away = event.by_id[match.home], event.by_id[match.away]

    def seat(game: Game, who: int) -> str | Seated:
        name, side = _titled(players.by_id[who]), "home" if who == game.home else "away"
        return Seated(name, side) if event.chess and game.sides_known else name

    lines = []
    for at, game in enumerate(boards, 1):
        first = game.home if game.home in home.members else game.away
        cells = seat(game, first), score_text(game, first), seat(game, game.opponent(first))
        lines.append(Line([home.id, away.id], [str(game.board or at), *cells]))
    score = Head(score_text(match, home.id), "result")
    return Table(
        [Head("Board", "board"), Head(home.name, "name"), score, Head(away.name, "name")], lines
    )


def _titled(player: Entrant) -> str:
    return _spaced(f"{player.title} {player.name}")


def _spaced(name: str) -> str:
    """With a space after each comma, where a narrow column can break it."""
    return " ".join(name.replace(",", ", ").split())


def players_by_board(event: Tournament) -> View | None:
    if not (ranked := board_standings(event)):
        return None
    teams = {team.name: team for team in event.entrants}
    rated = any(row.performance is not None for row in ranked)
    figures = [Head("Pts", "pts"), Head("Games"), Head("%"), *[Head("Perf.")] * rated]
    tables = []
    for board, rows in groupby(ranked, key=lambda row: row.board):
        lines = []
        for row in rows:
            team = teams.get(row.team)
            cells = [points_text(row.points), str(row.games), f"{row.percent:.0f}"]
            cells += [str(row.performance or "")] * rated
            lines.append(
                Line(
                    [team.id] if team else [],
                    [str(row.rank), _spaced(row.name), team or "", *cells],
                )
            )
        heads = [Head("Rank", "board"), Head(f"Board {board}", "name"), Head("Team", "name")]
        tables.append(Table([*heads, *figures], lines))
    note = "Each player stands on the board that they played most, by points and then percentage."
    legend = {"Perf.": "performance rating"} if rated else {}
    return View("players", "Players", "Standings by board", tables, note, legend)
