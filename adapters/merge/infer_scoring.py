"""Second thoughts on tables whose scores alone made them an event of matches.

One slip must not rescore an event, and only all its files together show what is usual.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pairwatch.adapters.common import scoring as scores
from pairwatch.core.errors import InputError, Notice
from pairwatch.core.model import MATCH_SCORING, Game, Scoring, Tournament
from pairwatch.core.wording import points_text

_AS_GOALS = 'If these are match scores, head the columns "home_goals" and "away_goals".'
_USUAL = 0.75  # the share of matches that must have one total for it to count as usual
_NOTED, _REFUSED = 1.5, 4  # times that total. A dropped decimal point gives over 6.


def reconsidered(
    event: Tournament, file_of: Callable[[Game], str]
) -> tuple[Tournament, list[Notice]]:
    if not event.matches:
        return event, []

    def on(game: Game, problem: str, remedy: str) -> Notice:
        told = (
            f"{event.by_id[game.home].name} - {event.by_id[game.away].name} in round {game.round} "
            f"is scored {points_text(game.home_points)}-{points_text(game.away_points)}"
        )
        return Notice(f"{told}{problem}.", remedy, file_of(game))

    played = [game for game in event.games if game.played]
    odd = [game for game in played if scores.is_match_score(game) or scores.is_goalless(game)]
    if odd and scores.look_single(played):
        if slip := next(filter(scores.is_match_score, odd), None):
            raise _refusal(on(slip, ", among single games", f"Correct it. {_AS_GOALS}"))
        return _as_games(event), [on(odd[0], ", which counts as a loss for both", _AS_GOALS)]
    if usual := _usual_total(played):
        most = max(played, key=_total)
        notice = on(most, f", but most matches add up to {usual:g}", f"Check it. {_AS_GOALS}")
        if _total(most) > _REFUSED * usual:
            raise _refusal(notice)
        return event, [notice] * (_total(most) > _NOTED * usual)
    if odd and 2 * len(odd) < len(played):
        effect = ", so all results count as matches, with 2 points for a win"
        return event, [on(odd[0], effect, f"Correct it if it is a slip. {_AS_GOALS}")]
    return event, []


def _refusal(notice: Notice) -> InputError:
    return InputError(notice.message, notice.remedy, notice.file)


def _total(game: Game) -> float:
    return game.home_points + game.away_points


def _usual_total(played: Sequence[Game]) -> float | None:
    """The number of boards, as it would be without a few stray scores."""
    for total, count in Counter(map(_total, played)).most_common(1):
        if total > 1 and count >= max(3, _USUAL * len(played)):
            return total
    return None


def _as_games(event: Tournament) -> Tournament:
    scoring = Scoring() if event.scoring == MATCH_SCORING else event.scoring
    rules = replace(event, matches=False, scoring=scoring).with_rules(boards=None)
    return replace(
        rules,
        games=tuple(scores.game_within(rules, game) for game in event.games),
        byes=tuple(scores.recast(rules, bye) for bye in event.byes),
    )
