"""How many games make a tie: as set, as the file says, or as the earlier ties show."""

from collections import Counter
from dataclasses import replace

from pairwatch.core.errors import InputError
from pairwatch.core.model import MAX_ROUNDS, GameStatus, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.ties import Tie, latest_ties, losers_of, ties_of

_LONGEST_GUESS = 9
_ENOUGH_TIES = 3  # so many ties that all ran past one game did not all just happen to be drawn


def games_per_tie(event: Tournament, options: Options) -> int:
    stated = options.rules_for(event).games_per_tie
    if stated is None:
        return _evident_length(event)
    if not 1 <= stated <= MAX_ROUNDS:
        raise InputError(
            f"A tie needs at least one game and at most {MAX_ROUNDS}.", "Correct games_per_tie."
        )
    return stated


def rows_per_tie(event: Tournament, options: Options) -> int:
    """The results to wait for: only one where each holds a whole tie's score, such as 1½-½."""
    planned = games_per_tie(event, options)
    if event.rules.fixed_tree:
        return 1  # the host decides each tie, and lists an open game until then
    if planned == 1 or not event.matches:
        return planned
    ties = ties_of(event)
    if any(len(tie.games) > 1 for tie in ties):
        return planned
    played = [game for game in event.games if game.played]
    chess = event.chess or any(game.home_points % 1 for game in played)
    teams = event.players or any(entrant.members for entrant in event.entrants)
    fewest = min((game.home_points + game.away_points for game in played), default=0)
    went_on = any(tie.games[0].played for tie in _finished(ties))
    return 1 if went_on or (chess and not teams and fewest == planned) else planned


def has_draws(event: Tournament) -> bool:
    level = (game.played and game.home_points == game.away_points for game in event.games)
    return event.chess or any(level)


def without_needless_games(event: Tournament, options: Options) -> Tournament:
    """The event less the games that were listed for a series which was won before them."""
    planned = rows_per_tie(event, options)
    decided = (tie for tie in ties_of(event) if tie.is_open and losers_of(event, tie, planned))
    needless = {game for tie in decided for game in tie.games if game.is_open}
    return replace(event, games=tuple(game for game in event.games if game not in needless))


def _finished(ties: list[Tie]) -> list[Tie]:
    """The ties after which one side has met somebody else."""
    latest = latest_ties(ties)
    return [tie for tie in ties if any(latest[entrant] is not tie for entrant in tie.pair)]


def _evident_length(event: Tournament) -> int:
    """The shortest length that the fewest ties contradict."""
    ties = [
        tie
        for tie in ties_of(event)
        if all(game.status is not GameStatus.FORFEIT for game in tie.games)
    ]
    if all(len(tie.games) == 1 for tie in ties):
        return 1
    finished = _finished(ties)
    lengths = range(1, _LONGEST_GUESS + 1)
    against = Counter(
        length for length in lengths for tie in ties if _ran_too_long(event, tie, length)
    )
    against.update(
        length
        for length in lengths
        for tie in finished
        if len(tie.games) < length and not losers_of(event, tie, length)
    )
    if len(finished) >= _ENOUGH_TIES and all(len(tie.games) > 1 for tie in finished):
        against[1] += 1
    length = min(lengths, key=lambda length: against[length])
    # Two games and a decider are a best-of-three, unless the results show draws or aggregates.
    series = length % 2 == 0 and length < _LONGEST_GUESS and against[length + 1] == against[length]
    return length + 1 if series and not has_draws(event) else length


def _ran_too_long(event: Tournament, tie: Tie, length: int) -> bool:
    """Whether play went on after a tie of this length was won, other than to complete it."""
    if len(tie.games) == length:
        return False
    starts = (Tie(tie.games[:count]) for count in range(1, min(length + 1, len(tie.games))))
    return any(losers_of(event, start, length) for start in starts)
