"""Decide whether results are single games or match scores, which a table does not say."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.common.cells import BadCell, format_number
from pairwatch.core.advice import joined
from pairwatch.core.errors import Answer, InputError, Notice, Question
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    Game,
    GameStatus,
    Scoring,
    Tournament,
    has_half_points,
)
from pairwatch.core.validate import SINGLE_RESULTS

_FULL_MATCHES = 0.8  # the share of matches that must add up to the number of boards


class StrayScore(BadCell):
    """A match score among single games. It is a typing slip, and must not rescore the event."""

    def __init__(self, game: Game) -> None:
        score = f"{format_number(game.home_points)}-{format_number(game.away_points)}"
        super().__init__(
            f"The result {score} in round {game.round} is a match score among single games.",
            "Write 1-0, ½-½ or 0-1; two games between the same players take two lines.",
        )
        self.game = game


def games_or_matches(notice: Notice, answer: str | None) -> InputError:
    """Ask about a score that is either a slip or a match's. Among games it is a mistake."""
    if answer:
        return InputError(notice.message, notice.remedy, notice.file, notice.line)
    answers = [
        Answer("the results are match scores, and this one is right", "results", "matches"),
        Answer("they are single games, and this one must be corrected", "results", "games"),
    ]
    otherwise = joined("Or correct the result.", notice.remedy)
    return Question(notice.message, answers, notice.file, notice.line, otherwise)


def is_match_score(game: Game) -> bool:
    return (game.home_points, game.away_points) not in SINGLE_RESULTS


def is_goalless(game: Game) -> bool:
    """A played 0-0: a draw in football, but in chess a game that both sides lose."""
    return game.played and game.home_points == game.away_points == 0


def look_single(games: Sequence[Game]) -> bool:
    """Whether no score is above 1, and most results are 1-0, ½-½ or 0-1."""
    results = [(game.home_points, game.away_points) for game in games if game.played]
    plain = sum(sum(result) == 1 for result in results)
    return 2 * plain > len(results) and max(map(max, results)) <= 1


def are_matches(games: Sequence[Game], chess: bool) -> bool:
    """Whether some score is not that of a single game, or is 0-0 outside chess."""
    if any(map(is_match_score, games)):
        return True
    return any(map(is_goalless, games)) and not (chess or has_half_points(games))


def with_inferred_scoring(
    event: Tournament, games: Sequence[Game], matches: bool | None = None, answer: str | None = None
) -> Tournament:
    """Set `matches`, the number of boards and the usual scoring from the results.

    Pass `matches` where a file states it, and `answer` where the setting `results` does.
    Raises `StrayScore`.
    """
    matches = answer == "matches" if answer else matches
    single = [game for game in games if game.played and not is_match_score(game)]
    others = [game for game in games if is_match_score(game)]
    outnumbered = len(others) <= len(single) and (event.chess or has_half_points(single))
    if others and (matches is False or (outnumbered and not answer)):
        raise StrayScore(others[0])
    matches = are_matches(games, event.chess) if matches is None else matches
    rules = replace(event.rules, boards=count_boards(games) if matches else None)
    return replace(event, matches=matches, scoring=usual_scoring(matches), rules=rules)


def count_boards(games: Sequence[Game]) -> int | None:
    """The games in a match, if nearly all matches add up to it and none to more."""
    if any(game.detail.sets or game.detail.shoot_out for game in games):
        return None
    totals = Counter(game.home_points + game.away_points for game in games if game.played)
    most = float(max(totals, default=0))
    evidence = totals[most] > 1 or has_half_points(games)
    fixed = evidence and totals[most] >= _FULL_MATCHES * totals.total()
    return int(most) if fixed and most > 1 and most.is_integer() else None


def usual_scoring(matches: bool) -> Scoring:
    return MATCH_SCORING if matches else Scoring()


def scored_game(event: Tournament, game: Game) -> Game:
    """Give 0-0 and a forfeit without a score the meaning that they have in this event."""
    if is_goalless(game) and (event.chess or not event.matches):
        return replace(game, status=GameStatus.FORFEIT)
    points = game.home_points, game.away_points
    if event.rules.boards and game.status is GameStatus.FORFEIT and sorted(points) == [0, 1]:
        home, away = (event.rules.boards * side for side in points)
        return replace(game, home_points=home, away_points=away)
    return game


def scored_bye(event: Tournament, bye: Bye, score: float | None) -> Bye:
    """The bye with the score written beside it: game points among matches, else table points."""
    if event.matches:
        return replace(bye, game_points=score)
    usual = score is None or score == Scoring().of_bye(bye.kind)
    return replace(bye, points=bye.points if usual else score, game_points=None)


def rescored_bye(event: Tournament, bye: Bye) -> Bye:
    """Convert a bye that was read as one among games to one among matches, or the reverse."""
    if event.matches:
        return scored_bye(event, replace(bye, points=None), bye.points)
    return scored_bye(event, bye, bye.game_points)
