"""FIDE's Baku acceleration (C.04.7)."""

from pairwatch.core.model import Acceleration, Tournament
from pairwatch.core.seeding import seeding


def baku_points(event: Tournament, planned_rounds: int) -> tuple[Acceleration, ...]:
    """The extra points for group A in the first half of the rounds: a win's, then half of that."""
    group = _group_a(event)
    rounds = -(-planned_rounds // 2)
    return tuple(
        Acceleration(entrant, number, event.scoring.win / (1 if 2 * number <= rounds + 1 else 2))
        for number in range(1, rounds + 1)
        for entrant in group
    )


def with_baku_renewed(event: Tournament, as_read: Tournament) -> Tournament:
    """Work Baku's points out again, since the settings may change round 1's field or the rounds.

    An acceleration that is not simply Baku's for the event `as_read` is left as it is.
    """
    listed = as_read.constraints.accelerations
    declared = as_read.origin.declared
    if not (listed and declared and declared.fide_system.endswith("_BAKU")):
        return event
    if not (as_read.planned_rounds and event.planned_rounds):
        return event
    if set(listed) != set(baku_points(as_read, as_read.planned_rounds)):
        return event
    renewed = baku_points(event, event.planned_rounds)
    return event if set(renewed) == set(listed) else event.with_constraints(accelerations=renewed)


def _group_a(event: Tournament) -> list[int]:
    """The top half, made even, of those paired in round 1, and anyone seeded above its last.

    So a late entry never moves the last of the group.
    """
    order = seeding(event)
    out = event.ids_sitting_out(1)
    if event.last_round:
        first_round = event.after_round(1)
        seated = {who for game in first_round.games for who in (game.home, game.away)}
        seated |= {bye.entrant for bye in first_round.byes if bye.round == 1}
        out |= event.by_id.keys() - seated
    starters = [entrant for entrant in order if entrant not in out]
    top_half = starters[: 2 * -(-len(starters) // 4)]
    return order[: order.index(top_half[-1]) + 1] if top_half else []
