from dataclasses import replace

import pytest

from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Bye, ByeKind, Pin
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.top_cut import knockout_stage, pair_top_cut
from pairwatch.core.strength.posterior import posterior_of
from support.knockouts import draw, seeded, win

ROUNDS = [(1, 5), (2, 6), (7, 3), (4, 8)], [(7, 1), (2, 4), (3, 5), (6, 8)]
GAMES = [win(number, *pair) for number, pairs in enumerate(ROUNDS, 1) for pair in pairs]
OPTIONS = Options(
    top_cut=4, tiebreaks=("BH",)
)  # the order is 2, 7; then 1, 3, 4, 6 level; then 5, 8


def swiss(*later, **fields):
    return seeded(8, *GAMES, *later, planned_rounds=2, chess=True, **fields)


def seated(event, options=OPTIONS):
    pairing = pair_top_cut(event, options)
    return {id_ for board in pairing.boards for id_ in (board.home, board.away)}, set(pairing.byes)


def test_the_leaders_play_on_to_one_winner_and_the_rounds_go_on_counting():
    assert pair_top_cut(swiss(), OPTIONS).round == 3
    assert seated(swiss()) == ({1, 2, 3, 7}, set())
    with pytest.raises(NotReady, match="round 3 tie between P2 and P7 is level"):
        seated(swiss(win(3, 1, 3), draw(3, 2, 7)))
    with pytest.raises(NotReady, match="Round 3 has no game and no bye for P2; P7"):
        seated(swiss(win(3, 1, 3)))
    semis = win(3, 1, 3), win(3, 7, 2)
    assert seated(swiss(*semis)) == ({1, 7}, set())
    with pytest.raises(NothingToPair, match="P7 has won"):
        seated(swiss(*semis, win(4, 7, 1)))


def test_the_prior_is_the_posterior_of_the_swiss_alone():
    options = replace(OPTIONS, home_advantage=0.1)
    stage = knockout_stage(swiss(win(3, 1, 3), win(3, 7, 2)), options)
    posterior, places = posterior_of(swiss(), options), [one.id - 1 for one in stage.entrants]
    assert [one.mu for one in stage.entrants] == pytest.approx(posterior.mean[places])
    assert stage.priors.covariance[0] == pytest.approx(posterior.covariance()[places[0], places])


def test_a_withdrawal_lets_the_next_one_in_only_before_the_cut():
    before = swiss(byes=(Bye(3, 7, ByeKind.ABSENT),))
    assert seated(before) == ({1, 2, 3, 4}, set())
    assert "P7" in pair_top_cut(before, OPTIONS).notes[1]
    assert pair_top_cut(before, OPTIONS).sitting_out == before.byes
    with pytest.raises(NothingToPair, match="P1 has won"):
        seated(swiss(win(3, 1, 3), win(3, 7, 2), byes=(Bye(4, 7, ByeKind.ABSENT),)))


def test_a_last_place_that_no_tie_break_settles_is_pointed_out():
    assert "level on every tie-break with P4; P6" in pair_top_cut(swiss(), OPTIONS).notes[1]
    assert "level" not in str(pair_top_cut(swiss(), replace(OPTIONS, top_cut=6)).notes)


@pytest.mark.parametrize("blank", [(), (2, 7, 5, 8)])
def test_byes_are_found_again_whether_or_not_the_round_is_left_blank(blank):
    byes = tuple(Bye(3, id_, ByeKind.ABSENT) for id_ in blank)
    event = swiss(win(3, 1, 6), win(3, 3, 4), byes=byes)
    assert seated(event, replace(OPTIONS, top_cut=6)) == ({1, 2, 3, 7}, set())


def test_pins_count_rounds_as_the_event_does():
    boards = pair_top_cut(swiss(pins=(Pin(3, 2, 1),)), OPTIONS).boards
    assert (2, 1) in [(board.home, board.away) for board in boards]


def test_what_stops_the_cut():
    with pytest.raises(NotReady, match="Round 2 has no game or bye"):
        seated(replace(swiss(), games=tuple(GAMES[:-1])))
    with pytest.raises(InputError, match="number of Swiss rounds"):
        seated(replace(swiss(), planned_rounds=None))
    with pytest.raises(InputError, match="6 have played since round 2"):
        seated(swiss(win(3, 1, 2), win(3, 3, 4), win(3, 5, 6)))


@pytest.mark.parametrize("system", ["lookahead", "standard"])
def test_other_knockout_systems_play_the_cut_out(system):
    options = (
        replace(OPTIONS, lookahead=True)
        if system == "lookahead"
        else replace(OPTIONS, system=system)
    )
    event = swiss()
    for number in (3, 4):
        pairing = pair_top_cut(event, options)
        assert (pairing.round, pairing.system) == (number, system)
        games = (win(number, board.home, board.away) for board in pairing.boards)
        event = replace(event, games=(*event.games, *games))
    with pytest.raises(NothingToPair):
        pair_top_cut(event, options)
