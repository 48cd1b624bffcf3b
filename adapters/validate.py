"""What must hold of any event that was read, whichever reader or plugin read it."""

from collections.abc import Iterator, Mapping

from pairwatch.adapters.source import Source
from pairwatch.core.model import Tournament

PRIOR_RANGES = {
    "rating": (0, 10_000),
    "rd": (0, 10_000),
    "mu": (-100, 100),
    "variance": (0, 10_000),
}
MAX_POINTS = 100_000
SINGLE_RESULTS = {(1, 0), (0.5, 0.5), (0, 1), (0.5, 0), (0, 0.5), (0, 0)}
_AGAIN = "Export the file again, or correct it."


def check_sense(event: Tournament, source: Source, lines: Mapping[int, int]) -> None:
    """Refuse what no method can work on. A reader that can name the line does so before this."""
    rounds = {one.round for one in event.games} | {one.round for one in event.byes}
    source.check_limits(entrants=len(event.entrants), rounds=max(rounds, default=0))
    if min(rounds, default=1) < 1:
        raise source.error(f"The file has a round {min(rounds)}.", "Number the rounds from 1.")
    _check_entrants(event, source, lines)
    _check_games(event, source, lines)
    _check_amounts(event, source)
    if event.players:
        check_sense(event.players, source, {})


def _check_entrants(event: Tournament, source: Source, lines: Mapping[int, int]) -> None:
    for entrant in event.entrants:
        if (twin := event.by_id[entrant.id]) != entrant:
            message = f"{entrant.name} and {twin.name} both have number {entrant.id}."
            raise source.error(message, _AGAIN, lines.get(entrant.id))
        for field, (low, high) in PRIOR_RANGES.items():
            value = getattr(entrant, field)
            if value is not None and not low <= value <= high:
                raise source.error(
                    f"The {field} of {entrant.name}, {value:g}, is not from {low} to {high}.",
                    "Correct it, or leave it out if it is not known.",
                    lines.get(entrant.id),
                )


def _check_games(event: Tournament, source: Source, lines: Mapping[int, int]) -> None:
    named = {game.home for game in event.games} | {game.away for game in event.games}
    if strangers := (named | {bye.entrant for bye in event.byes}) - event.by_id.keys():
        message = f"Number {min(strangers)} has a game or a bye, but is not an entrant."
        raise source.error(message, _AGAIN)
    for game in event.games:
        if game.home == game.away:
            message = f"{event.by_id[game.home].name} is on both sides in round {game.round}."
            raise source.error(message, _AGAIN, lines.get(game.home))
        if not event.matches and (game.home_points, game.away_points) not in SINGLE_RESULTS:
            raise source.error(
                f"{event.by_id[game.home].name} - {event.by_id[game.away].name} in round "
                f"{game.round} is scored {game.home_points:g} to {game.away_points:g}, "
                "which is not the result of one game.",
                _AGAIN,
            )


def _check_amounts(event: Tournament, source: Source) -> None:
    most = max(filter(None, _table_points(event)), key=abs, default=0)
    if abs(most) > MAX_POINTS:
        message = f"The file awards {most:g} points, and the limit is {MAX_POINTS:,}."
        raise source.error(message, _AGAIN)
    low, high = PRIOR_RANGES["mu"]
    if event.priors.advantage and not low <= event.priors.advantage[0] <= high:
        message = f"A home advantage of {event.priors.advantage[0]:g} is impossible."
        raise source.error(message, "Give one such as 0.1.")


def _table_points(event: Tournament) -> Iterator[float | None]:
    scoring = event.scoring
    yield from (scoring.win, scoring.draw, scoring.loss, scoring.forfeit_win, scoring.forfeit_loss)
    yield from scoring.byes.values()
    yield from (one.points for one in event.byes)
    yield from (one.points for one in event.adjustments)
    yield from (one.points for one in event.constraints.accelerations)
    yield from (points for game in event.games for points in game.awarded or ())
