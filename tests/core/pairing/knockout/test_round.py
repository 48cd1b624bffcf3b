"""Pins, sides over the rounds, the third-place match, and rounds that other systems choose."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.model import Ban, Bye, ByeKind, ForcedSide, Pin, Side
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout
from pairwatch.core.pairing.knockout.round import Reasons, RoundPairer
from support.knockouts import rated, seeded, win, with_priors

SEMIS = win(1, 1, 4), win(1, 2, 3)


def boards_of(event, **options):
    return [(board.home, board.away) for board in pair_knockout(event, Options(**options)).boards]


def matchings(seeds):
    if not seeds:
        yield []
    for other in seeds[1:]:
        for rest in matchings([seed for seed in seeds[1:] if seed != other]):
            yield [(seeds[0], other), *rest]


@pytest.mark.parametrize("seed", range(10))
def test_the_rest_are_paired_at_their_best_around_a_pin(seed):
    random = np.random.default_rng(seed)
    home, away = random.choice(8, 2, replace=False).tolist()
    pins = (Pin(1, home + 1, away + 1, "television wants it"),)
    event = with_priors(np.linspace(1, 0, 8), random.uniform(0.01, 1, 8), pins=pins)
    risk = RoundPairer(event.with_constraints(pins=()), Options()).risk
    rest = matchings([seed for seed in range(8) if seed not in (home, away)])
    least = risk[home, away] + min(sum(risk[pair] for pair in pairs) for pairs in rest)
    pairing = pair_knockout(event, Options())
    assert pairing.utility == pytest.approx(1 - least, abs=1e-6)
    (board,) = (one for one in pairing.boards if (one.home, one.away) == (home + 1, away + 1))
    assert "because television wants it" in board.reason


def test_a_pinned_bye_is_one_of_those_owed():
    pairing = pair_knockout(seeded(6, pins=(Pin(1, 6, None, "they hold the cup"),)), Options())
    assert pairing.byes == (1, 6)
    assert "because they hold the cup" in pairing.bye_reasons[6]


@pytest.mark.parametrize("tree", [[(6, 1), (2, 5), (3, 4)], [(5, 1), (2, 3), (4, None), (6, None)]])
def test_a_whole_round_may_be_pinned(tree):
    pairing = pair_knockout(seeded(6, pins=tuple(Pin(1, *pair) for pair in tree)), Options())
    drawn = [(one.home, one.away) for one in pairing.boards] + [(id_, None) for id_ in pairing.byes]
    assert drawn == tree


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (seeded(4, pins=(Pin(1, 1, 2), Pin(1, 2, 3))), "P2 is pinned twice"),
        (seeded(4, pins=(Pin(1, 1, 9),)), "number 9 is not among"),
        (seeded(4, *SEMIS, pins=(Pin(2, 1, 3),)), "P3 is not among"),
        (seeded(4, pins=(Pin(1, 1, 2),), bans=(Ban(frozenset({1, 2})),)), "forbidden pair"),
        (seeded(4, pins=(Pin(1, 1, 2),), forced_sides=(ForcedSide(1, Side.AWAY),)), "forced side"),
        (seeded(2, pins=(Pin(1, 1, None),)), "without a game"),
    ],
)
def test_an_impossible_pin_is_explained(event, cause):
    with pytest.raises(InputError, match=cause):
        boards_of(event)


def test_a_pin_can_leave_the_rest_without_a_draw():
    with pytest.raises(NoLegalPairing, match="forbidden pairs and pins"):
        boards_of(seeded(4, pins=(Pin(1, 1, 2),), bans=(Ban(frozenset({3, 4})),)))


def test_the_unrated_are_seeded_by_id():
    event = rated([None] * 6)
    assert boards_of(replace(event, entrants=event.entrants[::-1])) == [(3, 6), (4, 5)]


def play_out(size, seed, **options):
    """Yield each board with its sides' earlier home games less away games."""
    random = np.random.default_rng(seed)
    event, surplus = seeded(size, chess=True), Counter()
    for number in range(1, size.bit_length()):
        for board in pair_knockout(event, Options(**options)).boards:
            yield board, surplus[board.home], surplus[board.away]
            surplus.update({board.home: 1, board.away: -1})
            won = float(random.random() < 0.4)
            game = replace(
                win(number, board.home, board.away), home_points=won, away_points=1 - won
            )
            event = replace(event, games=(*event.games, game))


@pytest.mark.parametrize("seed", range(4))
def test_by_default_black_again_is_explained_and_then_made_up(seed):
    for board, white, black in play_out(32, seed):
        assert ("has Black again" in board.reason) == (black < 0)
        assert black > -2 or white <= black


@pytest.mark.parametrize("seed", range(4))
def test_balanced_sides_go_to_whoever_is_due(seed):
    assert all(white <= black for _, white, black in play_out(32, seed, balance_sides=True))


def test_balance_is_part_of_the_matching():
    event = seeded(
        8,
        win(1, 1, 8),
        win(1, 4, 5),
        *(replace(win(1, 9 - id_, id_), home_points=0, away_points=1) for id_ in (2, 3)),
        chess=True,
    )
    assert boards_of(event) == [(1, 4), (2, 3)]
    assert boards_of(event, balance_sides=True) == [(3, 1), (2, 4)]


def test_a_third_place_match_comes_with_the_final():
    assert boards_of(seeded(4, *SEMIS)) == [(1, 2)]
    assert boards_of(seeded(4), third_place=True) == [(1, 4), (2, 3)]
    assert boards_of(seeded(4, *SEMIS), third_place=True) == [(1, 2), (3, 4)]
    assert boards_of(seeded(4, *SEMIS, third_place=True)) == [(1, 2), (3, 4)]
    assert boards_of(seeded(4, *SEMIS, pins=(Pin(2, 4, 3), Pin(2, 2, 1)))) == [(2, 1), (4, 3)]


@pytest.mark.parametrize(
    "event",
    [
        seeded(3, win(1, 2, 3)),
        seeded(4, *SEMIS, win(2, 3, 4)),
        seeded(4, *SEMIS, byes=(Bye(2, 4, ByeKind.ABSENT),)),
    ],
)
def test_no_third_place_match_without_two_to_play_it(event):
    assert len(boards_of(event, third_place=True)) == 1


def test_another_system_completes_its_own_pairs_within_the_rules():
    pairer = RoundPairer(seeded(7, bans=(Ban(frozenset({1, 2})),)), Options())
    pairs = pairer.closest_to([(0, 1), (2, 3), (4, 5)])
    assert pairer.permits(pairs)
    assert len({(2, 3), (4, 5)} & set(pairs)) == 1
    assert not any(6 in pair for pair in pairs)  # the bye stays
    pairing = pairer.pairing(pairs, Reasons("lots", lambda *_: " by lot", lambda _: "by lot"))
    assert pairing.system == "lots"
    assert pairing.utility < pairer.glickman_pairing().utility
    assert all("by lot" in board.reason for board in pairing.boards)
