from dataclasses import replace

import pytest

from pairwatch.adapters.contract import Report
from pairwatch.adapters.formats.trf import sharly
from pairwatch.core.model import ByeKind, Declaration, Structure
from pairwatch.core.results import Board, Pairing
from support.events import field, paired, trf, with_results
from support.trf import player, read, read_back, team

# As Sharly Chess writes it: team 3 asked for its bye, and records 320 and 802 call it allocated.
EXPORT = (
    "182 Sharly Chess",
    "192 FIDE_TEAM_TYPEB_MP",
    "142 3",
    "352 WB",
    player(1, 1.0, "3 w 1"),
    player(2, 1.0, "4 b 1"),
    player(3, 0.0, "1 b 0"),
    player(4, 0.0, "2 w 0"),
    *(player(number, 0.0) for number in (5, 6, 7)),
    team(1, "Ash", 1, 2),
    team(2, "Beech", 3, 4),
    team(3, "Cedar", 5, 6),
    team(4, "Dogwood", 7),
    "240 Z   1    3    4",
    "320  1.0  1.0   3",
    "802  3 CEDAR    0.0    0.0  PAB    1.0  ",
)
ROUND = Pairing(2, "dutch", (Board(3, 1), Board(2, 4)))


def records(written, code):
    return [line.split()[1:] for line in written.data.decode().splitlines() if line[:3] == code]


def test_a_requested_team_bye_is_not_taken_for_the_pairings():
    event = read(*EXPORT).event
    assert {bye.kind for bye in event.byes} == {ByeKind.ZERO}
    assert event.points == {1: 2, 2: 0, 3: 0, 4: 0}


def test_sharlys_wide_record_802_does_not_stop_the_file():
    wide = "802  1 ASH      2.0    2.0" + "    2 w  2.0  " * 5
    assert read(*EXPORT[:-1], wide).event.games == read(*EXPORT).event.games


@pytest.mark.parametrize("program", ["Sharly Chess", "Another"])
def test_a_team_round_has_boards_and_line_ups(program):
    reading = read(f"182 {program}", *EXPORT[1:])
    written = sharly.write(Report(reading.event, (reading,), ROUND))
    assert [" ".join(words) for words in records(written, "300")] == [
        *("1 1 2 1 2", "1 2 1 3 4"),
        *("2 3 1 5 6", "2 1 3 1 2", "2 2 4 3 4", "2 4 2 7 0000"),
    ]
    back = read_back(written)
    assert {(g.home, g.away) for g in back.players.games if g.is_open} == {(5, 1), (2, 6), (3, 7)}
    assert {(g.home, g.away) for g in back.games if g.is_open} == {(3, 1), (2, 4)}
    assert "only as a new tournament" in " ".join(written.losses)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("FIDE_TEAM_TYPEA_MP_GP_BAKU", "FIDE_TEAM_TYPEA_MP_GP_BAKU"),
        ("FIDE_TEAM_GP", "FIDE_TEAM_GP"),
        ("FIDE_TEAM_ROUNDROBIN", "FIDE_TEAM_ROUNDROBIN"),
        ("FIDE_TEAM", "FIDE_TEAM_TYPEA_MP_GP"),
        ("", "FIDE_TEAM_TYPEA_MP_GP"),
    ],
)
def test_a_team_file_always_has_a_type_that_the_importer_knows(code, expected):
    reading = read(f"192 {code}", *EXPORT[2:])
    assert records(sharly.write(Report(reading.event, (reading,))), "192") == [[expected]]


def test_baku_gets_a_spelling_that_the_importer_knows():
    declared = Declaration(Structure.SWISS, "", "FIDE_DUTCH_2025_BAKU")
    written = sharly.write(Report(field(8).with_origin(declared=declared)))
    assert records(written, "192") == [["FIDE_DUTCH_BAKU"]]


def test_matches_without_boards_are_said_not_to_arrive():
    event = replace(read(*EXPORT).event, players=None)
    assert "will not arrive" in " ".join(sharly.write(Report(event, pairing=ROUND)).losses)


def test_a_new_file_states_the_first_colour_that_round_one_had():
    event = with_results(paired(field(4), "dutch"))
    event = replace(event, games=tuple(game.with_home(game.away) for game in event.games))
    assert b"XXC black1" in trf(event)
