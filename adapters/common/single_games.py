"""An event cut down to what a chess program's simple files hold: one game a round, 1, ½ or 0."""

from dataclasses import replace

from pairwatch.adapters.common.losses import NOT_CHESS, not_held
from pairwatch.adapters.common.numbering import renumbered
from pairwatch.adapters.formats.trf.shape import new_numbers, one_game_a_round
from pairwatch.core.model import Bye, Game, GameStatus, Origin, Scoring, Tournament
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
