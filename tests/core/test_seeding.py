from pairwatch.core.analysis.comparison.rankings import computed
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.field import next_field
from pairwatch.core.seeding import bracket_order, strength_order

# The weakest by mu has the highest rating, which a mu of 0 must not fall back on.
MUS = (2.0, 1.5, 1.0, 0.8, 0.5, 0.0)
SIX = tuple(Entrant(id_, f"P{id_}", 1500 + id_, mu=mu) for id_, mu in enumerate(MUS, 1))


def test_the_unrated_come_last_and_equals_keep_their_order():
    entrants = Entrant(1, "A"), Entrant(2, "B", mu=-1), Entrant(3, "C", mu=0), Entrant(4, "D", 0)
    assert strength_order(Tournament(entrants=entrants)) == [3, 2, 1, 4]


def test_a_mu_of_zero_counts_in_the_ranking_by_rating():
    ranks = computed("Rating", Tournament(entrants=SIX), Options()).ranks
    assert sorted(ranks, key=ranks.get) == [1, 2, 3, 4, 5, 6]


def test_a_mu_of_zero_counts_in_finding_the_seeds_with_byes():
    games = Game(1, 3, 6, 1, 0), Game(1, 4, 5, 1, 0)
    blank = Bye(1, 1, ByeKind.ABSENT), Bye(1, 2, ByeKind.ABSENT)
    field = next_field(Tournament(entrants=SIX, games=games, byes=blank), Options())
    assert field.entrants == (1, 2, 3, 4)


def test_the_standard_bracket_of_eight():
    assert [seed + 1 for seed in bracket_order(8)] == [1, 8, 4, 5, 2, 7, 3, 6]
