import pytest

from pairwatch.core.pairing.swiss import pair_ladder, pair_swiss
from pairwatch.core.results import Board, Pairing
from support.swiss_events import judged_rounds, written_event
from support.swiss_rules import legal_pairing_exists, violations


@pytest.mark.parametrize(
    ("pair", "events", "sizes"),
    [(pair_swiss, 500, (5, 60)), (pair_swiss, 80, (3, 9)), (pair_ladder, 25, (5, 30))],
)
def test_seeded_events_are_legal_and_paired_whenever_they_can_be(pair, events, sizes):
    paired = 0
    for seed in range(events):
        for _, pairing, faults in judged_rounds(seed, pair, sizes):
            assert faults == [], seed
            if pairing:
                paired += 1
                assert all(board.reason for board in pairing.boards)
                assert set(pairing.bye_reasons) == set(pairing.byes)
    assert paired > 2 * events


def test_the_checker_finds_each_fault():
    event = written_event(7, "1>2 3>4 5>6 7", "1>4 3>2 7>5 6")
    pairing = Pairing(3, "swiss", (Board(2, 1), Board(3, 5), Board(4, 5)), byes=(7,))
    assert violations(event, pairing) == [
        "6 is left out",
        "5 is paired twice, or is not in the round",
        "7 may not have the bye",
        "2-1: a rematch",
        "3-5: a colour rule is broken",
    ]
    assert not legal_pairing_exists(written_event(4, "1>2 3>4", "1>4 3>2"))
