"""Settle what only a whole tie shows: whom a winner column sends through, and its spare rows."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from pairwatch.adapters.contract import Merged
from pairwatch.core.advice import under_settings
from pairwatch.core.errors import Answer, InputError, Notice, PairwatchError, Question
from pairwatch.core.model import Game, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.state import Progress, progress_of
from pairwatch.core.pairing.knockout.ties import TieState, ties_of, title
from pairwatch.core.pairing.systems import SystemUnknown, next_structure
from pairwatch.core.tie_plan import plan_text
from pairwatch.core.wording import points_text

Named = Mapping[Game, tuple[int, str, int]]  # a game's named winner, with the file and the line


def settle_ties(
    event: Tournament, merged: Merged, options: Options
) -> tuple[Tournament, tuple[Notice, ...]]:
    """The event with the winners of level ties and without the rows that no tie needs."""
    named = _named_winners(event, merged)
    if not (named or _may_have_series(event)):
        return event, ()
    deciding = dict(_deciding_games(event, named))
    trial = replace(event, games=tuple(deciding.get(game, game) for game in event.games))
    progress = _progress(trial, options)
    states = progress.ties if progress else []
    state_of = {game: state for state in states for game in state.tie.games}
    for game, (winner, file, line) in named.items():
        state = state_of.get(deciding.get(game, game))
        if _lost(game, winner) and (not state or winner in state.losers):
            remedy = under_settings(
                'Correct one of them. If this is a second leg, set "games_per_tie: 2".',
                "Correct one of them. If this is a second leg, set the tie length to 2",
            )
            raise InputError("The columns disagree about who won.", remedy, file, line)
    for state in states:
        _refuse_needless_shoot_out(event, state)
    level = {game for state in states if _is_level(state) for game in state.tie.games}
    spare = {game for state in states for game in state.spare_games}
    games = (
        deciding[game] if deciding.get(game) in level else game
        for game in event.games
        if game not in spare
    )
    return replace(event, games=tuple(games)), tuple(_assumed_series(event, states))


def require_known_length(event: Tournament, options: Options, to_pair: bool) -> None:
    """Ask whether a round is over, where a longer tie length may have been set after it.

    A series in play passes through such scores, with equally many games in every tie. So then
    only the pairing asks, which could not go on in any case.
    """
    progress = _progress(event, options) if event.rules.plans_ties else None
    shorter = progress.as_if_shorter() if progress else []
    if not (progress and shorter):
        return
    if not to_pair and len({sum(state.wins) for state in shorter}) == 1:
        return
    number, games, planned = shorter[0].tie.round, shorter[0].games, progress.next_length

    def answer(label: str, length: int) -> Answer:
        by_round = (*event.rules.games_by_round, (str(number), length))
        return Answer(label, "games_per_tie", plan_text(event.rules.games_per_tie, by_round))

    raise Question(
        f"{progress.waits()[0]} But with {games} games to a tie, all of round {number} is "
        "decided. How long are its ties?",
        [answer(f"{games} games: it is over", games), answer(f"{planned}: it goes on", planned)],
        otherwise="The line replaces your present games_per_tie.",
    )


def tie_states(event: Tournament, options: Options) -> list[TieState]:
    progress = _progress(event, options)
    return progress.ties if progress else []


def _progress(event: Tournament, options: Options) -> Progress | None:
    """The progress of the event's knockout, or None if it cannot be in one."""
    with suppress(PairwatchError):
        with suppress(SystemUnknown):
            if next_structure(event, options) is not Structure.KNOCKOUT:
                return None
        if options.top_cut:
            from pairwatch.core.pairing.knockout.top_cut import knockout_stage

            event = knockout_stage(event, options)
        return progress_of(event, options)
    return None


def _may_have_series(event: Tournament) -> bool:
    if event.rules.plans_ties or any(game.winner for game in event.games):
        return True
    rows = Counter((game.round, min(game.home, game.away)) for game in event.games)
    return len(rows) < len(event.games)


def _named_winners(event: Tournament, merged: Merged) -> Named:
    def key(game: Game, home: int) -> tuple[int, int, float, float]:
        return game.round, home, game.home_points, game.away_points

    rows = {
        key(game, ids[game.home]): (ids[game.winner], reading.source.name, line)
        for reading, ids in merged.used
        for line, game in reading.named_winners
        if game.winner is not None and game.home in ids and game.winner in ids
    }
    found = ((game, rows.get(key(game, game.home))) for game in (event.games if rows else ()))
    return {game: row for game, row in found if row}


def _lost(game: Game, entrant: int) -> bool:
    return game.points_of(entrant) < game.points_of(game.opponent(entrant))


def _deciding_games(event: Tournament, named: Named) -> Iterator[tuple[Game, Game]]:
    """Each game whose winner cell is about the tie, and the same game with that winner.

    A column that names each leg's own winner says nothing of who goes through.
    """
    for tie in ties_of(event) if named else ():
        winners = {game: named[game][0] for game in tie.results if game in named}
        against_the_score = [game for game, winner in winners.items() if _lost(game, winner)]
        one_name = len(set(winners.values())) == 1 and tie.results[-1] in winners
        if len(tie.results) > 1 and (against_the_score or one_name):
            game = (against_the_score or tie.results)[-1]
            yield game, replace(game, winner=winners[game])


def _is_level(state: TieState) -> bool:
    return state.wins[0] == state.wins[1] and len(set(state.tie.aggregate)) == 1


def _refuse_needless_shoot_out(event: Tournament, state: TieState) -> None:
    last = state.tie.games[-1]
    if last.detail.shoot_out and last.winner in state.losers and state.games <= 2:
        first, second = map(points_text, state.tie.aggregate)
        raise InputError(
            f"{title(event, state.tie)} has a shoot-out, but is not level: {first}-{second}.",
            under_settings(
                'Correct the score. If a tie has two legs, set "games_per_tie: 2" and enter both.',
                "Correct the score. If a tie has two legs, first set the tie length to 2",
            ),
        )


def _assumed_series(event: Tournament, states: list[TieState]) -> Iterator[Notice]:
    """Say so where a score was taken for a series' although it could be one game's."""
    for state in states if event.rules.series_scores is None and not event.chess else ():
        game = state.tie.games[0] if not state.tie.results else state.tie.results[0]
        if state.as_one_score and not game.detail.sets and max(state.wins) > 1:
            score = "-".join(map(points_text, state.wins))
            yield Notice(
                f"{title(event, state.tie)} has one result, {score}. Such a result is taken for "
                "the games won in the whole series.",
                under_settings(
                    'If each row is one game, set "series_scores: no".',
                    'If each result is one game, change "Series scores"',
                ),
            )
            return
