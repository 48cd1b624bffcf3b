from dataclasses import replace
from random import Random

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, NoLegalPairing, TooLarge
from pairwatch.core.fide.pairing import MOST_ENTRANTS, pair_dutch
from pairwatch.core.model import (
    MATCH_SCORING,
    Ban,
    Bye,
    ByeKind,
    Declaration,
    Entrant,
    ForcedSide,
    Side,
    Structure,
    Tournament,
)
from pairwatch.core.options import Options
from support.gacrux_commands import dutch_rounds, gacrux_pairs, pairs_of, trf_for_gacrux
from support.shared import CORPUS, needs_shared
from support.swiss_events import untidy_event, with_results, written_event
from support.swiss_rules import Referee, legal_pairing_exists, violations


def dutch(event, **options):
    return pair_dutch(event, Options(**options))


def boards(event):
    return [(board.home, board.away) for board in dutch(event).boards]


def declaring(system, count=8, **details):
    declared = Declaration(Structure.SWISS, "it says so", system)
    return written_event(count, declared=declared, **details)


def corpus_event(name):
    data = (CORPUS / "trf" / name).read_bytes()
    return registry.read(Source(name, data)).event, data


@needs_shared
@pytest.mark.parametrize("stem", ["bbp_dutch_2025_C5", "bbp_dutch_2025_C9"])
def test_bbp_pairings_output_board_for_board(stem):
    event, _ = corpus_event(f"{stem}.input")
    lines = (CORPUS / "engine-output" / f"{stem}.output.expected").read_text().splitlines()
    expected = [tuple(map(int, line.split())) for line in lines[1:] if line]
    assert boards(event) + [(bye, 0) for bye in dutch(event).byes] == expected


@needs_shared
@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("chessfy_real.trf", 5),
        ("echecs_javafo_sample2.trf", 5),
        ("py4swiss_burstein_late_entries.trf", 5),
        ("tornello_input_bbp.trf", 2),
        ("vega12_engine26.trf", 4),
        ("echecs_grandmommyscup.trf", 14),
    ],
)
def test_corpus_rounds_equal_the_gacrux_command(name, number, tmp_path):
    event, data = corpus_event(name)
    rounds = event.planned_rounds or number
    before = replace(event.after_round(number - 1), planned_rounds=rounds)
    expected = gacrux_pairs(tmp_path, data, "-n", str(number), "-N", str(rounds), "-t", "w")
    assert pairs_of(dutch(before)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_seeded_events_equal_the_gacrux_command(seed, tmp_path):
    for event, pairing in dutch_rounds(seed):
        lot = "w" if event.rules.first_side is Side.HOME else "b"
        arguments = "-n", str(pairing.round), "-t", lot
        assert pairs_of(pairing) == gacrux_pairs(tmp_path, trf_for_gacrux(event), *arguments)


@pytest.mark.parametrize("seed", range(40))
def test_untidy_events_break_no_rule(seed):
    random = Random(seed)
    event = untidy_event(random, random.randint(5, 22)).with_constraints(forced_sides=())
    for _ in range(event.planned_rounds):
        try:
            pairing = dutch(event)
        except NoLegalPairing:
            assert not legal_pairing_exists(event)
            return
        # FIDE frees teams and a last round's topscorers from the colour rules outright.
        free = Referee(event).exempt
        allowed = {
            f"{board.home}-{board.away}: a colour rule is broken"
            for board in pairing.boards
            if free(board.home) or free(board.away)
        }
        assert set(violations(event, pairing)) <= allowed
        event = with_results(random, event, pairing)


def test_round_one_is_top_half_against_bottom_half_in_the_colour_drawn():
    assert boards(written_event(6)) == [(1, 4), (5, 2), (3, 6)]
    assert boards(written_event(6, first_side=Side.AWAY)) == [(4, 1), (2, 5), (6, 3)]


def test_a_plain_list_is_seeded_by_rating_then_title_and_a_hosts_numbers_are_kept():
    entrants = (
        Entrant(3, "Unrated"),
        Entrant(5, "Able", 2300),
        Entrant(8, "Top", 2400),
        Entrant(20, "Titled", 2300, title="fm"),
    )
    event = Tournament(entrants=entrants)
    assert boards(event) == [(8, 5), (3, 20)]
    assert "seeded by rating" in dutch(event).notes[0]
    hosted = event.with_origin(declared=Declaration(Structure.SWISS, "a host", assumed=True))
    assert boards(hosted) == [(3, 8), (20, 5)]


def test_baku_is_worked_out_where_the_file_only_names_it():
    event = declaring("FIDE_DUTCH_BAKU", planned_rounds=5)
    assert [set(board) for board in boards(event)] == [{1, 3}, {2, 4}, {5, 7}, {6, 8}]
    assert "acceleration" in dutch(event).boards[0].reason
    with pytest.raises(InputError, match="number of rounds"):
        dutch(declaring("FIDE_DUTCH_BAKU"))


@pytest.mark.parametrize("system", ["FIDE_DUBOV", "FIDE_BURSTEIN", "FIDE_DUTCH_2017", "FIDE_TEAM"])
def test_another_fide_system_is_never_replaced_unasked(system):
    with pytest.raises(InputError, match=f"declares {system}"):
        dutch(declaring(system))
    assert system in dutch(declaring(system), system="dutch").notes[0]


def test_the_declared_kind_of_team_colour_preference_is_used():
    def second_round(system):
        event = written_event(8, "1>5 6<2 3>7 8<4", matches=True, scoring=MATCH_SCORING)
        return boards(
            replace(event, planned_rounds=5).with_origin(declared=declaring(system).origin.declared)
        )[:2]

    assert [set(board) for board in second_round("FIDE_TEAM_TYPEA_MP")] == [{1, 3}, {2, 4}]
    assert [set(board) for board in second_round("FIDE_TEAM_TYPEB_MP")] == [{1, 4}, {2, 3}]


def test_controls_that_fide_has_not_are_named():
    event = written_event(
        4,
        "1>3 4<2",
        bans=(Ban(frozenset({1, 2}), hard=False),),
        forced_sides=(ForcedSide(1, Side.HOME),),
    )
    assert boards(event)[0] == (2, 1)
    notes = " ".join(dutch(event).notes)
    assert all(words in notes for words in ("soft bans", "forced sides", "number of rounds"))


def test_each_board_and_the_bye_are_explained():
    event = written_event(8, "1>5 6<2 3>7 8=4", byes=[Bye(2, 6, ByeKind.HALF)])
    pairing = dutch(event)
    assert "one score group" in pairing.boards[0].reason
    assert "P3 (seed 3, on 1) floats down to" in pairing.boards[1].reason
    assert all(f"P{board.home} has White: " in board.reason for board in pairing.boards)
    assert pairing.bye_reasons[pairing.byes[0]].startswith(f"P{pairing.byes[0]} has 0, the lowest")
    assert [bye.entrant for bye in pairing.sitting_out] == [6]


def test_a_blocked_round_says_who_blocks_it():
    with pytest.raises(NoLegalPairing, match="P1 has already played P2; P3; P4"):
        dutch(written_event(4, "1=3 4=2", "2=1 3=4", "1=4 2=3"))


def test_a_field_too_large_for_gacrux_is_refused():
    with pytest.raises(TooLarge):
        dutch(written_event(MOST_ENTRANTS + 1, rated=False))
