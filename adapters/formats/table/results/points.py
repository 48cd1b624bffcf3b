"""Chess results that are written as the points that they earn: 3-0, 1-1 and 0-3."""

from dataclasses import replace

from pairwatch.adapters.formats.table.results.games import Games
from pairwatch.core.errors import Answer
from pairwatch.core.model import Game, Scoring


def scoring_of_results(games: Games) -> Scoring | None:
    """The scoring that such results show. They could also be matches, so the arbiter is asked."""
    header, source = games.header, games.source
    played = {line: game for line, game in games.by_line if game.played}
    scores = {(*sorted((game.home_points, game.away_points)),) for game in played.values()}
    win = max(map(max, scores), default=0)
    if not games.has_colours or win not in (2, 3) or scores - {(0, win), (1, 1), (0, 0)}:
        return None
    answer = source.answer("results")
    # Matches are written with a column for each side, but none ends both 3-0 and 1-1.
    as_matches = "home_points" in header.columns and not scores >= {(0, 3), (1, 1)}
    if not (answer or as_matches or header.of_goals or header.from_console):
        answers = [
            Answer(f"single games, with {win:g} for a win and 1 for a draw", "results", "games"),
            Answer("matches of several games", "results", "matches"),
        ]
        answer = source.ask(
            f"Are results such as {win:g}-0 games or matches?", answers, min(played)
        )
    return Scoring(win=win, draw=1.0) if answer == "games" else None


def as_single(game: Game) -> Game:
    home, away = game.home_points, game.away_points
    if home == away:
        return replace(game, home_points=home / 2, away_points=away / 2)
    return replace(game, home_points=float(home > away), away_points=float(away > home))
