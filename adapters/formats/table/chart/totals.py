"""Check a wall chart's games against its totals, which may also show the scoring."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from pairwatch.adapters.common import totals
from pairwatch.adapters.common.cells import BadCell, parse_number, quoted
from pairwatch.adapters.common.entrant_cells import NO_VALUE
from pairwatch.adapters.formats.table.chart.rows import Chart
from pairwatch.adapters.formats.table.mistakes import noted
from pairwatch.core.mistakes import collecting
from pairwatch.core.model import Game, GameStatus, Tournament
from pairwatch.core.wording import points_text


def fitted_to_totals(event: Tournament, chart: Chart) -> Tournament:
    """The event under the scoring that gives the chart's own totals."""
    printed = totals.PrintedPoints(_printed_points(chart), _leeway)
    scored = printed.first_fit(chain([event], _with_draws(event), totals.rescorings(event)))
    if event.matches and not scored and printed.points.items() <= event.game_points.items():
        chart.note("The totals are game points, so these rank before match points.")
        return event.with_rules(game_points_first=True)
    if scored and scored.scoring != event.scoring:
        chart.note(totals.describe_rescoring(scored.scoring))
    elif scored and scored.games != event.games:
        chart.note("Cells with only an opponent's number are draws, as the totals show.")
    with collecting() as mistakes:
        for who in () if scored else printed.misfits(event):
            with noted(mistakes, chart.source, chart.lines[who]):
                raise BadCell(
                    f"{event.by_id[who].name} has a total of {printed.points[who]:g}, but the "
                    f"rounds add up to {points_text(event.points[who])}.",
                    "Correct the total or the round.",
                )
    for game in () if event.matches else filter(is_short, event.games):
        home, away = event.by_id[game.home].name, event.by_id[game.away].name
        score = f"{points_text(game.home_points)}-{points_text(game.away_points)}"
        message = f"{home} - {away} in round {game.round} is scored {score}."
        chart.note(message, "Correct it if it is a slip.", chart.lines[game.home])
    return scored or event


def _printed_points(chart: Chart) -> dict[int, float]:
    printed = {}
    with collecting() as mistakes:
        for who, row in chart.rows.items():
            text = row.cells.get("score", "")
            with noted(mistakes, chart.source, row.line.number):
                if (points := parse_number(text.partition(" /")[0])) is not None:
                    printed[who] = points
                elif text.casefold() not in NO_VALUE:
                    raise BadCell(f"The total {quoted(text)} is not a number.", "Correct it.")
    return printed


def is_short(game: Game) -> bool:
    return game.status is GameStatus.PLAYED and game.home_points + game.away_points < 1


def _with_draws(event: Tournament) -> Iterator[Tournament]:
    """A spreadsheet saves =12 as 12. So open games may be draws, perhaps but for the latest."""
    for last in (event.last_round - 1, event.last_round):
        games = (
            Game(game.round, game.home, game.away, 0.5, 0.5, sides_known=False)
            if game.is_open and not game.sides_known and game.round <= last
            else game
            for game in event.games
        )
        yield replace(event, games=tuple(games))


def _leeway(event: Tournament) -> Iterator[totals.Amount]:
    """A total may count byes still to come, and may leave out a round that is running."""
    running = any(game.is_open for game in event.games)
    if running:
        yield from totals.less_last_round(event)
    for bye in event.byes:
        if bye.round > event.last_round:
            yield bye.entrant, "ahead", event.bye_points(bye)
        elif running and bye.round == event.last_round:
            yield bye.entrant, "running", -event.bye_points(bye)
