"""The order of the rules, against every possible round of a small field."""

import pytest

from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss import pair_ladder, pair_swiss
from pairwatch.core.pairing.swiss.criteria import UTILITY_STEP
from pairwatch.core.strength.posterior import posterior_of
from support.swiss_events import judged_rounds
from support.swiss_priorities import LADDER, SWISS, ladder_gains, mask, swiss_gains
from support.swiss_rules import Referee


def legal_rounds(referee, left):
    """Each as its pairs and its byes."""
    if not left:
        yield [], []
        return
    first, *rest = left
    if len(left) % 2 and first not in referee.unearned_win:
        yield from ((pairs, [first]) for pairs, _ in legal_rounds(referee, rest))
    for other in rest:
        if referee.may_meet(first, other, exemptions=True):
            for pairs, byes in legal_rounds(referee, [e for e in rest if e != other]):
                yield [(first, other), *pairs], byes


@pytest.mark.parametrize(
    ("pair", "order", "gains_of"),
    [
        (pair_swiss, SWISS, swiss_gains),
        (pair_ladder, LADDER, ladder_gains),
    ],
)
def test_no_legal_round_is_better(pair, order, gains_of):
    def judge(event, pairing):
        referee, gains = Referee(event), gains_of(event, posterior_of(event, Options()))

        def cost(pairs, byes):
            found = mask(referee, pairs, byes)
            gain = sum(gains[event.position[a], event.position[b]] for a, b in pairs)
            return [found[name] for name in order], -gain

        best = min(cost(*each) for each in legal_rounds(referee, referee.present))
        ours = cost([(board.home, board.away) for board in pairing.boards], pairing.byes)
        assert ours[0] == best[0]
        assert ours[1] == pytest.approx(best[1], abs=8 * UTILITY_STEP)

    rounds = [each for seed in range(60) for each in judged_rounds(seed, pair, (5, 9)) if each[1]]
    assert len(rounds) > 200
    for event, pairing, _ in rounds:
        if not any("a later round" in note for note in pairing.notes):  # see test_dead_ends.py
            judge(event, pairing)
