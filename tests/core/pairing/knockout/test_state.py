import csv
import subprocess
import sys

import pytest

from pairwatch.core.errors import InputError, NothingToPair, NotReady
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, GameStatus, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.detection import eliminates_losers
from pairwatch.core.pairing.knockout.field import next_field
from support.knockouts import draw, seeded, win
from support.shared import DATA, needs_shared

QUARTERS = win(1, 1, 8), win(1, 2, 7), win(1, 3, 6), win(1, 4, 5)
SEMIS = win(2, 1, 4), win(2, 2, 3)


def left_in(event, games_per_tie=1):
    return next_field(event, Options(games_per_tie=games_per_tie)).entrants


@pytest.mark.parametrize(
    ("game", "planned", "state"),
    [
        (Game(1, 2, 3, status=GameStatus.OPEN), 1, "lacks a result"),
        (draw(1, 2, 3), 1, "is level at ½-½ and waits for its decider"),
        (win(1, 2, 3), 2, "stands at 1-0 after the first leg"),
    ],
)
def test_an_undecided_tie_waits(game, planned, state):
    event = seeded(4, win(1, 1, 4), win(1, 1, 4), game)
    sentence = f"The round 1 tie between P2 and P3 {state}."
    with pytest.raises(NotReady, match=sentence):
        left_in(event, planned)


@pytest.mark.parametrize("rounds", [(1, 1, 1), (1, 2, 3)])
def test_a_tie_spans_several_games(rounds):
    first, second, third = rounds
    games = win(first, 1, 4), draw(second, 4, 1), win(first, 2, 3), win(second, 3, 2)
    idle = (Bye(3, 1, ByeKind.ZERO), Bye(3, 4, ByeKind.ZERO)) if third == 3 else ()
    assert left_in(seeded(4, *games, win(third, 3, 2), byes=idle), 2) == (1, 3)


def test_a_series_ends_once_it_cannot_be_caught():
    with pytest.raises(NothingToPair, match="P2 has won"):
        left_in(seeded(2, win(1, 2, 1), win(2, 2, 1)), 3)


def test_two_legs_are_decided_on_aggregate_but_a_series_on_wins():
    legs = Game(1, 1, 2, 1, 0), Game(1, 2, 1, 5, 0)
    with pytest.raises(NothingToPair, match="P2 has won"):
        left_in(seeded(2, *legs, matches=True), 2)
    with pytest.raises(NotReady):
        left_in(seeded(2, *legs, matches=True), 3)
    with pytest.raises(NothingToPair, match="P1 has won"):
        left_in(seeded(2, *legs, Game(1, 1, 2, 1, 0), matches=True), 3)


def test_a_level_tie_is_settled_by_who_plays_on_or_leaves():
    games = *QUARTERS[:3], draw(1, 4, 5)
    assert left_in(seeded(8, *games, *SEMIS)) == (1, 2)
    assert left_in(seeded(8, *games, byes=(Bye(2, 4, ByeKind.ABSENT),))) == (1, 2, 3, 5)


def test_a_level_tie_goes_to_its_named_winner():
    assert left_in(seeded(4, win(1, 1, 4), Game(1, 2, 3, 1, 1, winner=3), matches=True)) == (1, 3)


def test_a_double_forfeit_puts_both_out():
    field = next_field(
        seeded(8, *QUARTERS[:3], Game(1, 4, 5, status=GameStatus.FORFEIT)), Options()
    )
    assert (field.round, field.entrants, field.byes) == (2, (1, 2, 3), 1)


def test_each_waiting_tie_has_its_own_line():
    with pytest.raises(NotReady) as waiting:
        left_in(seeded(32, *(draw(1, seed, 33 - seed) for seed in range(1, 17))))
    assert len(waiting.value.notice.message.split("\n")) == 16


@pytest.mark.parametrize(
    ("games", "winner"),
    [
        ((draw(2, 1, 4), win(2, 2, 3), win(3, 4, 2), win(3, 1, 3)), "P4"),
        ((draw(2, 1, 4), win(2, 2, 3), win(3, 3, 4), win(4, 1, 2)), "P1"),
        ((draw(2, 1, 4), draw(2, 2, 3), win(3, 1, 2), win(4, 3, 4)), "P3"),
    ],
)
def test_a_level_semi_final_is_read_from_the_last_two_matches(games, winner):
    assert eliminates_losers(seeded(8, *QUARTERS, *games))
    with pytest.raises(NothingToPair, match=f"{winner} has won"):
        left_in(seeded(8, *QUARTERS, *games))


def test_a_third_place_match_played_first_shows_who_lost_a_level_semi_final():
    assert left_in(seeded(8, *QUARTERS, draw(2, 1, 4), win(2, 2, 3), win(3, 3, 4))) == (1, 2)


def test_two_level_semi_finals_wait_where_the_final_cannot_be_told():
    games = draw(2, 1, 4), draw(2, 2, 3), win(3, 1, 2), win(3, 3, 4)
    with pytest.raises(NotReady, match="P1 and P4 is level"):
        left_in(seeded(8, *QUARTERS, *games))


def test_a_third_place_match_is_no_error():
    assert left_in(seeded(8, *QUARTERS, *SEMIS, win(3, 3, 4))) == (1, 2)
    with pytest.raises(NothingToPair, match="P2 has won"):
        left_in(seeded(8, *QUARTERS, *SEMIS, win(3, 2, 1), draw(3, 3, 4)))


@pytest.mark.parametrize(
    "event",
    [
        seeded(8, *QUARTERS, *SEMIS, win(2, 5, 6)),
        seeded(8, *QUARTERS, win(2, 1, 5), win(2, 2, 3)),
        seeded(6, win(1, 3, 6), win(1, 4, 5), *SEMIS, win(2, 5, 6)),
    ],
)
def test_any_other_loser_who_plays_on_is_an_error(event):
    with pytest.raises(InputError, match=r"put P5 out.*round 2"):
        left_in(event)
    assert eliminates_losers(event) is False


def test_the_missing_have_byes_only_when_exactly_so_many_are_owed():
    assert left_in(seeded(6, win(1, 3, 6), win(1, 4, 5))) == (1, 2, 3, 4)
    with pytest.raises(NotReady, match=r"P4; P5.*declare them absent"):
        left_in(seeded(8, *QUARTERS[:3]))
    with pytest.raises(NotReady, match="for P4; P5,"):
        left_in(seeded(6, win(1, 3, 6), byes=(Bye(1, 1), Bye(1, 2))))
    assert left_in(seeded(8, *QUARTERS[:3], byes=(Bye(1, 5, ByeKind.ABSENT),))) == (1, 2, 3, 4)


def test_a_blank_first_round_is_a_bye_for_the_top_seeds_only():
    def blank(*ids, number=1):
        return tuple(Bye(number, id_, ByeKind.ABSENT) for id_ in ids)

    assert left_in(seeded(6, win(1, 3, 6), win(1, 4, 5), byes=blank(1, 2))) == (1, 2, 3, 4)
    assert left_in(seeded(6, win(1, 1, 6), win(1, 2, 5), byes=blank(3, 4))) == (1, 2)
    games = win(1, 1, 7), win(1, 2, 6), win(1, 3, 5)
    with pytest.raises(NotReady, match="unclear whether P4 had a bye"):
        left_in(seeded(7, *games, byes=blank(4)))
    assert left_in(seeded(7, *games, byes=blank(4) + blank(4, number=2))) == (1, 2, 3)


@pytest.mark.parametrize(
    ("event", "shown"),
    [
        (seeded(8), None),
        (seeded(8, *QUARTERS), None),
        (seeded(8, *QUARTERS, SEMIS[0]), None),
        (seeded(8, *QUARTERS, *SEMIS), True),
        (seeded(4, win(1, 1, 4), win(1, 2, 3), win(2, 1, 2)), True),
        (seeded(4, win(1, 1, 4), win(1, 2, 3), win(2, 1, 2), win(2, 3, 4)), None),
        (seeded(4, draw(1, 1, 4), draw(1, 2, 3), draw(2, 1, 2), draw(2, 3, 4)), False),
    ],
)
def test_what_the_results_show(event, shown):
    assert eliminates_losers(event) is shown


def test_asking_who_is_in_loads_no_numerics():
    script = "import sys, pairwatch.core.pairing.knockout.state; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@needs_shared
def test_the_2023_world_cup():
    text = (DATA / "ko_fide_world_cup_2023.csv").read_text(encoding="utf-8")
    ids, games = {}, []
    for row in csv.DictReader(text.splitlines()):
        pair = [ids.setdefault(row[f"player_{side}"], len(ids) + 1) for side in "ab"]
        games.append(Game(int(row["round"]), *pair, float(row["points_a"]), float(row["points_b"])))
    entrants = tuple(Entrant(id_, name) for name, id_ in ids.items())
    event = Tournament(entrants=entrants, games=tuple(games), matches=True)
    for number in range(1, 7):
        following = [game for game in games if game.round == number + 1]
        assert set(left_in(event.after_round(number))) == {
            id_ for game in following for id_ in (game.home, game.away)
        }
    assert eliminates_losers(event)
    with pytest.raises(NothingToPair, match="Carlsen, Magnus has won"):
        left_in(event)
