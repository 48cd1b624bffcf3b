"""How many games make a tie: as set, as the file says, or as the earlier ties show."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from pairwatch.core.model import Game, GameStatus, Tournament, is_chess
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.ties import (
    Tie,
    TieState,
    latest_ties,
    losers_of,
    state_of,
    ties_of,
)
from pairwatch.core.tie_plan import THIRD_PLACE, require_possible, stage_name

_LONGEST_GUESS = 9
_ENOUGH_TIES = 3  # so many ties that all ran past one game did not all just happen to be drawn
_RALLY_POINTS = 11  # a score this high is a set's or a game's points, and never looks like a series


class TieLengths:
    """The planned length of each round's ties, and how their results are to be counted."""

    def __init__(self, event: Tournament, options: Options) -> None:
        self._event, self._rules = event, options.rules_for(event)
        self._by_round = dict(self._rules.games_by_round)
        self.stated = self._rules.plans_ties
        require_possible(self._rules)

    @cached_property
    def default(self) -> int:
        if self._rules.games_per_tie is not None:
            return self._rules.games_per_tie
        return 1 if self._by_round else _evident_length(self._event)

    def of(self, number: int, field_size: int, third_place: bool = False) -> int:
        """The length in a round that so many are still in. A round's number outranks its name."""
        keys = [THIRD_PLACE] if third_place else [str(number), stage_name(field_size)]
        return next((self._by_round[key] for key in keys if key in self._by_round), self.default)

    def is_named(self, number: int, field_size: int) -> bool:
        """Whether this round has a length of its own."""
        return not self._by_round.keys().isdisjoint((str(number), stage_name(field_size)))

    def state(self, tie: Tie, planned: int) -> TieState:
        """Where a tie of this length stands, however its results were entered."""
        event, results = self._event, tie.results
        if event.rules.fixed_tree:
            return state_of(event, tie, 1)  # the host decides, and lists an open game until then
        if planned > 1 and len(results) == 1 and event.matches:
            if self._is_series_score(results[0], planned):
                return state_of(event, tie, planned, as_one_score=True)
            if self._single_rows_were_whole_ties:
                return state_of(event, tie, 1)
        if self.stated and 0 < len(results) <= planned < len(tie.games):
            # A sheet that was written for a longer tie has rows to spare.
            return state_of(event, Tie(results), planned)._replace(tie=tie)
        return state_of(event, tie, planned)

    def _is_series_score(self, game: Game, planned: int) -> bool:
        """Whether a tie's only result, such as 3-1 in a best of five, counts its games."""
        stated, event = self._rules.series_scores, self._event
        if stated is not None or not game.played:
            return bool(stated) and game.played
        if is_chess(self._event):
            teams = event.players or any(entrant.members for entrant in event.entrants)
            total = game.home_points + game.away_points
            won = max(game.home_points, game.away_points) > planned / 2
            with_deciders = total > planned == self._fewest_games
            return not teams and (total == planned or with_deciders or (won and total < planned))
        if planned % 2 == 0:
            return False
        return bool(game.detail.sets) or (_fits(game, planned) and not self._scores_are_goals)

    @cached_property
    def _fewest_games(self) -> float:
        return min(game.home_points + game.away_points for game in self._event.games if game.played)

    @cached_property
    def _scores_are_goals(self) -> bool:
        """Whether some low score cannot be a series': it is too high, or its tie has another."""
        longest = max((self.default, *self._by_round.values()))
        return any(
            len(tie.results) > 1 or not _fits(game, longest) or game.home_points == game.away_points
            for tie in ties_of(self._event)
            for game in tie.results
            if game.played
            and not (game.detail.sets or game.detail.retired)
            and 1 < max(game.home_points, game.away_points) < _RALLY_POINTS
        )

    @cached_property
    def _single_rows_were_whole_ties(self) -> bool:
        """Whether every tie has one row, and play has gone on after one, as with aggregates."""
        ties = ties_of(self._event)
        if self._by_round or self._rules.series_scores is False:
            return False
        single = all(len(tie.games) == 1 for tie in ties)
        return single and any(tie.games[0].played for tie in _finished(ties))


def _fits(game: Game, planned: int) -> bool:
    """Whether a score could be the games won in a series, which may have been played out."""
    scores = game.home_points, game.away_points
    return sum(scores) == planned or (sum(scores) < planned and max(scores) <= planned // 2 + 1)


def has_draws(event: Tournament) -> bool:
    return event.chess or any(game.is_drawn for game in event.games)


def _finished(ties: Sequence[Tie]) -> list[Tie]:
    """The ties after which one side has met somebody else."""
    latest = latest_ties(ties)
    return [tie for tie in ties if any(latest[entrant] is not tie for entrant in tie.pair)]


def _evident_length(event: Tournament) -> int:
    """The shortest length that the fewest ties contradict."""
    ties = [
        tie
        for tie in ties_of(event)
        if not any(
            game.status is GameStatus.FORFEIT or game.detail.retired or game.detail.replay
            for game in tie.games
        )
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
    legs = has_draws(event) or any(game.winner for game in event.games)
    return length + 1 if series and not legs else length


def _ran_too_long(event: Tournament, tie: Tie, length: int) -> bool:
    """Whether play went on after a tie of this length was won, other than to complete it."""
    if len(tie.games) == length:
        return False
    starts = (Tie(tie.games[:count]) for count in range(1, min(length + 1, len(tie.games))))
    return any(losers_of(event, start, length) for start in starts)
