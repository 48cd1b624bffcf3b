"""Small knockout events."""

from pairwatch.core.model import Entrant, Game, Tournament


def rated(ratings, *games, **fields):
    entrants = tuple(Entrant(id_, f"P{id_}", rating) for id_, rating in enumerate(ratings, 1))
    return Tournament(entrants=entrants, games=games, **fields)


def seeded(size, *games, **fields):
    """Entrants P1, P2 and so on, in falling order of rating."""
    return rated([2400 - 20 * seed for seed in range(size)], *games, **fields)


def with_priors(means, variances, **fields):
    entrants = tuple(
        Entrant(id_, f"P{id_}", mu=float(mu), variance=float(variance))
        for id_, (mu, variance) in enumerate(zip(means, variances, strict=True), 1)
    )
    return Tournament(entrants=entrants, **fields)


def win(number, winner, loser):
    return Game(number, winner, loser, 1, 0)
