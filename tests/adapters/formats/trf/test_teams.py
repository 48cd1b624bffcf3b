import pytest

from pairwatch.core.errors import InputError
from pairwatch.core.model import Bye, ByeKind, Game, GameStatus
from support.trf import FOUR, any_pairing, patched, player, read, read_back, team

BOARDS = (
    player(1, 1.0, "3 b 1"),
    player(2, 0.5, "4 w ="),
    player(3, 0.0, "1 w 0"),
    player(4, 0.5, "2 b =", rating=1800),
    player(5, 0.0, "0000 - -"),
    player(6, 0.0, "0000 - -"),
)
TEAMS = (team(1, "North", 1, 2), team(2, "South", 3, 4), team(3, "East", 5, 6))
OLD_TEAMS = tuple(f"013 {line[8:40]}{line[73:]}" for line in TEAMS)


@pytest.mark.parametrize("teams", [TEAMS, OLD_TEAMS])
def test_boards_make_a_match_whose_home_team_has_white_on_board_one(teams):
    event = read(*BOARDS, *teams).event
    assert event.games == (Game(1, 2, 1, 0.5, 1.5),)
    assert (event.matches, event.rules.boards, len(event.players.games)) == (True, 2, 2)
    assert (event.by_id[2].members, event.by_id[2].rating) == ((3, 4), 1900)


def test_a_line_up_changes_which_board_is_first():
    assert read(*BOARDS, *TEAMS, "300   1   1   2    2    1").event.games[0].home == 1


def test_an_unrecorded_bye_is_assumed_aloud():
    reading = read(*BOARDS, *OLD_TEAMS)
    assert reading.event.byes == (Bye(1, 3, ByeKind.PAIRING, game_points=1),)
    assert reading.event.points == {1: 2, 2: 0, 3: 1}
    assert "East in round 1" in reading.notices[0].message


def test_the_teams_total_settles_what_its_bye_is_worth():
    event = read(*BOARDS, *TEAMS[:2], team(3, "East", 5, 6, match_points=2.0)).event
    assert event.points[3] == 2


def test_a_bye_won_on_the_boards_keeps_its_value_through_a_patch():
    reading = read(*BOARDS[:4], player(5, 1.0, "0000 - +"), player(6, 1.0, "0000 - +"), *TEAMS)
    assert (reading.event.points[3], reading.event.game_points[3]) == (2, 2)
    pairing = any_pairing(reading.event)
    assert (
        read_back(patched(reading, pairing=pairing)).points
        == pairing.added_to(reading.event).points
    )


def test_declared_match_points_byes_and_forfeits():
    records = ("362 TW 3.0   TD 1.0", "320  2.0  1.5   3   2", "330 -+   2   1   3")
    reading = read(*BOARDS, *TEAMS, *records, "192 FIDE_TEAM_GP_MP")
    assert reading.event.games[1] == Game(2, 1, 3, 0, 2, GameStatus.FORFEIT)
    assert reading.event.points == {1: 3, 2: 2, 3: 5}
    assert (reading.event.scores, reading.notices) == ({1: 1.5, 2: 2, 3: 3.5}, ())


def test_wrong_match_points_are_refused():
    with pytest.raises(InputError, match=r"line 7: North .* cannot be known"):
        read(*BOARDS, team(1, "North", 1, 2, match_points=0.5), *TEAMS[1:])


def test_clubs_do_not_make_a_team_event():
    event = read(*FOUR, *OLD_TEAMS[:2]).event
    assert not event.matches
    assert [entrant.club for entrant in event.entrants] == ["North", "North", "South", "South"]
    assert not read("092 Individual: Swiss-System", *BOARDS, *OLD_TEAMS).event.matches


def test_a_declared_team_event_must_consist_of_matches():
    with pytest.raises(InputError, match="not part of a match"):
        read("192 FIDE_TEAM", *FOUR, *TEAMS[:2])


def test_the_next_round_of_teams_leaves_the_players_lines_alone():
    reading = read(*BOARDS, *OLD_TEAMS)
    pairing = any_pairing(reading.event)
    written = patched(reading, pairing=pairing)
    assert written.data.startswith(reading.source.data)
    board = pairing.boards[0]
    assert read_back(written).games[-1] == Game(2, board.home, board.away, status=GameStatus.OPEN)
