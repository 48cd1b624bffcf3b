"""Games gathered into ties, and who has won each."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from pairwatch.core.model import Game, Tournament, once_per_event
from pairwatch.core.wording import points_text


class Tie(NamedTuple):
    """The games of one pair with no other opponent in between, in one round or several."""

    games: tuple[Game, ...]

    @property
    def round(self) -> int:
        return self.games[0].round

    @property
    def pair(self) -> tuple[int, int]:
        return self.games[0].home, self.games[0].away

    @property
    def is_open(self) -> bool:
        return any(game.is_open for game in self.games)

    @property
    def results(self) -> tuple[Game, ...]:
        return tuple(game for game in self.games if not game.is_open)

    @property
    def aggregate(self) -> tuple[float, float]:
        """The scores added up, in the order of `pair`."""
        first, second = (sum(game.points_of(side) for game in self.results) for side in self.pair)
        return first, second


@once_per_event
def ties_of(event: Tournament) -> Sequence[Tie]:
    """The ties in the order in which they began."""
    ties: list[list[Game]] = []
    latest: dict[int, list[Game]] = {}
    for game in sorted(event.games, key=lambda game: game.round):
        if game.home not in latest or latest[game.home] is not latest.get(game.away):
            ties.append([])
            latest[game.home] = latest[game.away] = ties[-1]
        latest[game.home].append(game)
    return [Tie(tuple(games)) for games in ties]


def latest_ties(ties: Iterable[Tie]) -> dict[int, Tie]:
    """Each entrant's last tie."""
    return {entrant: tie for tie in ties for entrant in tie.pair}


class TieState(NamedTuple):
    """Where a tie stands under its planned length."""

    tie: Tie
    games: int  # planned
    wins: tuple[float, float]  # in the order of `tie.pair`, with a half for each draw
    to_play: int  # of the planned games
    losers: tuple[int, ...]  # nobody while it is undecided, and both after a double forfeit
    as_one_score: bool = False  # its one result is the score of the whole series
    for_third: bool = False

    @property
    def spare_games(self) -> tuple[Game, ...]:
        """The games that were listed for it and are not needed."""
        over = self.losers or self.as_one_score
        return tuple(game for game in self.tie.games if game.is_open) if over else ()


def state_of(event: Tournament, tie: Tie, planned: int, as_one_score: bool = False) -> TieState:
    """What a tie's own results say: by games won, then by aggregate, then by a named winner."""
    done = tie.results
    if as_one_score:
        wins = tie.aggregate
        unplayed, to_play = 0, max(planned - round(sum(wins)), 0)
    else:
        wins, unplayed = _wins(event, tie, planned), len(tie.games) - len(done)
        to_play = max(planned - len(tie.games), 0) + unplayed
    lead = wins[0] - wins[1]
    if lead == to_play == 0 and event.matches and len(done) in (planned, 2):
        lead = round(tie.aggregate[0] - tie.aggregate[1], 6)
    losers: tuple[int, ...] = ()
    if done and done[-1].detail.ends_the_tie:
        last = done[-1]
        outcomes = zip((last.home, last.away), event.outcomes(last), strict=True)
        losers = members_in(tie, {entrant for entrant, outcome in outcomes if outcome < 1})
    elif unplayed and len(tie.games) > planned:
        pass  # a decider is still being played
    elif wins == (0, 0) and not to_play:
        losers = tie.pair
    elif lead == to_play == 0 and (named := _naming_the_winner(done, planned)):
        losers = (named.opponent(named.winner or 0),)
    elif abs(lead) > to_play:
        losers = (tie.pair[lead > 0],)
    return TieState(tie, planned, wins, to_play, losers, as_one_score)


def losers_of(event: Tournament, tie: Tie, planned: int) -> tuple[int, ...]:
    """Whom the results put out, if each is one game."""
    return state_of(event, tie, planned).losers


def members_in(tie: Tie, group: Container[int]) -> tuple[int, ...]:
    return tuple(entrant for entrant in tie.pair if entrant in group)


def title(event: Tournament, tie: Tie) -> str:
    first, second = (event.by_id[entrant].name for entrant in tie.pair)
    return f"The round {tie.round} tie between {first} and {second}"


def waiting_sentence(event: Tournament, state: TieState) -> str:
    """Say why a tie is undecided. Scores are in the order of the names."""
    tie, played = state.tie, len(state.tie.results)
    legs = state.games == 2 and not event.chess and not state.as_one_score
    score = "-".join(map(points_text, tie.aggregate if legs and played <= 2 else state.wins))
    if state.as_one_score:
        played = round(sum(state.wins))
    if legs and played == 1:
        return f"{title(event, tie)} stands at {score} after the first leg."
    if 0 < played < state.games:
        unit = "matches" if event.matches and event.chess and not state.as_one_score else "games"
        return f"{title(event, tie)} stands at {score} after {played} of its {state.games} {unit}."
    if tie.is_open and not state.as_one_score:
        return f"{title(event, tie)} lacks a result."
    if legs and played == 2:
        words = f"is level at {score} on aggregate"
    else:
        words = "is level" if event.matches else f"is level at {score}"
    return f"{title(event, tie)} {words} and waits for its decider."


def _naming_the_winner(results: tuple[Game, ...], planned: int) -> Game | None:
    """The last game if it names who goes through. Two legs may be listed in either order."""
    last = results[::-1] if len(results) == planned == 2 else results[-1:]
    return next((game for game in last if game.winner is not None), None)


def _wins(event: Tournament, tie: Tie, planned: int) -> tuple[float, float]:
    """Each side's wins, with a half for each draw. In a series, a shoot-out wins its game."""
    total = dict.fromkeys(tie.pair, 0.0)
    for game in tie.results:
        home, away = event.outcomes(game)
        if planned > 2 and home == away and game.winner is not None and not event.chess:
            home, away = game.winner == game.home, game.winner == game.away
        total[game.home] += home
        total[game.away] += away
    return total[tie.pair[0]], total[tie.pair[1]]
