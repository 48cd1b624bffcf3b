"""Schedules against gacrux's Berger tables, and leagues that depart from them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, groupby
from random import Random

import pytest
from gacrux.berger import bergertables

from pairwatch.api import Entrant, Game, NothingToPair, Options, Status, Tournament, pair, standings
from pairwatch.core.model import MATCH_SCORING
from pairwatch.core.pairing.round_robin.berger import berger_table, in_cycles
from pairwatch.core.pairing.round_robin.rounds import whole_schedule

LEAGUE = Options(system="round-robin")
DOUBLE = replace(LEAGUE, cycles=2)


def league(size, games=()):
    entrants = tuple(Entrant(id_, f"Club {id_}", 2000 - 10 * id_) for id_ in range(1, size + 1))
    return Tournament("", entrants, tuple(games), matches=True, scoring=MATCH_SCORING)


def won_at_home(table):
    rounds = enumerate(table, 1)
    return [Game(n, *pair, 2, 0) for n, boards in rounds for pair in boards if all(pair)]


def boards(event, options):
    return [[(b.home, b.away) for b in one.boards] for one in whole_schedule(event, options)[1]]


@pytest.mark.parametrize("size", range(3, 25))
def test_the_schedule_is_gacruxs_table(size):
    theirs = [
        [(b["white"], b["black"]) for b in one.values() if max(b.values()) <= size]
        for one in bergertables(size)["pairing"].values()
    ]
    returns = [[(away, home) for home, away in one] for one in theirs]
    assert boards(league(size), DOUBLE) == theirs + returns


@pytest.mark.parametrize("size", range(5, 17))
def test_reversing_the_last_rounds_spares_a_third_same_side(size):
    def longest(options):
        table = boards(league(size), options)
        sides = (
            [p.index(id_) for one in table for p in one if id_ in p] for id_ in range(1, size + 1)
        )
        return max(len(list(run)) for own in sides for _, run in groupby(own))

    assert longest(DOUBLE) == 3 - size % 2
    assert longest(replace(DOUBLE, reverse_last_rounds=True)) == 2
    assert bool(pair(league(size), DOUBLE).notes) == (size % 2 == 0)


@pytest.mark.parametrize("size", range(5, 13))
def test_numbers_drawn_by_lot_are_found_from_the_games(size):
    table = berger_table(Random(size).sample(range(1, size + 1), size))
    found = boards(league(size, won_at_home(table[:3])), LEAGUE)
    assert list(map(set, found)) == [{pair for pair in one if all(pair)} for one in table]


@pytest.mark.parametrize("seed", range(12))
def test_rounds_that_fit_no_table_are_completed(seed):
    dice, size = Random(seed), 8 + seed % 5
    games = []
    while len({frozenset((game.home, game.away)) for game in games}) < 3 * (size // 2):
        orders = [dice.sample(range(1, size + 1), size) for _ in range(3)]
        games = won_at_home([zip(order[::2], order[1::2], strict=False) for order in orders])
    table = boards(league(size, games), LEAGUE)
    played = Counter(id_ for game in games for id_ in (game.home, game.away))
    assert len(table) == 3 + size - 1 - min(played[id_] for id_ in range(1, size + 1))
    assert all(len({*sum(one, ())}) == 2 * len(one) for one in table)
    met = Counter(tuple(sorted(pair)) for one in table for pair in one)
    assert met == Counter(combinations(range(1, size + 1), 2))


def test_a_fixture_list_gives_the_round_that_is_due():
    games = won_at_home(berger_table([3, 1, 6, 2, 5, 4]))
    blank = {"home_points": 0, "away_points": 0, "status": Status.OPEN}
    games = [game if game.round < 3 else replace(game, **blank) for game in games]
    games[0] = replace(games[0], **blank)
    event = league(6, games)
    assert pair(event).round == standings(event).after_round + 1 == 3
    assert "Club 3 - Club 4 (round 1)" in pair(event).notes[0]


def test_a_game_made_up_after_the_last_round_ends_the_league():
    first, *games = won_at_home(berger_table([1, 2, 3, 4]))
    with pytest.raises(NothingToPair, match="finished"):
        pair(league(4, [*games, replace(first, round=4)]), LEAGUE)


@pytest.mark.parametrize(("leaves", "points"), [(2, 20), (4, 30)])
def test_an_early_leaver_is_struck_out_and_a_late_one_forfeits(leaves, points):
    games = won_at_home(berger_table(range(1, 7)))
    event = league(6, (g for g in games if g.round < leaves or 6 not in (g.home, g.away)))
    gone = replace(event.entrants[-1], withdrawn_from=leaves)
    table = standings(replace(event, entrants=(*event.entrants[:-1], gone)), LEAGUE)
    assert sum(row.points for row in table.rows) == points


CHESS_CODES = ("DE", "WIN", "WON", "SB", "KS", "BPG", "BWG", "ARO")


def chess_league(size, cycles, leaves, seed):
    """Number 3 leaves. The event, and the games that they miss as forfeits."""
    dice, games, missed = Random(seed), [], []
    for game in won_at_home(in_cycles(berger_table(range(1, size + 1)), cycles)):
        if game.round >= leaves and 3 in (game.home, game.away):
            lost = float(game.home == 3)
            missed.append(Game(game.round, game.home, game.away, 1 - lost, lost, Status.FORFEIT))
        else:
            white = dice.choice((0, 0.5, 1))
            games.append(replace(game, home_points=white, away_points=1 - white))
    field = (replace(e, withdrawn_from=leaves) if e.id == 3 else e for e in league(size).entrants)
    return Tournament("", tuple(field), tuple(games), chess=True), missed


def tiebreaks_of(event, cycles, but=None):
    rows = standings(event, replace(LEAGUE, cycles=cycles, tiebreaks=CHESS_CODES)).rows
    return {row.id: (row.rank, row.points, row.tiebreaks) for row in rows if row.id != but}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("size", "cycles", "leaves"), [(6, 1, 4), (7, 1, 5), (6, 2, 7)])
def test_a_late_leavers_games_count_as_forfeits_though_nobody_enters_them(
    size, cycles, leaves, seed
):
    event, missed = chess_league(size, cycles, leaves, seed)
    entered = replace(event, games=(*event.games, *missed))
    assert tiebreaks_of(event, cycles) == tiebreaks_of(entered, cycles)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("size", "cycles"), [(6, 1), (6, 2), (8, 2)])
def test_an_early_leaver_counts_in_nobodys_tiebreaks(size, cycles, seed):
    event, _ = chess_league(size, cycles, 3, seed)
    without = replace(
        event,
        entrants=tuple(entrant for entrant in event.entrants if entrant.id != 3),
        games=tuple(game for game in event.games if 3 not in (game.home, game.away)),
    )
    assert tiebreaks_of(event, cycles, but=3) == tiebreaks_of(without, cycles)


def test_head_to_head_is_on_offer():
    scores = [(1, 1, 2, 1, 0), (1, 3, 4, 0, 0), (2, 2, 3, 5, 0), (2, 4, 1, 1, 0)]
    scores += [(3, 1, 3, 1, 0), (3, 2, 4, 1, 0)]
    event = league(4, (Game(*score) for score in scores))
    assert [row.id for row in standings(event, LEAGUE).rows] == [2, 1, 4, 3]
    by_own_game = replace(LEAGUE, tiebreaks=("H2H", "GD"))
    assert [row.id for row in standings(event, by_own_game).rows] == [1, 2, 4, 3]
