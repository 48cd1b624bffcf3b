"""FIDE's Baku acceleration (C.04.7)."""

from pairwatch.core.model import Acceleration, Tournament


def baku_points(event: Tournament, planned_rounds: int) -> tuple[Acceleration, ...]:
    """The top half, made even, gets a win's points at first and then half of them."""
    group = sorted(event.by_id)[: 2 * -(-len(event.entrants) // 4)]
    rounds = -(-planned_rounds // 2)
    return tuple(
        Acceleration(entrant, number, event.scoring.win / (1 if 2 * number <= rounds + 1 else 2))
        for number in range(1, rounds + 1)
        for entrant in group
    )
