"""Bring a tournament within what TRF can hold."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from pairwatch.core.errors import TooLarge
from pairwatch.core.model import (
    MAX_ROUNDS,
    Tournament,
)


def new_numbers(event: Tournament) -> dict[int, int]:
    """Start numbers for an event whose own do not fit their columns, else nothing."""
    most, what = (999, "teams") if event.matches else (9999, "players")
    if len(event.entrants) > most:
        raise TooLarge(f"A TRF holds at most {most:,} {what}.", "Choose another format.")
    if all(1 <= who <= most for who in event.by_id):
        return {}
    return {who: place + 1 for who, place in event.position.items()}


def one_game_a_round(event: Tournament) -> Tournament:
    """Give each game of a series a round of its own. Returns the event itself if it has none."""
    taken: Counter[tuple[int, int]] = Counter()
    extra = [0] * (event.last_round + 1)
    legs = []
    for game in event.games:
        leg = max(taken[game.round, game.home], taken[game.round, game.away])
        taken[game.round, game.home] = taken[game.round, game.away] = leg + 1
        extra[game.round] = max(extra[game.round], leg)
        legs.append(leg)
    if not any(legs):
        return event
    earlier = [0, *accumulate(extra)]

    def start(number: int) -> int:
        return number + earlier[min(number, len(extra))]

    if start(len(extra)) - 1 > MAX_ROUNDS:
        message = f"With a round for each game, the TRF would have over {MAX_ROUNDS} rounds."
        raise TooLarge(message, "Choose another format.")
    games = zip(event.games, legs, strict=True)
    return replace(
        event,
        games=tuple(replace(game, round=start(game.round) + leg) for game, leg in games),
        byes=tuple(replace(bye, round=start(bye.round)) for bye in event.byes),
        adjustments=tuple(replace(item, round=start(item.round)) for item in event.adjustments),
        planned_rounds=None,
    ).with_constraints(
        accelerations=tuple(
            replace(up, round=start(up.round)) for up in event.constraints.accelerations
        ),
        bans=tuple(
            replace(
                ban,
                rounds=range(start(ban.rounds.start), min(start(ban.rounds.stop), MAX_ROUNDS + 1)),
            )
            for ban in event.constraints.bans
        ),
    )
