from dataclasses import replace
from datetime import date
from itertools import product

import pytest

from pairwatch.adapters import registry
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError
from pairwatch.core.fide.codes import _FOR_ALL, _KNOWN
from pairwatch.core.fide.tiebreaks import (
    Term,
    describe,
    official_order,
    tiebreak_codes,
    tiebreak_terms,
    tiebreak_values,
    wanted_extras,
)
from pairwatch.core.model import (
    MATCH_SCORING,
    Bye,
    ByeKind,
    Entrant,
    Game,
    GameStatus,
    Scoring,
    Tournament,
)
from support.gacrux_commands import dutch_rounds, gacrux_table, trf_for_gacrux
from support.shared import CORPUS, needs_shared
from support.swiss_events import written_event
from support.trf import random_event

INDIVIDUAL = (
    *("DE", "BH/C1", "BH/M2", "BH", "SB/C1", "BH/P", "FB", "AOB", "KS", "PS/C1", "WIN", "WON"),
    *("BPG", "BWG", "REP", "STD", "ARO/C1", "TPR", "PTP", "APRO", "APPO", "RTNG/R", "TPN"),
)
TEAM = (
    *("EDE", "EDET", "EDEBB", "MPVGP", "EMGSB/C1/P", "EGMSB", "EGGSB", "EMMSB", "BH:MP/C1/P"),
    *("BH:MP/P", "BH:GP", "SB", "SSSC", "WIN", "WIN:GP", "AOB"),
)
# Scores: 3, 2, 1½, 1½, 1. Player 1 has a bye, a forfeit win over 5 and a win over 2.
UNTIDY = written_event(5, "1 2>3 4=5", "1+5 2>4 3", "1>2 3=5 4")


def our_table(event, codes):
    order = official_order(event, codes)
    return {
        entrant: (rank, [column[entrant] for column in order.columns.values()])
        for entrant, rank in order.ranks.items()
    }


@pytest.mark.parametrize(("seed", "year"), list(product(range(8), (2025, 2027))))
def test_seeded_events_equal_the_gacrux_command(seed, year, tmp_path):
    *_, (event, _) = dutch_rounds(seed)
    event = event.with_origin(start_date=date(year, 1, 20))
    arguments = "-s", "-n", str(event.last_round)
    expected = gacrux_table(tmp_path, trf_for_gacrux(event), INDIVIDUAL, *arguments)
    assert our_table(event, INDIVIDUAL) == expected


@needs_shared
def test_a_team_event_equals_the_gacrux_command(tmp_path):
    data = (CORPUS / "trf" / "echecs_grandmommyscup.trf").read_bytes()
    event = registry.read(Source("cup.trf", data)).event
    assert our_table(event, TEAM) == gacrux_table(tmp_path, data, TEAM, "-s")


@pytest.mark.parametrize(
    ("day", "bye", "forfeit", "opponent"),
    [
        (date(2023, 8, 31), 1.0, 1.5, 2.0),  # virtual: 0 + two draws; 1 + one draw
        (date(2023, 9, 1), 3.0, 3.0, 2.0),  # the player's own score
        (date(2026, 3, 1), 1.5, 1.0, 2.0),  # capped at three draws; at player 5's score
        (None, 1.5, 1.0, 2.0),
    ],
)
def test_the_date_chooses_the_rule_for_unplayed_rounds(day, bye, forfeit, opponent):
    event = UNTIDY.with_origin(start_date=day)
    assert tiebreak_values(event, ["BH"])["BH"][1] == bye + forfeit + opponent
    assert tiebreak_terms(event, "BH")[1] == (
        Term(1, None, bye, cut=False, dummy=True),
        Term(2, 5, forfeit, cut=False, dummy=True),
        Term(3, 2, opponent, cut=False, dummy=False),
    )


def test_a_code_may_name_its_own_edition():
    values = tiebreak_values(UNTIDY, ["BH/V2022", "BH/V2023", "BH/V2026", "bh-c1"])
    assert [column[1] for column in values.values()] == [4.5, 8, 4.5, 3.5]


@pytest.mark.parametrize(("seed", "matches"), list(product(range(10), (False, True))))
def test_every_code_works_on_any_event_and_its_terms_add_up(seed, matches):
    event = random_event(seed, matches=matches)
    event = event.with_origin(start_date=date(2022 + 2 * (seed % 3), 6, 1))
    if seed % 2:
        unfinished = (replace(game, status=GameStatus.OPEN) for game in event.games[-2:])
        event = replace(event, games=(*event.games[:-2], *unfinished))
    codes = [code for code in (_KNOWN if matches else _FOR_ALL) if code != "PTS"]
    for code in codes:
        assert tiebreak_values(event, [code])[code].keys() == event.by_id.keys()
    for code in "BH/C1", "BH/M1", "SB/C1", "FB", "PS/C1", "KS", "WIN", "OSB", "OBH", "CBH", "CMIX":
        values = tiebreak_values(event, [code])[code]
        for entrant, terms in tiebreak_terms(event, code).items():
            assert sum(t.value for t in terms if not t.cut) == pytest.approx(values[entrant])


def test_pairing_a_round_moves_no_tiebreak_but_fore_buchholz():
    before = written_event(4, "1>3 4<2", planned_rounds=2, byes=[Bye(3, 4, ByeKind.HALF)])
    games = Game(2, 2, 1, status=GameStatus.OPEN), Game(2, 3, 4, status=GameStatus.OPEN)
    paired = replace(before, games=before.games + games)
    assert official_order(paired) == official_order(before)
    assert tiebreak_values(paired, ["FB"])["FB"][1] == 0.5 + 1.5


def test_a_game_in_progress_counts_for_nothing_yet():
    event = written_event(4, "1>3 4<2", "2>1")
    event = replace(event, games=(*event.games, Game(2, 3, 4, status=GameStatus.OPEN)))
    assert tiebreak_terms(event, "BH")[3] == (Term(1, 1, 1.0, cut=False, dummy=False),)


def test_own_columns_take_their_place_and_leftover_ties_share_a_rank():
    event = written_event(6, "1>4 2>5 3>6")
    llsm = {1: 0.1, 2: 0.3, 3: None, 4: 0.9, 5: 0.9, 6: 0.2}
    order = official_order(event, ["OTHER_LLSM", "BH"], {"LLSM": llsm})
    assert list(order.ranks.items()) == [(2, 1), (1, 2), (3, 3), (4, 4), (5, 4), (6, 6)]
    assert wanted_extras(["bh", "other_llsm"], ("LLSM", "EM")) == ("LLSM",)


def test_direct_encounter_parts_only_those_still_tied():
    event = written_event(4, "1<2 3=4", "1>3 2<4", "1>4 2>3")
    assert list(official_order(event, ["DE"]).ranks)[:2] == [2, 1]
    assert list(official_order(event, ["TPN", "DE"]).ranks)[:2] == [1, 2]


def test_the_usual_order_suits_the_kind_of_event():
    assert tiebreak_codes(UNTIDY) == ("BH/C1", "BH", "SB")
    assert tiebreak_codes(written_event(3, "1>2", "2>3", "3>1"))[0] == "DE"
    assert tiebreak_codes(Tournament(matches=True, chess=True)) == ("OLYMPIAD",)
    assert tiebreak_codes(Tournament(matches=True, scoring=MATCH_SCORING)) == ("GD", "GF")
    assert tiebreak_codes(UNTIDY.with_rules(tiebreaks=("SB",))) == ("SB",)
    assert not official_order(Tournament()).ranks


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("BHH", 'Did you mean "BH"'),
        ("Buchholz", 'Did you mean "BH"'),
        ("olympiade", 'Did you mean "OLYMPIAD"'),
        ("BH/X9", "cannot take"),
        ("TPR/C1", "cannot take"),
        ("BH/", "cannot take"),
        ("EMGSB", "team events only"),
    ],
)
def test_a_wrong_code_is_refused_with_a_remedy(code, words):
    with pytest.raises(InputError, match=words):
        official_order(UNTIDY, [code])


def test_the_files_unknown_code_and_unusable_ratings_are_noted():
    event = written_event(4, "1>3 4<2", rated=False, tiebreaks=("OTHER_AGE", "ARO", "ARO/U1400"))
    order = official_order(event)
    assert order.columns == {
        "ARO": dict.fromkeys(range(1, 5)),
        "ARO/U1400": dict.fromkeys(range(1, 5), 1400),
    }
    assert "passed over" in order.notes[0]
    assert "unrated" in order.notes[1]


def test_a_code_is_put_into_words():
    assert describe("BH:GP/C1") == (
        "Buchholz (the opponents' points, added up), on game points, without the lowest 1"
    )


@pytest.mark.parametrize("code", ["BC", "TBR", "BBE", "EDET", "EDEB", "EDEBT"])
@pytest.mark.parametrize(("boards", "winner"), [((None, None), 1), ((2, 1), 2)])
def test_a_drawn_match_goes_to_the_winner_of_the_top_board(code, boards, winner):
    games = Game(1, 1, 3, 1, 0, board=boards[0]), Game(1, 4, 2, 1, 0, board=boards[1])
    event = Tournament(
        entrants=(Entrant(1, "North", members=(1, 2)), Entrant(2, "South", members=(3, 4))),
        games=(Game(1, 1, 2, 1, 1),),
        matches=True,
        scoring=MATCH_SCORING,
        players=replace(written_event(4), games=games),
    )
    assert list(official_order(event, [code]).ranks.items()) == [(winner, 1), (3 - winner, 2)]
    assert "cannot compare boards" in official_order(replace(event, players=None), [code]).notes[0]


def test_points_for_an_absence_go_only_to_the_absent():
    """gacrux's own command starts every total at that value, and would lift 2 and 5 to half."""
    games = (
        Game(1, 1, 2, 1, 0),
        Game(1, 3, 4, 1, 0, GameStatus.FORFEIT),
        Game(2, 3, 1, 0, 1),
        Game(2, 2, 5, 0.5, 0.5),
    )
    event = Tournament(
        entrants=tuple(Entrant(id_, f"P{id_}") for id_ in range(1, 6)),
        games=games,
        byes=(Bye(1, 5, ByeKind.ZERO), Bye(2, 4, ByeKind.ZERO)),
        scoring=Scoring(3, 2, 0.5, forfeit_loss=0.5, byes={ByeKind.ZERO: 0.5}),
    )
    assert event.scores == {1: 6, 2: 2.5, 3: 3.5, 4: 1, 5: 2.5}
    # Only 1 and 3 have half of the six points, so only the games against them count.
    assert tiebreak_values(event, ["KS"])["KS"] == {1: 3, 2: 0.5, 3: 0.5, 4: 0.5, 5: 0}
