"""Single rounds whose right answer can be worked out on paper."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pairwatch.core.errors import InputError, NoLegalPairing
from pairwatch.core.model import (
    Acceleration,
    Adjustment,
    Ban,
    Bye,
    ByeKind,
    Declaration,
    ForcedSide,
    Side,
    Structure,
)
from pairwatch.core.options import Options
from pairwatch.core.pairing.swiss import pair_ladder, pair_swiss
from pairwatch.core.pairing.swiss.colours import allocate
from pairwatch.core.pairing.swiss.rules import Record
from pairwatch.core.seeding import seeding
from pairwatch.core.strength.graph import GameGraph
from support.swiss_events import judged_rounds, written_event
from support.swiss_rules import violations

CLASH = ("1>2 3>4", "1>4 3>2")  # only equal colour needs are left to meet


def boards(event, pair=pair_swiss):
    return [(board.home, board.away) for board in pair(event, Options()).boards]


def test_without_ratings_round_one_is_top_half_against_bottom_half():
    event = written_event(9, rated=False)
    assert boards(event) == [(1, 5), (6, 2), (3, 7), (8, 4)]
    assert boards(event.with_rules(first_side=Side.AWAY)) == [(5, 1), (2, 6), (7, 3), (4, 8)]
    assert pair_swiss(event, Options()).byes == (9,)


def test_with_ratings_round_one_keeps_the_top_half_apart_and_rests_the_lowest():
    event = written_event(21)
    assert all(min(pair) <= 10 < max(pair) <= 20 for pair in boards(event))


def test_a_plain_list_is_seeded_by_rating_and_a_hosts_by_its_numbers():
    event = written_event(8)
    backwards = replace(event, entrants=tuple(replace(e, id=9 - e.id) for e in event.entrants))
    assert boards(backwards) == [(9 - home, 9 - away) for home, away in boards(event)]
    hosted = backwards.with_origin(declared=Declaration(Structure.SWISS, "it is a TRF"))
    assert boards(hosted) == boards(event)


def test_an_absentee_does_not_upset_the_alternation_of_colours():
    event = written_event(5, rated=False, byes=[Bye(1, 2, ByeKind.HALF)])
    assert boards(event) == [(1, 4), (5, 3)]
    assert pair_swiss(event, Options()).sitting_out == event.byes


def test_acceleration_makes_score_groups():
    boosts = tuple(Acceleration(entrant, 1, 1) for entrant in range(1, 5))
    event = written_event(8, rated=False, accelerations=boosts)
    assert boards(event) == [(1, 3), (4, 2), (5, 7), (8, 6)]
    assert "1 of acceleration" in pair_swiss(event, Options()).boards[0].reason


def test_the_ladder_pairs_like_with_like():
    assert boards(written_event(6), pair_ladder) == [(1, 2), (3, 4), (5, 6)]


@pytest.mark.parametrize(
    ("higher", "lower", "side"),
    [
        ("bw", "wb", Side.AWAY),  # both are satisfied
        ("", "b", Side.AWAY),  # only one has a preference
        ("wb", "b", Side.AWAY),  # strong before mild
        ("bwb", "wbb", Side.AWAY),  # absolute before strong
        ("wwbb", "bwbb", Side.AWAY),  # the wider imbalance
        ("bwwb", "wbwb", Side.AWAY),  # the latest round in which they differed
        ("wbwb", "bwwb", Side.HOME),
        ("wb", "wb", Side.HOME),  # the higher rank
        ("wwwwbb", "", Side.AWAY),  # a faulty history is mended by its balance
    ],
)
def test_colours_follow_fides_order(higher, lower, side):
    def record(past):
        return Record(1, "", 0, sides=[Side.HOME if c == "w" else Side.AWAY for c in past])

    assert allocate(written_event(2), record(higher), record(lower))[0] is side


def test_boards_follow_fides_order():
    for event, pairing, _ in judged_rounds(3, pair_swiss, (40, 40)):
        seed = {entrant: place for place, entrant in enumerate(seeding(event))}
        ranks = [
            sorted((-event.scores[entrant], seed[entrant]) for entrant in (board.home, board.away))
            for board in pairing.boards
        ]
        keys = [(high[0], high[0] + low[0], high[1]) for high, low in ranks]
        assert keys == sorted(keys)


def test_a_history_that_breaks_the_colour_rules_is_mended():
    event = written_event(8, "1>5 2>6 3>7 4>8", "1>6 2>7 3>8 4>5", "1>7 2>8 3>5 4>6")
    assert sorted(boards(event)) == [(5, 2), (6, 3), (7, 4), (8, 1)]


def test_a_forfeited_game_is_paired_again_only_when_that_helps():
    assert {1, 2} not in map(set, boards(written_event(4, "1x2 3x4")))
    (note,) = pair_swiss(written_event(2, "1+2"), Options()).notes
    assert "was forfeited" in note


def test_topscorers_are_exempt_only_in_the_last_round_and_only_at_need():
    rounds = ("1>2 3>4 5=6", "1>4 3>6 2=5")  # 1 and 3 lead, and both must have Black
    free = written_event(6, *rounds, planned_rounds=3)
    assert {1, 3} not in map(set, boards(free))
    stuck = free.with_constraints(bans=(Ban(frozenset({1, 5, 6})),))
    with pytest.raises(NoLegalPairing, match=r"P1 .*must have Black, like P3"):
        pair_swiss(replace(stuck, planned_rounds=4), Options())
    (note,) = pair_swiss(stuck, Options()).notes
    assert note.startswith("P1 against P3")
    assert "topscorers" in note


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("pair", [pair_swiss, pair_ladder])
@pytest.mark.parametrize("bonus", [1 / 3, -0.1, 1e9])
def test_odd_scores_are_paired(pair, bonus):
    event = written_event(7, "1>2 3=4 5<6 7", adjustments=(Adjustment(2, bonus),))
    assert violations(event, pair(event, Options())) == []


def test_colours_never_block_a_team_event():
    event = written_event(4, *CLASH, matches=True)
    pairing = pair_swiss(event, Options())
    assert violations(event, pairing) == []
    assert len(pairing.notes) == 2
    assert "team event" in pairing.notes[0]


def test_a_forced_side_overrules_the_colour_rules():
    forced = (ForcedSide(1, Side.HOME), ForcedSide(4, Side.AWAY))
    assert boards(written_event(4, *CLASH, forced_sides=forced)) == [(1, 3), (2, 4)]
    with pytest.raises(InputError, match="P1 is forced to play on both sides"):
        boards(written_event(4, forced_sides=(*forced, ForcedSide(1, Side.AWAY))))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        (written_event(2, "1>2"), "P1 has already played P2"),
        (written_event(3, "1+2 3", "3+1 2"), "nobody may have the bye.*P1 won by forfeit"),
        (written_event(6, bans=(Ban(frozenset({1, 2, 3, 4})),)), "only P5; P6 left.*lift a ban"),
        (written_event(4, *CLASH, planned_rounds=3), "P2 .*must have White, like P4"),
        (
            written_event(2, forced_sides=(ForcedSide(1, Side.HOME), ForcedSide(2, Side.HOME))),
            "P1 is forced to have White, like P2.*free a forced side",
        ),
    ],
)
def test_a_refusal_names_the_rule_and_the_entrants(event, words):
    with pytest.raises(NoLegalPairing, match=words):
        pair_swiss(event, Options())


@pytest.mark.parametrize("pair", [pair_swiss, pair_ladder])
def test_neither_rounding_noise_nor_the_order_of_the_file_moves_a_board(pair, monkeypatch):
    rounds = [each for seed in range(12) for each in judged_rounds(seed, pair) if each[1]]
    exact, noise, random = GameGraph.covariance, np.random.default_rng(0), Random(0)

    def noisy(graph):
        matrix = exact(graph)
        return matrix + 1e-15 * noise.normal(size=matrix.shape)

    monkeypatch.setattr(GameGraph, "covariance", noisy)
    for event, pairing, _ in rounds:
        entrants = tuple(random.sample(event.entrants, len(event.entrants)))
        assert (
            pair(replace(event, entrants=entrants, games=event.games[::-1]), Options()) == pairing
        )


def test_a_table_of_covariances_follows_the_entrants_into_ranked_order():
    event = written_event(8, "1<5 2=6 3<7 4>8", "6<1 8=2 5>4 7<3")
    variances = [0.01, 2, 0.05, 1, 0.02, 0.5, 3, 0.1]
    stated = (replace(one, variance=v) for one, v in zip(event.entrants, variances, strict=True))
    tabled = event.with_priors(covariance=tuple(map(tuple, np.diag(variances))))
    expected = pair_ladder(replace(event, entrants=tuple(stated)), Options())
    assert pair_ladder(tabled, Options()) == expected
