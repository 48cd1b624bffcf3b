"""The Bayesian Swiss and the Glickman-Jensen ladder, which share their hard rules."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.core.matching import best_matching, obstacle
from pairwatch.core.model import Side, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss.blocked import explain_block
from pairwatch.core.pairing.swiss.colours import allocate
from pairwatch.core.pairing.swiss.criteria import Cost, Criteria
from pairwatch.core.pairing.swiss.information import LadderUtility
from pairwatch.core.pairing.swiss.reasons import LadderReasons, Reasons, SwissReasons
from pairwatch.core.pairing.swiss.rules import Record, records_for
from pairwatch.core.pairing.swiss.utility import steering_for
from pairwatch.core.results import Board, Pairing
from pairwatch.core.strength.posterior import posterior_of

__all__ = ["pair_ladder", "pair_swiss"]

Pair = tuple[Record, Record]  # the higher-ranked first


def pair_swiss(event: Tournament, options: Options) -> Pairing:
    """Pair the next round by scores, then colours, then the Bayesian utility or the seeds."""
    criteria = _criteria(event)
    steering = steering_for(criteria.event, options)
    tiers = [
        criteria.bye_score(),
        criteria.score_gaps(),
        criteria.soft_bans(),
        criteria.strong_colours(),
        criteria.any_colours(),
        criteria.repeated_forfeits(),
        criteria.bye_order(),
        *([criteria.lost_utility(steering)] if steering else []),
        criteria.start_numbers(),
    ]
    pairs, bye = _match(criteria, tiers)
    return _pairing(SwissReasons(criteria.event, criteria.records, steering), pairs, bye)


def pair_ladder(event: Tournament, options: Options) -> Pairing:
    """Pair the most informative games, whatever the scores (Glickman and Jensen 2005)."""
    criteria = _criteria(event)
    posterior = posterior_of(criteria.event, options)
    strength = posterior.mean
    lost_information = criteria.lost_utility(
        LadderUtility(strength, posterior.covariance(), options.draw_threshold)
    )
    tiers = [
        criteria.soft_bans(),
        criteria.repeated_forfeits(),
        lost_information,
        criteria.strong_colours(),
        criteria.any_colours(),
        criteria.bye_order(),
        criteria.start_numbers(),
    ]
    pairs, bye = _match(criteria, tiers)
    return _pairing(LadderReasons(criteria.event, criteria.records, strength), pairs, bye)


def _criteria(event: Tournament) -> Criteria:
    """Put the entrants in ranked order, absentees last, so that all arrays share their rows."""
    records = records_for(event)
    present = {record.id: event.by_id[record.id] for record in records}
    absent = (event.by_id[entrant] for entrant in sorted(event.by_id.keys() - present))
    return Criteria(replace(event, entrants=(*present.values(), *absent)), records)


def _match(criteria: Criteria, tiers: Sequence[Cost]) -> tuple[list[Pair], Record | None]:
    """Minimise the tiers, each of which only breaks the ties left by those above it.

    A colour rule is waived only if nothing else works, and then on the fewest boards.
    """
    records = criteria.records
    allowed = criteria.allowed()
    rows = best_matching(allowed, tiers)
    if rows is None and any(record.colour_waiver for record in records):
        allowed = criteria.allowed(waive_colours=True)
        rows = best_matching(allowed, [criteria.waived_colours(), *tiers])
    if rows is None:
        raise explain_block(criteria.event, records, obstacle(allowed))
    pairs = [(records[higher], records[lower]) for higher, lower in rows if lower < len(records)]
    return pairs, next((records[row] for row, other in rows if other == len(records)), None)


def _pairing(reasons: Reasons, pairs: list[Pair], bye: Record | None) -> Pairing:
    event = reasons.event
    boards = []
    for higher, lower in sorted(pairs, key=_board_order):
        side, why_side = allocate(event, higher, lower)
        home, away = (higher, lower) if side is Side.HOME else (lower, higher)
        boards.append(Board(home.id, away.id, reasons.of_board(higher, lower, why_side)))
    return Pairing(
        round=event.last_round + 1,
        system=reasons.system,
        boards=tuple(boards),
        byes=(bye.id,) if bye else (),
        bye_reasons={bye.id: reasons.of_bye(bye)} if bye else {},
        sitting_out=event.sitting_out(event.last_round + 1),
        notes=tuple(reasons.notes(pairs)),
    )


def _board_order(pair: Pair) -> tuple[float, float, int]:
    """FIDE's: the higher score, then both scores, then the higher-ranked's seed."""
    higher, lower = pair
    return -higher.score, -lower.score, higher.number
