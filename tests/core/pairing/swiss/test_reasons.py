"""Each claim in a board's reason is checked against the event."""

import re
from collections import Counter

import numpy as np
import pytest

from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss import pair_swiss
from pairwatch.core.pairing.swiss.utility import steering_for
from pairwatch.core.seeding import seeding
from pairwatch.core.strength.outcomes import chances
from support.swiss_events import judged_rounds
from support.swiss_rules import Referee


def check(event, options, board):
    """Return the kind of reason, having found it true."""
    referee = Referee(event)
    score = {entrant: referee.pairing_score(entrant) for entrant in referee.present}
    ranked = sorted((e for e in seeding(event) if e in score), key=lambda e: -score[e])
    pair = sorted((board.home, board.away), key=ranked.index)
    upper, under = ([e for e in ranked if score[e] == score[one]] for one in pair)
    first, second = upper.index(pair[0]) + 1, under.index(pair[1]) + 1
    assert ("floats down" in board.reason) == (upper != under)
    if "They meet because" in board.reason:
        return "dead end"
    if "only two" in board.reason:
        assert upper == pair
        return "alone"
    if "in their groups" in board.reason:
        assert f"seeds {first} of {len(upper)} and {second} of {len(under)} " in board.reason
        return "float by seed"
    if "in their group" in board.reason:
        assert f"seeds {first} and {second} of {len(upper)} " in board.reason
        if "top half meets bottom half" not in board.reason:
            return "seeds of one half"
        assert first <= (len(upper) + 1) / 2 <= second
        assert ("in order." in board.reason) == (second - first == len(upper) // 2)
        return "seeds"
    return check_steered(event, options, pair, board.reason)


def check_steered(event, options, pair, reason):
    steering = steering_for(event, options)
    named = re.search(r"P(\d+) is the favourite \((\d+)%\)", reason)
    if named and int(named[1]) != pair[0]:
        pair = pair[::-1]
    rows = [event.position[entrant] for entrant in pair]
    win, draw, _ = chances(-np.diff(steering.strength[rows]), 0.35)
    assert 100 * (win + draw / 2) == pytest.approx(int(named[2]) if named else 50, abs=0.51)
    claim = re.search(r"P(\d+) (?:belongs above|beside) P(\d+)", reason)
    if not claim:
        return "together"
    up, down = (event.position[int(entrant)] for entrant in claim.groups())
    assert steering.shortfall[up] > steering.shortfall[down]
    expected = 0.5 + steering.standing[up] - steering.standing[down]
    assert steering.expected_score(up, down) > expected
    assert ("LLSM table underrates" in reason) == (options.method == "llsm")
    return "in order"


@pytest.mark.parametrize("options", [Options(), Options(method="llsm")])
def test_every_reason_is_true_and_short(options):
    kinds = Counter()
    for seed in range(8):
        rounds = judged_rounds(seed, lambda event, _: pair_swiss(event, options), (12, 24))
        for event, pairing, _ in rounds:
            for board in pairing.boards if pairing else ():
                kinds[check(event, options, board)] += 1
                assert len(board.reason.split()) < 80
    assert len(kinds.keys() - {"dead end"}) == 6
