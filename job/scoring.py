"""Apply the settings for points per result and per bye, and value a team's bye by default."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pairwatch.adapters.contract import Reading
from pairwatch.core.advice import Advice, under_settings
from pairwatch.core.errors import Notice
from pairwatch.core.model import MATCH_SCORING, Bye, ByeKind, Scoring, Structure, Tournament
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.systems import SYSTEMS
from pairwatch.core.wording import points_text
from pairwatch.job.settings.keys import Settings


def apply_scoring(event: Tournament, settings: Settings) -> tuple[Tournament, tuple[Notice, ...]]:
    scoring, points = event.scoring, settings.bye_points
    if settings.scoring:
        win, draw, loss = settings.scoring
        scoring = Scoring(win, draw, loss)
    if points is not None:
        scoring = replace(scoring, byes={**scoring.byes, ByeKind.PAIRING: points})
    unvalued = [bye for bye in event.allocated_byes if bye.game_points is None]
    usual, notices = None, []
    if why_round_robin(replace(event, planned_rounds=settings.rounds), settings.options):
        unvalued = []  # everyone rests in turn, and nobody scores for it
    if event.matches and event.rules.boards and unvalued and settings.bye_game_points is None:
        usual = event.rules.boards / 2
        message = f"A bye is taken to bring {points_text(usual)} game points, half the boards."
        remedy = Advice(
            'To change that, set "bye_game_points" in pairwatch.yaml.',
            "You can change that under Settings.",
        )
        notices.append(Notice(message, remedy))

    def valued(bye: Bye) -> Bye:
        if bye.kind is not ByeKind.PAIRING:
            return bye
        choices = (settings.bye_game_points, bye.game_points, usual)
        game_points = next((value for value in choices if value is not None), None)
        return replace(bye, points=bye.points if points is None else None, game_points=game_points)

    return replace(event, scoring=scoring, byes=tuple(map(valued, event.byes))), tuple(notices)


def with_requested_game_points(event: Tournament, readings: Sequence[Reading]) -> Tournament:
    """A team's half or full bye is worth a draw or a win on each board, unless a host scores it."""
    if not (event.matches and event.rules.boards and _are_typed(readings)):
        return event
    worth = {ByeKind.HALF: event.rules.boards / 2, ByeKind.FULL: float(event.rules.boards)}
    byes = (
        replace(bye, game_points=worth.get(bye.kind)) if bye.game_points is None else bye
        for bye in event.byes
    )
    return replace(event, byes=tuple(byes))


def _are_typed(readings: Sequence[Reading]) -> bool:
    return all(reading.is_table or reading.is_typed for reading in readings)


def assumed_scoring(
    event: Tournament, readings: Sequence[Reading], settings: Settings
) -> Iterator[Notice]:
    """Say what a league's win is taken to be worth, once a draw makes it matter."""
    typed = _are_typed(readings)
    league = event.matches and not (event.chess or event.rules.boards or event.rules.plans_ties)
    system = settings.options.system
    if system and SYSTEMS[system].structure is Structure.KNOCKOUT and not settings.options.top_cut:
        return
    if typed and league and event.scoring == MATCH_SCORING and not settings.scoring:
        level = (game for game in event.games if game.home_points == game.away_points)
        if any(game.played and not game.winner for game in level):
            message = "A win is taken to be worth 2 points, and a draw 1."
            yield Notice(
                message,
                under_settings(
                    'For 3 points, as in football, set "scoring: 3-1-0".',
                    "For 3 points, as in football, set the scoring to 3-1-0",
                ),
            )
