from dataclasses import replace

import pytest

from pairwatch.core.errors import NoLegalPairing, NothingToPair, NotReady
from pairwatch.core.model import Bye, ByeKind, Declaration, Entrant, Game, Structure, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair
from pairwatch.core.pairing.systems import SystemUnknown, choose_system
from support.events import field, paired, played

SWISS = Options(system="swiss")


def won(*rounds, size=8, planned=None):
    games = (
        Game(number, winner, loser, 1, 0)
        for number, boards in enumerate(rounds, 1)
        for winner, loser in boards
    )
    return replace(field(size, rounds=planned), games=tuple(games))


FIRST = [(1, 8), (2, 7), (3, 6), (4, 5)]
ALL_PLAY_ALL = [(1, 4), (2, 3)], [(3, 1), (4, 2)], [(1, 2), (3, 4)]


@pytest.mark.parametrize("event", [won(), won(FIRST)])
def test_it_asks_when_nothing_settles_the_system(event):
    with pytest.raises(SystemUnknown, match="system: swiss"):
        pair(event)


def test_the_results_show_the_system():
    assert pair(won(FIRST, [(1, 4), (2, 3)])).system == "knockout"
    assert pair(won(FIRST, [(4, 1), (3, 2), (8, 5), (7, 6)])).system == "swiss"


def test_the_option_beats_the_file_and_the_file_beats_the_results():
    event = won(FIRST, [(1, 4), (2, 3)]).with_origin(
        declared=Declaration(Structure.SWISS, "the file says so")
    )
    assert choose_system(event, Options()).why == "the file says so"
    assert choose_system(event, Options(system="ladder")).system == "ladder"


def test_the_results_beat_a_hosts_custom():
    custom = Declaration(Structure.SWISS, "such files usually are", assumed=True)
    assert pair(won(FIRST).with_origin(declared=custom)).system == "swiss"
    assert pair(won(FIRST, [(1, 4), (2, 3)]).with_origin(declared=custom)).system == "knockout"


def test_a_round_robin_and_a_finished_event_get_standings_only():
    with pytest.raises(NothingToPair, match="round robin"):
        pair(won(*ALL_PLAY_ALL, size=4))
    with pytest.raises(NothingToPair, match="finished"):
        pair(played(field(10, rounds=3), 3), SWISS)


def test_a_swiss_that_ran_out_of_opponents_has_no_legal_pairing():
    with pytest.raises(NoLegalPairing):
        pair(won(*ALL_PLAY_ALL, size=4, planned=5))


def test_open_boards_are_listed():
    with pytest.raises(NotReady, match=r"Round 1, board 3: Player .* has no result"):
        pair(paired(field(6)), SWISS)


def test_a_listed_entrant_missing_from_a_round_blocks_until_declared_absent():
    event = won(FIRST, size=9)
    with pytest.raises(NotReady, match="Player 0-0009"):
        pair(event, SWISS)
    assert pair(replace(event, byes=(Bye(1, 9, ByeKind.ABSENT),)), SWISS).round == 2


def test_results_alone_allow_a_few_absences_but_not_half_a_round():
    second = [(4, 1), (3, 2), (8, 5)]
    assert pair(won(FIRST, second).with_origin(entrants_listed=False), SWISS).round == 3
    with pytest.raises(NotReady, match="4 entrants"):
        pair(won(FIRST, second[:2]).with_origin(entrants_listed=False), SWISS)


def test_losers_who_take_byes_are_in_a_swiss():
    entrants = tuple(Entrant(id_, f"P{id_}") for id_ in range(1, 5))
    games = (Game(1, 1, 3, 1, 0), Game(1, 4, 2, 0, 1), Game(2, 2, 1, 0, 1))

    def system(*byes):
        return choose_system(Tournament("", entrants, games, byes), Options()).system

    assert system(Bye(2, 3, ByeKind.HALF), Bye(2, 4)) == "swiss"
    assert system(Bye(2, 3, ByeKind.ABSENT), Bye(2, 4, ByeKind.ZERO)) == "knockout"
    assert system() == "knockout"
