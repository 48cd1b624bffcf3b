"""Decide from all of an event's files together whether its results are games or matches."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pairwatch.adapters.common import scoring
from pairwatch.adapters.contract import Reading
from pairwatch.core.advice import Advice, joined
from pairwatch.core.errors import Answer, InputError, Notice, Question
from pairwatch.core.model import MATCH_SCORING, Game, Scoring, Tournament, has_half_points
from pairwatch.core.wording import game_name, score_text

_AS_GOALS = Advice('If these are match scores, head the columns "home_goals" and "away_goals".')
_USUAL = 0.75  # the share of matches that must have one total for it to count as usual
_ENOUGH = 8  # matches without a half point, for a usual total to be more than chance
_NOTED, _REFUSED = 1.5, 4  # times that total. A dropped decimal point gives over 6.


def results_answer(readings: Sequence[Reading]) -> str | None:
    """The setting `results`, if the files were read under it."""
    return next(filter(None, (part.source.answer("results") for part in readings)), None)


def merged_scoring(readings: Sequence[Reading]) -> Tournament:
    """The first reading's event, with the scoring that all the files together show."""
    events = [reading.event for reading in readings]
    first = replace(events[0], chess=any(event.chess for event in events))
    games = [game for event in events for game in event.games]
    answer = results_answer(readings)
    try:
        if readings[0].whole and (first.games or first.matches):
            if not first.matches:
                scoring.with_inferred_scoring(first, games, matches=False)  # only a check
            return first
        # A file whose only sign of matches is a 0-0 is judged again beside the others.
        stated = any(
            not (part.guesses_matches and any(map(scoring.is_goalless, part.event.games)))
            for part in readings
            if part.event.matches
        )
        merged = scoring.with_inferred_scoring(first, games, stated or None, answer)
    except scoring.StrayScore as stray:
        file = next(part.source.name for part in readings if stray.game in part.event.games)
        if readings[0].whole and readings[0].event.games:
            raise InputError(stray.message, stray.remedy, file) from None
        raise scoring.games_or_matches(Notice(stray.message, stray.remedy, file), answer) from None
    special = (own.scoring for own in events if own.scoring != scoring.usual_scoring(own.matches))
    merged = replace(merged, scoring=next(special, merged.scoring))
    played_first = sorted(events, key=lambda event: bool(event.players) and not event.games)
    known = (event.rules.boards for event in played_first if not event.games or event.players)
    boards = next(filter(None, known), merged.rules.boards)
    return merged.with_rules(boards=boards) if merged.matches else merged


def check_match_scores(
    event: Tournament, file_of: Callable[[Game], str]
) -> tuple[Tournament, list[Notice]]:
    """Refuse or report a score unlike the rest, so that one slip does not rescore an event."""
    if not event.matches:
        return event, []

    def about(game: Game, problem: str, remedy: str) -> Notice:
        result = f"{game_name(event, game)} in round {game.round} is scored {score_text(game)}"
        return Notice(f"{result}{problem}.", remedy, file_of(game))

    played = [game for game in event.games if game.played]
    odd = [game for game in played if scoring.is_match_score(game) or scoring.is_goalless(game)]
    if odd and scoring.look_single(played):
        if slip := next(filter(scoring.is_match_score, odd), None):
            raise scoring.games_or_matches(about(slip, ", among single games", _AS_GOALS), None)
        return _as_games(event), [about(odd[0], ", which counts as a loss for both", _AS_GOALS)]
    if usual := _usual_total(played):
        most = max(played, key=_total)
        problem = f", but most matches add up to {usual:g}"
        notice = about(most, problem, joined("Check it.", _AS_GOALS))
        if _total(most) > _REFUSED * usual:
            answer = Answer("the score is right", "results", "matches")
            raise Question(notice.message, [answer], notice.file, otherwise="Or correct it.")
        over = matches_past_boards(event) or [most] * (_total(most) > _NOTED * usual)
        return event, [about(game, problem, joined("Check it.", _AS_GOALS)) for game in over]
    if odd and 2 * len(odd) < len(played):
        effect = ", so all results count as matches, with 2 points for a win"
        return event, [about(odd[0], effect, joined("Correct it if it is a slip.", _AS_GOALS))]
    return event, []


def matches_past_boards(event: Tournament) -> list[Game]:
    """The matches with more points than boards, where the scores show a fixed number of those."""
    played = [game for game in event.games if game.played and event.matches]
    usual = _usual_total(played)
    if usual is None or not (has_half_points(played) or len(played) >= _ENOUGH):
        return []
    return [game for game in played if _total(game) > usual]


def _total(game: Game) -> float:
    return game.home_points + game.away_points


def _usual_total(played: Sequence[Game]) -> float | None:
    """The number of boards, as it would be without a few stray scores."""
    for total, count in Counter(map(_total, played)).most_common(1):
        if total > 1 and count >= max(3, _USUAL * len(played)):
            return total
    return None


def _as_games(event: Tournament) -> Tournament:
    points = Scoring() if event.scoring == MATCH_SCORING else event.scoring
    single = replace(event, matches=False, scoring=points).with_rules(boards=None)
    return replace(
        single,
        games=tuple(scoring.scored_game(single, game) for game in event.games),
        byes=tuple(scoring.rescored_bye(single, bye) for bye in event.byes),
    )
