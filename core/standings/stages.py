"""How far each entrant of a knockout got, whatever their points or weights."""

from collections import Counter
from contextlib import suppress
from math import inf
from typing import NamedTuple

from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import Game, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.state import absent, last_advancing_byes, progress_of
from pairwatch.core.pairing.knockout.ties import Tie, latest_ties
from pairwatch.core.pairing.systems import next_structure


class Stages(NamedTuple):
    """`reached` is higher for a later exit and infinite for those still in.

    It lacks those who missed a top cut.
    """

    reached: dict[int, float]
    fault: str = ""  # a result that no knockout could have


def stages_of(event: Tournament, options: Options, full_event: Tournament | None) -> Stages | None:
    """The stages reached, or None unless the event is known to be a knockout that has begun."""
    if not event.games:
        return None
    if _is_double_elimination(full_event or event, options):
        return Stages(_double_elimination(event))
    with suppress(PairwatchError):  # the system is unknown, or the top cut cannot be made yet
        if next_structure(event, options, full_event) is Structure.KNOCKOUT:
            if options.top_cut:
                from pairwatch.core.pairing.knockout.top_cut import knockout_stage

                event = knockout_stage(event, options)
            return _single_elimination(event, options) if event.games else None
    return None


def _single_elimination(knockout: Tournament, options: Options) -> Stages:
    """Each entrant's last round. Winning for third place adds a half to it."""
    progress = progress_of(knockout, options)
    losers = {id(state.tie): state.losers for state in progress.ties}
    main = [state.tie for state in progress.ties if not state.for_third]
    for_third = [state.tie for state in progress.ties if state.for_third]
    last_tie, rounds = latest_ties(main), sorted({tie.round for tie in main})
    alive, last_bye = progress.alive, last_advancing_byes(knockout)
    if progress.fault:
        alive = {id_ for id_, tie in last_tie.items() if id_ not in losers[id(tie)]}
    leaving = absent(knockout, knockout.last_round + 1) if len(alive) > 1 else set()

    def stage(id_: int, tie: Tie | None) -> float:
        seen = max(tie.games[-1].round if tie else rounds[0], last_bye.get(id_, 0))
        missed = [number for number in rounds if number > seen]
        # One round without a game may be a bye or a result to come. Two are a walkover.
        if id_ in alive and len(missed) < 2:
            return rounds[-1] + 1 if id_ in leaving and (tie or id_ in last_bye) else inf
        if tie is None:
            return missed[0] if id_ in last_bye and missed else 0
        won = id_ in alive or losers[id(tie)] == (tie.games[0].opponent(id_),)
        return next(iter(missed), seen + 1) if won else tie.round

    reached = {id_: stage(id_, last_tie.get(id_)) for id_ in knockout.by_id}
    for tie in for_third:
        if out := losers[id(tie)]:
            semi_final = max(reached[entrant] for entrant in tie.pair)
            reached |= {id_: semi_final + 0.5 * (id_ not in out) for id_ in tie.pair}
    return Stages(reached, progress.fault)


def _loser(event: Tournament, game: Game) -> int | None:
    if game.is_open:
        return None
    home, away = event.outcomes(game)
    if home == away:
        return None if game.winner is None else game.opponent(game.winner)
    return game.home if home < away else game.away


def _is_double_elimination(event: Tournament, options: Options) -> bool:
    """Whether the file says so, or all but one have left, each straight after a second defeat."""
    if stated := event.origin.stated:
        return stated.structure is Structure.DOUBLE_ELIMINATION
    size = len(event.entrants)
    if size < 4 or len(event.games) not in (2 * size - 2, 2 * size - 1) or options.top_cut:
        return False
    defeats, pairs = Counter[int](), set[frozenset[int]]()
    for game in sorted(event.games, key=lambda game: game.round):
        loser = _loser(event, game)
        if loser is None or max(defeats[game.home], defeats[game.away]) > 1:
            return False
        defeats[loser] += 1
        pairs.add(game.entrants)
    # A knockout of two-game ties gives two defeats each as well, but from one opponent.
    return len(pairs) >= size and sum(count == 2 for count in defeats.values()) == size - 1


def _double_elimination(event: Tournament) -> dict[int, float]:
    """The round of the losers' bracket in which each entrant went out.

    Byes let one such round spread over several of the event's, so it is counted back from the
    final: a game is one stage before its winner's next.
    """
    defeats = Counter[int]()
    deciding: list[tuple[int, int, int]] = []  # the round, the winner and the loser
    placings: list[tuple[int, int]] = []  # the winner and the loser, who were both out already
    playing = {id_ for game in event.games if game.is_open for id_ in (game.home, game.away)}
    for game in sorted(event.games, key=lambda game: game.round):
        if (loser := _loser(event, game)) is None:
            continue
        winner = game.opponent(loser)
        if min(defeats[winner], defeats[loser]) > 1:
            placings.append((winner, loser))
        elif defeats[winner] or defeats[loser]:
            deciding.append((game.round, winner, loser))
        defeats[loser] += 1
    entered = {id_ for game in event.games for id_ in (game.home, game.away)}
    reached = {id_: inf if id_ in entered or playing else -inf for id_ in event.by_id}
    next_stage: dict[int, int] = {}
    for number, winner, loser in reversed(deciding):
        stage = next_stage.get(winner, number + 1) - 1
        if loser not in next_stage and (loser not in playing or defeats[loser] > 1):
            reached[loser] = stage
        next_stage[winner] = next_stage[loser] = stage
    for winner, loser in placings:
        reached[loser], reached[winner] = sorted((reached[winner], reached[loser]))
        reached[winner] += 0.5
    return reached
