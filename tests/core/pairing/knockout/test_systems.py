from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from pairwatch.core.errors import NoLegalPairing, NothingToPair
from pairwatch.core.model import Ban, Bye, ByeKind, ForcedSide, Pin, Side
from support.draws import boards, paired, played, random_prior, ties
from support.knockouts import seeded, with_priors

SYSTEMS = ["random", "standard", "schwenk", "hwang", "fixed", "lookahead"]


def by_lot(seed):
    rng = Random(seed)
    return lambda *pair: rng.choice(pair)


def test_the_papers_example_of_standard_and_hwang():
    event = seeded(8)
    first = paired(event, "standard")
    assert boards(first) == ties((1, 8), (2, 7), (3, 6), (4, 5))
    assert first.tree == (1, 8, 4, 5, 2, 7, 3, 6)
    event = played(event, first, lambda *pair: 7 if 7 in pair else min(pair))
    assert boards(paired(event, "standard")) == ties((1, 4), (7, 3))
    assert boards(paired(event, "hwang")) == ties((1, 7), (3, 4))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("size", [2, 3, 6, 11])
def test_any_field_is_played_down_to_one_winner(system, size):
    event, left = with_priors(*random_prior(size, size)), size
    while left > 1:
        pairing = paired(event, system)
        seen = [*pairing.byes, *(one for board in boards(pairing) for one in board)]
        assert pairing.system == system
        assert len(seen) == len(set(seen)) == left
        left -= len(pairing.boards)
        assert left.bit_count() == 1
        event = played(event, pairing, by_lot(size))
    with pytest.raises(NothingToPair):
        paired(event, system)


@pytest.mark.parametrize(("system", "size"), [("standard", 13), ("schwenk", 21), ("fixed", 7)])
def test_later_rounds_follow_the_first_rounds_tree(system, size):
    event = with_priors(*random_prior(size, 1), bans=(Ban(frozenset({2, size}), range(1, 2)),))
    tree = list(paired(event, system).tree)
    while len(tree) > 1:
        pairing, due = paired(event, system), list(zip(tree[::2], tree[1::2], strict=True))
        assert boards(pairing) == ties(*(pair for pair in due if None not in pair))
        event = played(event, pairing, max)
        tree = [max(filter(None, pair)) for pair in due]


def test_schwenk_draws_lots_within_each_class_of_seeds():
    met = Counter()
    for seed in range(120):
        tree = paired(seeded(8), "schwenk", seed=seed).tree
        assert (tree[0], tree[4], {tree[2], tree[6]}) == (1, 2, {3, 4})
        met[tree[1]] += 1
    assert set(met) == {5, 6, 7, 8}
    assert min(met.values()) > 15


@pytest.mark.parametrize("system", ["random", "schwenk"])
def test_the_recorded_seed_repeats_a_draw(system):
    drawn = paired(seeded(16), system)
    assert str(drawn.seed) in drawn.notes[0]
    assert paired(seeded(16), system) == drawn == paired(seeded(16), system, seed=drawn.seed)
    assert boards(paired(seeded(16), system, seed=drawn.seed + 1)) != boards(drawn)


@pytest.mark.parametrize("system", SYSTEMS)
def test_bans_pins_and_forced_sides_hold(system):
    event = with_priors(*random_prior(7, 3))
    usual = boards(paired(event, system)) - ties((2, 3))
    event = event.with_constraints(
        bans=tuple(map(Ban, usual)),
        pins=(Pin(1, 3, 2), Pin(1, 7, None)),
        forced_sides=(ForcedSide(1, Side.AWAY),),
    )
    pairing = paired(event, system)
    assert not boards(pairing) & usual
    assert pairing.byes == (7,)
    assert (3, 2) in [(board.home, board.away) for board in pairing.boards]
    assert 1 in [board.away for board in pairing.boards]


@pytest.mark.parametrize("system", SYSTEMS)
def test_impossible_rules_are_refused(system):
    with pytest.raises(NoLegalPairing, match="forbidden pairs"):
        paired(seeded(4, bans=(Ban(frozenset({1, 2, 3})),)), system)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("size", [6, 8])
def test_a_granted_bye_is_left_out_of_the_draw(system, size):
    pairing = paired(seeded(size, byes=(Bye(1, 5, ByeKind.FULL),)), system)
    seen = [*pairing.byes, *(one for board in boards(pairing) for one in board)]
    assert sorted(seen) == [one for one in range(1, size + 1) if one != 5]
    assert len(pairing.byes) == 1


def test_a_withdrawal_gives_the_brackets_opponent_a_walkover():
    event = played(seeded(8), paired(seeded(8), "standard"))
    pairing = paired(replace(event, byes=(Bye(2, 3, ByeKind.ABSENT),)), "standard")
    assert (boards(pairing), pairing.byes) == (ties((1, 4)), (2,))
