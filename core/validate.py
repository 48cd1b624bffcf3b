"""What must hold of any event that was read, whichever reader or plugin read it."""

from collections.abc import Iterator, Mapping

from pairwatch.core.errors import Gap, InputError, NotReady, TooLarge
from pairwatch.core.model import MAX_ENTRANTS, MAX_ROUNDS, Tournament
from pairwatch.core.wording import game_name

PRIOR_RANGES = {
    "rating": (-100, 10_000_000),  # on any scale; each has a narrower range of its own
    "rd": (0, 10_000),
    "mu": (-100, 100),
    "variance": (0, 10_000),
}
MAX_BYTES = 50_000_000
MAX_POINTS = 100_000
SINGLE_RESULTS = {(1, 0), (0.5, 0.5), (0, 1), (0.5, 0), (0, 0.5), (0, 0)}
_AGAIN = "Export the file again, or correct it."


def check_limits(file: str, entrants: int = 0, rounds: int = 0, size: int = 0) -> None:
    for count, limit, what in (
        (entrants, MAX_ENTRANTS, "entrants"),
        (rounds, MAX_ROUNDS, "rounds"),
        (size, MAX_BYTES, "bytes"),
    ):
        if count > limit:
            message = f"The file has more than {limit:,} {what}, which is the limit."
            raise TooLarge(message, "Split the event into smaller files.", file)


def check_event(event: Tournament, file: str, lines: Mapping[int, int]) -> None:
    """Refuse what no method can work on. `lines` has the line of each entrant in the file."""
    rounds = {game.round for game in event.games} | {bye.round for bye in event.byes}
    check_limits(file, entrants=len(event.entrants), rounds=max(rounds, default=0))
    if min(rounds, default=1) < 1:
        raise InputError(f"The file has a round {min(rounds)}.", "Number the rounds from 1.", file)
    _check_entrants(event, file, lines)
    _check_games(event, file, lines)
    _check_amounts(event, file)
    if event.players:
        check_event(event.players, file, {})


def require_whole(event: Tournament) -> None:
    """Refuse to pair or rank what is only a part of an event."""
    for gap in event.origin.gaps:
        if isinstance(gap, Gap):
            raise NotReady(f"Nothing is paired or ranked. {gap.message}", gap.remedy, gap.file)


def _check_entrants(event: Tournament, file: str, lines: Mapping[int, int]) -> None:
    for entrant in event.entrants:
        if (twin := event.by_id[entrant.id]) != entrant:
            message = f"{entrant.name} and {twin.name} both have number {entrant.id}."
            raise InputError(message, _AGAIN, file, lines.get(entrant.id))
        for field, (low, high) in PRIOR_RANGES.items():
            value = getattr(entrant, field)
            if value is not None and not low <= value <= high:
                raise InputError(
                    f"The {field} of {entrant.name}, {value:g}, is not from {low} to {high}.",
                    "Correct it, or leave it out if it is not known.",
                    file,
                    lines.get(entrant.id),
                )


def _check_games(event: Tournament, file: str, lines: Mapping[int, int]) -> None:
    named = {game.home for game in event.games} | {game.away for game in event.games}
    if strangers := (named | {bye.entrant for bye in event.byes}) - event.by_id.keys():
        message = f"Number {min(strangers)} has a game or a bye, but is not an entrant."
        raise InputError(message, _AGAIN, file)
    for game in event.games:
        if game.home == game.away:
            message = f"{event.by_id[game.home].name} is on both sides in round {game.round}."
            raise InputError(message, _AGAIN, file, lines.get(game.home))
        if not event.matches and (game.home_points, game.away_points) not in SINGLE_RESULTS:
            raise InputError(
                f"{game_name(event, game)} in round {game.round} is scored {game.home_points:g} "
                f"to {game.away_points:g}, which is not the result of one game.",
                _AGAIN,
                file,
            )


def _check_amounts(event: Tournament, file: str) -> None:
    most = max(filter(None, _table_points(event)), key=abs, default=0)
    if abs(most) > MAX_POINTS:
        message = f"The file awards {most:g} points, and the limit is {MAX_POINTS:,}."
        raise InputError(message, _AGAIN, file)
    low, high = PRIOR_RANGES["mu"]
    if event.priors.advantage and not low <= event.priors.advantage[0] <= high:
        message = f"A home advantage of {event.priors.advantage[0]:g} is impossible."
        raise InputError(message, "Give one such as 0.1.", file)


def _table_points(event: Tournament) -> Iterator[float | None]:
    scoring = event.scoring
    yield from (scoring.win, scoring.draw, scoring.loss, scoring.forfeit_win, scoring.forfeit_loss)
    yield from scoring.byes.values()
    yield from (bye.points for bye in event.byes)
    yield from (bonus.points for bonus in event.adjustments)
    yield from (extra.points for extra in event.constraints.accelerations)
    yield from (points for game in event.games for points in game.awarded or ())
