from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from pairwatch.core.errors import InputError, NoLegalPairing, NothingToPair
from pairwatch.core.model import Ban, Bye, ByeKind, ForcedSide, GameStatus, Side
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout import pair_knockout
from pairwatch.core.pairing.knockout.chances import Chances
from pairwatch.core.pairing.knockout.series import TieFormat
from support.knockouts import rated, seeded, win, with_priors


def boards_of(event, **options):
    return [(board.home, board.away) for board in pair_knockout(event, Options(**options)).boards]


@pytest.mark.parametrize(
    ("variances", "boards", "utility"),
    [([0.3] * 4, [(1, 4), (2, 3)], 0.750), ([0.01, 1, 1, 0.01], [(1, 3), (2, 4)], 0.783)],
)
def test_the_papers_examples(variances, boards, utility):
    event = with_priors([0.09, 0.03, -0.03, -0.09], variances)
    assert boards_of(event) == boards
    assert pair_knockout(event, Options()).utility == pytest.approx(utility, abs=1e-3)


def utility_by_networkx(mean, variance, eta, banned, side):
    chances, size = Chances(mean, variance), len(mean)
    hosting = (
        chances.advance(TieFormat(advantage=eta)) + chances.advance(TieFormat(advantage=-eta)).T
    )
    graph, bracket = nx.Graph(), 2 ** int(np.ceil(np.log2(size)))
    for i, j in combinations(range(size), 2):
        ways = [
            hosting[a, b]
            for a, b in ((i, j), (j, i))
            if side.get(a) != Side.AWAY and side.get(b) != Side.HOME
        ]
        if ways and not {i, j} <= banned:
            graph.add_edge(i, j, weight=max(ways))
    for phantom in range(size, bracket):
        graph.add_weighted_edges_from((i, phantom, chances.best[i]) for i in range(size))
    matching = nx.max_weight_matching(graph, maxcardinality=True)
    utility = sum(graph.edges[edge]["weight"] for edge in matching)
    return (utility if 2 * len(matching) == bracket else None), hosting, chances.best


@pytest.mark.parametrize("seed", range(90))
def test_the_draw_is_legal_and_as_good_as_networkx_finds(seed):
    random = np.random.default_rng(seed)
    size, eta = int(random.integers(2, 8 if seed % 2 else 25)), (0, 0.3, -0.1)[seed % 3]
    mean = random.normal(0, 0.5, size)
    variance = np.exp(random.uniform(np.log(1e-6), np.log(4), size))
    ruled = 0.45 * (seed % 4 > 0)
    banned = {i for i in range(size) if random.random() < ruled}
    side = {i: list(Side)[random.integers(2)] for i in range(size) if random.random() < ruled}
    event = with_priors(
        mean,
        variance,
        bans=(Ban(frozenset(i + 1 for i in banned)),),
        forced_sides=tuple(ForcedSide(i + 1, forced) for i, forced in side.items()),
    )
    optimum, hosting, best = utility_by_networkx(mean, variance, eta, banned, side)
    if optimum is None:
        with pytest.raises(NoLegalPairing, match=r"Because of (forbidden|forced).*P\d"):
            boards_of(event, home_advantage=eta)
        return
    pairing = pair_knockout(event, Options(home_advantage=eta))
    boards = [(board.home - 1, board.away - 1) for board in pairing.boards]
    reached = sum(hosting[board] for board in boards) + sum(best[id_ - 1] for id_ in pairing.byes)
    assert reached == pytest.approx(optimum, abs=1e-6)
    assert pairing.utility == pytest.approx(reached, abs=1e-8)
    for home, away in boards:
        assert not {home, away} <= banned
        assert side.get(home) != Side.AWAY
        assert side.get(away) != Side.HOME


def test_byes_go_to_rated_entrants():
    pairing = pair_knockout(rated([None] * 3 + list(range(1340, 2101, 40)), chess=True), Options())
    assert len(pairing.byes) == 9
    assert min(pairing.byes) > 3
    assert set(pairing.bye_reasons) == set(pairing.byes)


@pytest.mark.parametrize("ratings", [[None] * 13, [3500, *range(1500, 1380, -10)]])
def test_near_ties_follow_the_standard_seeding(ratings):
    assert boards_of(rated(ratings)) == [(seed, 17 - seed) for seed in range(4, 9)]


def test_boards_that_do_not_matter_stay_standard_when_others_move():
    event = with_priors([9, *np.linspace(1, 0, 15)], [0.1] * 16, bans=(Ban(frozenset({1, 16})),))
    assert boards_of(event)[2:] == [(seed, 17 - seed) for seed in range(3, 9)]


def test_a_soft_ban_gives_way_only_when_it_must():
    assert boards_of(seeded(4, bans=(Ban(frozenset({1, 4}), hard=False),))) == [(1, 3), (2, 4)]
    final = pair_knockout(seeded(2, bans=(Ban(frozenset({1, 2}), hard=False),)), Options())
    assert "kept apart" in final.boards[0].reason


def test_rules_for_other_rounds_do_not_apply():
    later = range(2, 3)
    event = seeded(
        2, bans=(Ban(frozenset({1, 2}), later),), forced_sides=(ForcedSide(1, Side.AWAY, later),)
    )
    assert boards_of(event) == [(1, 2)]


def test_a_refusal_names_the_rule_and_the_entrants():
    event = seeded(4, forced_sides=tuple(ForcedSide(id_, Side.HOME) for id_ in (1, 2, 4)))
    with pytest.raises(NoLegalPairing, match=r"of forced sides, P\d; P\d.* can meet only P3"):
        boards_of(event)


def test_sides_without_an_advantage():
    assert boards_of(seeded(4, chess=True), home_advantage=0) == [(1, 4), (3, 2)]
    assert boards_of(seeded(4, chess=True), games_per_tie=2) == [(1, 4), (3, 2)]
    assert boards_of(seeded(2, first_side=Side.AWAY)) == [(2, 1)]
    assert boards_of(seeded(3, win(1, 2, 3))) == [(1, 2)]
    assert boards_of(seeded(3, win(1, 1, 3))) == [(2, 1)]


def test_a_full_point_bye_is_one_of_the_byes_owed():
    pairing = pair_knockout(seeded(6, byes=(Bye(1, 6, ByeKind.FULL),)), Options())
    assert (pairing.byes, len(pairing.boards)) == ((1,), 2)


@pytest.mark.parametrize(("mu", "variance"), [(np.nan, 1), (0, -1), (0, np.inf), (1e300, 1)])
def test_an_impossible_prior_is_named(mu, variance):
    with pytest.raises(InputError, match="P2"):
        boards_of(with_priors([0, mu], [1, variance]))


def play_round(event, pairing, random):
    """Return the event with results, and who advances, some of whom then withdraw."""
    event, games, through = pairing.added_to(event), [], set(pairing.byes)
    for game in event.games:
        if game.status is GameStatus.OPEN:
            home, away = [(1, 0), (0, 1), (0, 0)][random.choice(3, p=[0.5, 0.45, 0.05])]
            status = (
                GameStatus.PLAYED if home + away and random.random() < 0.9 else GameStatus.FORFEIT
            )
            game = replace(game, home_points=home, away_points=away, status=status)
            through |= {id_ for id_ in (game.home, game.away) if game.points_of(id_)}
        games.append(game)
    gone = {id_ for id_ in sorted(through)[1:] if random.random() < 0.08}
    absences = (Bye(pairing.round + 1, id_, ByeKind.ABSENT) for id_ in gone)
    return replace(event, games=tuple(games), byes=(*event.byes, *absences)), through - gone


@pytest.mark.parametrize("size", range(2, 70))
def test_whole_knockouts_end_with_one_winner(size):
    random = np.random.default_rng(size)
    ratings = [rating if rating > 1300 else None for rating in random.integers(1100, 2400, size)]
    event, left = rated(ratings, chess=size % 2 == 0), set(range(1, size + 1))
    while len(left) > 1:
        pairing = pair_knockout(event, Options())
        seated = [id_ for board in pairing.boards for id_ in (board.home, board.away)]
        assert sorted([*seated, *pairing.byes]) == sorted(left)
        assert (len(pairing.boards) + len(pairing.byes)).bit_count() == 1
        assert pairing == pair_knockout(replace(event, entrants=event.entrants[::-1]), Options())
        event, left = play_round(event, pairing, random)
    with pytest.raises(NothingToPair, match=f"P{min(left)} has won" if left else "Nobody"):
        pair_knockout(event, Options())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("width", [0.05, 0.3, 1.5])
def test_a_field_that_is_mostly_byes_is_as_good_as_networkx_finds(width, seed):
    random = np.random.default_rng(seed)
    mean, variance = random.normal(0, width, 38), random.choice([0.05, 0.5], 38)
    utility = pair_knockout(with_priors(mean, variance), Options()).utility
    assert utility == pytest.approx(utility_by_networkx(mean, variance, 0, set(), {})[0], abs=1e-6)
