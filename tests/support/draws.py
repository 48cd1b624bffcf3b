"""Knockouts played through the pairing systems, and chances worked out by brute force."""

from dataclasses import replace
from itertools import combinations

import numpy as np
from scipy.special import ndtr

from pairwatch.core.model import GameStatus
from pairwatch.core.options import Options
from pairwatch.core.pairing.next_round import pair

EXAMPLE_2 = [0.09, 0.03, -0.03, -0.09], [0.01, 1.0, 1.0, 0.01]


def paired(event, system, **options):
    return pair(event, Options(system=system, **options))


def boards(pairing):
    return {frozenset((board.home, board.away)) for board in pairing.boards}


def ties(*pairs):
    return set(map(frozenset, pairs))


def played(event, pairing, winner=min):
    """The event after this round. `winner` picks one of a board's two ids."""

    def decided(game):
        home_wins = winner(game.home, game.away) == game.home
        points = {"home_points": float(home_wins), "away_points": float(not home_wins)}
        return replace(game, status=GameStatus.PLAYED, **points)

    event = pairing.added_to(event)
    games = (decided(game) if game.status is GameStatus.OPEN else game for game in event.games)
    return replace(event, games=tuple(games))


def random_prior(size, seed):
    """Means in falling order, and variances from 0.01 to 1."""
    rng = np.random.default_rng(seed)
    mean, variance = rng.normal(0, 0.5, size), 10 ** rng.uniform(-2, 0, size)
    return -np.sort(-mean), variance[np.argsort(-mean)]


def matchings(entrants):
    if not entrants:
        yield []
    for rival in entrants[1:]:
        for rest in matchings([other for other in entrants[1:] if other != rival]):
            yield [(entrants[0], rival), *rest]


def title_chances(strengths, tree):
    """Each entrant's chance of winning a printed bracket, in every draw. None is a bye."""
    if len(tree) == 1:
        return {} if tree[0] is None else {tree[0]: np.ones(len(strengths))}
    top, bottom = (
        title_chances(strengths, half) for half in (tree[: len(tree) // 2], tree[len(tree) // 2 :])
    )
    return {
        one: reach
        * sum(ndtr(strengths[:, one] - strengths[:, other]) * met for other, met in rivals.items())
        if rivals
        else reach
        for side, rivals in ((top, bottom), (bottom, top))
        for one, reach in side.items()
    }


def best_wins(strengths, tree, weights=None):
    best = strengths.argmax(axis=1)
    wins = sum(chance * (best == one) for one, chance in title_chances(strengths, tree).items())
    return np.average(wins, weights=weights)


def all_trees(entrants):
    if len(entrants) == 1:
        yield list(entrants)
        return
    for others in combinations(entrants[1:], len(entrants) // 2 - 1):
        for top in all_trees([entrants[0], *others]):
            for bottom in all_trees([one for one in entrants[1:] if one not in others]):
                yield top + bottom
