from dataclasses import replace
from random import Random

import pytest

from pairwatch.adapters.common.totals import PrintedPoints, rescorings
from pairwatch.core.model import Bye, ByeKind, Entrant, Game, Scoring, Tournament

SCORINGS = [
    Scoring(),
    Scoring(3, 1),
    Scoring(2, 1),
    Scoring(3, 2, 1),
    Scoring(3, 1.5),
    Scoring(byes={ByeKind.PAIRING: 0.5}),
    Scoring(3, 1, byes={ByeKind.PAIRING: 0}),
]


def played(seed, scoring):
    """Five rounds of 15, each with the pairing's bye. Two others miss each round, nobody twice."""
    random, ids = Random(seed), list(range(1, 16))
    away, games, byes = random.sample(ids, 10), [], []
    for number in range(1, 6):
        absent = [away.pop(), away.pop()]
        odd, *rest = random.sample([who for who in ids if who not in absent], 13)
        kinds = random.choices([ByeKind.HALF, ByeKind.FULL, ByeKind.ABSENT], k=2)
        byes += [Bye(number, odd), *map(Bye, [number] * 2, absent, kinds)]
        for home, other, points in zip(rest[::2], rest[1::2], [1, 0.5, 0] * 2, strict=True):
            games.append(Game(number, home, other, points, 1 - points))
    entrants = tuple(Entrant(who, f"P{who}") for who in ids)
    return Tournament("", entrants, tuple(games), tuple(byes), scoring=scoring)


@pytest.mark.parametrize("scoring", SCORINGS)
def test_the_scoring_and_the_omitted_byes_are_recovered_from_the_points(scoring):
    for seed in range(20):
        true = played(seed, scoring)
        printed = PrintedPoints(true.points)
        unscored = replace(true, scoring=Scoring())
        assert printed.first_fit(rescorings(unscored)).scoring == scoring
        shown = replace(true, byes=tuple(b for b in true.byes if b.kind is ByeKind.PAIRING))
        omitted = set(true.byes) - set(shown.byes)
        scorers = {bye.entrant for bye in omitted if bye.kind is not ByeKind.ABSENT}
        assert set(printed.misfits(shown)) == scorers
        for bye in omitted:
            assert printed.missing_byes(shown, bye.entrant, [bye.round], allocated=False) == [bye]


def test_a_wrong_total_fits_no_scoring_and_no_bye():
    event = played(1, Scoring())
    printed = PrintedPoints({**event.points, 3: event.points[3] + 1.5})
    assert printed.first_fit(rescorings(event)) is None
    assert printed.missing_byes(event, 3, [6], allocated=True) is None


def test_a_declared_scoring_is_not_replaced():
    true = played(1, Scoring(3, 1))
    declared = rescorings(replace(true, scoring=Scoring()), declared=True)
    assert PrintedPoints(true.points).first_fit(declared) is None


@pytest.mark.parametrize(
    ("allocated", "kinds"), [(True, ["pairing", "absent"]), (False, ["half", "half"])]
)
def test_a_point_is_the_pairings_bye_only_where_a_file_can_omit_that(allocated, kinds):
    event = Tournament(entrants=(Entrant(1, "A"),))
    assert [
        b.kind for b in PrintedPoints({1: 1}).missing_byes(event, 1, [1, 2], allocated)
    ] == kinds


@pytest.mark.parametrize(("points", "fits"), [(0, True), (1, False), (2, True), (6, True)])
def test_amounts_with_one_label_count_together(points, fits):
    amounts = [(1, "byes", 1), (1, "byes", 1), (1, "bonus", 4)]
    printed = PrintedPoints({1: points}, lambda event: amounts)
    assert printed.misfits(Tournament(entrants=(Entrant(1, "A"),))) == ([] if fits else [1])
