"""The Bayesian Swiss and the Glickman-Jensen ladder, which share their hard rules."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pairwatch.core.matching import Costs, best_matching, obstacle
from pairwatch.core.model import Side, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_count import may_run_out
from pairwatch.core.pairing.swiss.blocked import explain_block
from pairwatch.core.pairing.swiss.colours import allocate
from pairwatch.core.pairing.swiss.criteria import Criteria
from pairwatch.core.pairing.swiss.information import LadderUtility
from pairwatch.core.pairing.swiss.reasons import LadderReasons, Reasons, SwissReasons, of_dead_end
from pairwatch.core.pairing.swiss.rules import OTHER_SIDE, Record, records_for
from pairwatch.core.pairing.swiss.utility import steering_for
from pairwatch.core.results import Board, Pairing
from pairwatch.core.strength.posterior import posterior_of

__all__ = ["pair_ladder", "pair_swiss"]

Pair = tuple[Record, Record]  # the higher-ranked first
Rows = tuple[int, int]  # the same as rows of `Criteria`, in which the last may be the bye


def pair_swiss(event: Tournament, options: Options) -> Pairing:
    """Pair the next round by scores, then colours, then the Bayesian utility or the seeds."""
    criteria = _criteria(event)
    steering = steering_for(criteria.event, options)
    above = [criteria.bye_score(), criteria.score_gaps(), criteria.soft_bans()]
    below = [
        criteria.repeated_forfeits(),
        criteria.bye_order(),
        *([criteria.lost_utility(steering)] if steering else []),
        criteria.start_numbers(),
    ]
    return _pair(criteria, above, below, SwissReasons(criteria.event, criteria.records, steering))


def pair_ladder(event: Tournament, options: Options) -> Pairing:
    """Pair the most informative games, whatever the scores (Glickman and Jensen 2005)."""
    criteria = _criteria(event)
    posterior = posterior_of(criteria.event, options)
    strength = posterior.mean
    lost_information = criteria.lost_utility(
        LadderUtility(strength, posterior.covariance(), options.draw_threshold)
    )
    above = [criteria.soft_bans(), criteria.repeated_forfeits(), lost_information]
    below = [criteria.bye_order(), criteria.start_numbers()]
    return _pair(criteria, above, below, LadderReasons(criteria.event, criteria.records, strength))


def _criteria(event: Tournament) -> Criteria:
    """Put the entrants in ranked order, absentees last, so that all arrays share their rows."""
    records = records_for(event)
    ids = [record.id for record in records]
    ids += sorted(event.by_id.keys() - ids)
    ranked = tuple(event.by_id[entrant] for entrant in ids)
    return Criteria(replace(event.with_priors_of(ids), entrants=ranked), records)


def _pair(
    criteria: Criteria, above: Sequence[Costs], below: Sequence[Costs], reasons: Reasons
) -> Pairing:
    """Pair by the tiers that rank above the colour preferences, by those, then by the rest."""
    usual = _match(criteria, [*above, criteria.strong_colours(), criteria.any_colours(), *below])
    if not may_run_out(criteria.event):
        return _pairing(reasons, usual)
    from pairwatch.core.pairing.swiss.dead_ends import plan_ahead  # loads the SAT solver

    plan = plan_ahead(criteria, above, below, usual)
    pairing = _pairing(reasons, plan.rows, set(plan.rows) - set(usual), plan.swapped)
    warnings = of_dead_end(criteria.event, plan.last, plan.last_coloured)
    return replace(pairing, notes=(*warnings, *pairing.notes))


def _match(criteria: Criteria, tiers: Sequence[Costs]) -> list[Rows]:
    """Minimise the tiers, each of which only breaks the ties left by those above it.

    A colour rule is waived only if nothing else works, and then on the fewest boards.
    """
    records = criteria.records
    rows = best_matching(criteria.allowed(), tiers)
    waive = any(record.colour_waiver for record in records)
    if rows is None and waive:
        rows = best_matching(criteria.allowed(waive), [criteria.waived_colours(), *tiers])
    if rows is None:
        raise explain_block(criteria.event, records, obstacle(criteria.allowed(waive)))
    return rows


def _pairing(
    reasons: Reasons,
    matching: Sequence[Rows],
    moved: Collection[Rows] = (),
    swapped: Collection[Rows] = (),
) -> Pairing:
    """`moved` and `swapped` are the boards whose opponents or colours avoid a dead end."""
    event, records = reasons.event, reasons.records
    pairs = {(i, j): (records[i], records[j]) for i, j in matching if j < len(records)}
    boards = []
    for rows, (higher, lower) in sorted(pairs.items(), key=lambda item: _board_order(item[1])):
        side, why_side = allocate(event, higher, lower)
        if rows in swapped:
            side = OTHER_SIDE[side]
            why_side = reasons.of_swap(higher, side)
        home, away = (higher, lower) if side is Side.HOME else (lower, higher)
        reason = reasons.of_board(higher, lower, why_side, rows in moved)
        boards.append(Board(home.id, away.id, reason))
    byes = {
        records[rows[0]].id: reasons.of_bye(records[rows[0]], rows in moved)
        for rows in matching
        if rows not in pairs
    }
    return Pairing(
        round=event.last_round + 1,
        system=reasons.system,
        boards=tuple(boards),
        byes=tuple(byes),
        bye_reasons=byes,
        sitting_out=event.sitting_out(event.last_round + 1),
        notes=tuple(reasons.notes(list(pairs.values()), bool(moved or swapped))),
    )


def _board_order(pair: Pair) -> tuple[float, float, int]:
    """FIDE's: the higher score, then both scores, then the higher-ranked's seed."""
    higher, lower = pair
    return -higher.score, -lower.score, higher.number
