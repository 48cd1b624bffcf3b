"""Games gathered into ties, and who has won each."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from pairwatch.core.model import Game, Tournament
from pairwatch.core.wording import points_text


@dataclass(frozen=True, slots=True)
class Tie:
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


def ties_of(event: Tournament) -> list[Tie]:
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


def losers_of(event: Tournament, tie: Tie, planned: int) -> tuple[int, ...]:
    """Whom the results put out: nobody while undecided, and both after a double forfeit."""
    unplayed = sum(game.is_open for game in tie.games)
    if unplayed and len(tie.games) > planned:
        return ()
    first, second = tie.pair
    ahead, behind = _score(event, tie)
    lead, to_play = ahead - behind, max(planned - len(tie.games), 0) + unplayed
    if ahead == behind == to_play == 0:
        return tie.pair
    if lead == 0 and event.matches and len(tie.games) == planned and not unplayed:
        lead = round(sum(game.points_of(first) - game.points_of(second) for game in tie.games), 6)
    if lead == to_play == 0 and (winner := tie.games[-1].winner):
        return (tie.games[-1].opponent(winner),)
    if abs(lead) <= to_play:
        return ()
    return (second,) if lead > 0 else (first,)


def members_in(tie: Tie, group: Container[int]) -> tuple[int, ...]:
    return tuple(entrant for entrant in tie.pair if entrant in group)


def title(event: Tournament, tie: Tie) -> str:
    first, second = (event.by_id[entrant].name for entrant in tie.pair)
    return f"The round {tie.round} tie between {first} and {second}"


def waiting_sentence(event: Tournament, tie: Tie, planned: int) -> str:
    """Say why a tie is undecided."""
    first, second = _score(event, tie)
    score = f"{points_text(first)}-{points_text(second)}"
    if tie.is_open:
        state = "lacks a result"
    elif len(tie.games) < planned:
        unit = "matches" if event.matches else "games"
        state = f"stands at {score} after {len(tie.games)} of its {planned} {unit}"
    else:
        state = "is level" if event.matches else f"is level at {score}"
    return f"{title(event, tie)} {state} and waits for its decider."


def _score(event: Tournament, tie: Tie) -> tuple[float, float]:
    """Each side's wins, with a half for each draw."""
    total = dict.fromkeys(tie.pair, 0.0)
    for game in (game for game in tie.games if not game.is_open):
        home, away = event.outcomes(game)
        total[game.home] += home
        total[game.away] += away
    return total[tie.pair[0]], total[tie.pair[1]]
