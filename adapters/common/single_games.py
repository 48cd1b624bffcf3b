"""An event cut down to what a chess program's simple files hold: one game a round, 1, ½ or 0."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from pairwatch.adapters.common.losses import NOT_CHESS, not_held
from pairwatch.adapters.common.numbering import renumbered
from pairwatch.core.errors import TooLarge
from pairwatch.core.model import MAX_ROUNDS, Bye, Game, GameStatus, Origin, Scoring, Tournament
from pairwatch.core.wording import counted

# What is not left out but altered, each with a sentence of its own.
_ALTERED = "matches scoring chess games.awarded games.sides_known byes.points"


def as_single_games(event: Tournament, holder: str, holds: str) -> tuple[Tournament, list[str]]:
    """The simpler event, and sentences on what was altered and on what is outside `holds`."""
    games = tuple(_single(event, game) for game in event.games)
    paired = tuple(bye for bye in event.byes if bye.round <= event.last_round)
    plain = Tournament(
        name=event.name,
        entrants=event.entrants,
        games=games,
        byes=tuple(Bye(bye.round, bye.entrant, bye.kind) for bye in paired),
        origin=Origin(start_date=event.origin.start_date),
    )
    numbers = new_numbers(plain)
    plain = renumbered(plain, numbers) if numbers else plain
    spread = one_game_a_round(plain)
    unsided = sum(not game.sides_known for game in games if game.status is not GameStatus.FORFEIT)
    special = (
        event.scoring != Scoring()
        or any(game.awarded for game in event.games)
        or any(bye.points is not None for bye in paired)
    )
    sentences = {
        "Match scores are written as a win, a draw or a loss.": event.matches,
        "The scoring is written as 1, ½ and 0, so points may differ.": special,
        "The entrants are numbered from 1.": numbers,
        "Each game of a series has a round of its own.": spread is not plain,
        "A game that both sides lost is written as a double forfeit.": any(
            old.status is not new.status for old, new in zip(event.games, games, strict=True)
        ),
        f"The colours of {counted(unsided, 'game')} are not known, so the first-named has White.": (
            unsided
        ),
        "Byes and absences in rounds still to come are left out.": len(paired) < len(event.byes),
    }
    limits = {NOT_CHESS: not event.chess and any(game.played for game in games)}
    lost = not_held(holder, event, f"{holds} {_ALTERED}", limits)
    return spread, [*lost, *(sentence for sentence, applies in sentences.items() if applies)]


def _single(event: Tournament, game: Game) -> Game:
    home, away = (0.0, 0.0) if game.status is GameStatus.OPEN else event.outcomes(game)
    # These files spell a game without a result as they would 0-0.
    status = GameStatus.FORFEIT if game.played and not home + away else game.status
    return replace(game, home_points=home, away_points=away, status=status, awarded=None)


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

    def span(rounds: range) -> range:
        return range(start(rounds.start), min(start(rounds.stop), MAX_ROUNDS + 1))

    if start(len(extra)) - 1 > MAX_ROUNDS:
        message = f"With a round for each game, the TRF would have over {MAX_ROUNDS} rounds."
        raise TooLarge(message, "Choose another format.")
    games, old = zip(event.games, legs, strict=True), event.constraints
    bonuses = tuple(replace(bonus, round=start(bonus.round)) for bonus in old.accelerations)
    bans = tuple(replace(ban, rounds=span(ban.rounds)) for ban in old.bans)
    return replace(
        event,
        games=tuple(replace(game, round=start(game.round) + leg) for game, leg in games),
        byes=tuple(replace(bye, round=start(bye.round)) for bye in event.byes),
        adjustments=tuple(replace(item, round=start(item.round)) for item in event.adjustments),
        planned_rounds=None,
        constraints=replace(old, accelerations=bonuses, bans=bans),
    )
