"""Seeding: the order by strength, FIDE's pairing numbers, and the seeds' places in a bracket."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf, sqrt

from pairwatch.core.model import Entrant, Tournament, name_key

ELO_PER_UNIT = 200 * sqrt(2)
_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def stated_strength(entrant: Entrant) -> float | None:
    """`mu`, else the rating in the same units. A rating of 0 is none; a `mu` of 0 counts."""
    if entrant.mu is not None:
        return entrant.mu
    return entrant.rating / ELO_PER_UNIT if entrant.rating else None


def strength(entrant: Entrant) -> float:
    """The stated strength, with the unrated below everyone."""
    stated = stated_strength(entrant)
    return -inf if stated is None else stated


def strength_order(event: Tournament, means: Iterable[float] | None = None) -> list[int]:
    """The ids from the strongest down, and equals by id. Prior `means` replace the stated ones."""
    strengths = map(strength, event.entrants) if means is None else means
    of_id = dict(zip(event.by_id, strengths, strict=True))
    return sorted(of_id, key=lambda id_: (-of_id[id_], id_))


def bracket_order(size: int) -> list[int]:
    """The seeds of the standard bracket from top to bottom, counted from 0. Neighbours meet."""
    order = [0]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def seeding(event: Tournament) -> list[int]:
    """The ids by pairing number: stated seeds, a host's start numbers, or else as in C.04.2."""
    entrants = sorted(event.entrants, key=lambda entrant: (entrant.seed or inf, entrant.id))
    if entrants and entrants[0].seed:
        return [entrant.id for entrant in entrants]
    declared = event.origin.declared
    strengths = [_rating_first(entrant) for entrant in entrants]
    unseeded = declared is None or declared.from_settings or not event.origin.numbered
    if unseeded and strengths != sorted(strengths, reverse=True):
        entrants.sort(key=lambda entrant: (_title_rank(entrant), name_key(entrant.name)))
        entrants.sort(key=_rating_first, reverse=True)
    return [entrant.id for entrant in entrants]


def with_stated_seeds(event: Tournament) -> Tournament:
    """The event with each entrant's seed set, if the ids are not in the order of the seeds."""
    order = seeding(event)
    if order == sorted(order):
        return event
    seeds = {entrant: seed for seed, entrant in enumerate(order, 1)}
    return replace(
        event, entrants=tuple(replace(old, seed=seeds[old.id]) for old in event.entrants)
    )


def _rating_first(entrant: Entrant) -> tuple[float, bool, float]:
    return entrant.rating or 0, entrant.mu is not None, strength(entrant)


def _title_rank(entrant: Entrant) -> int:
    title = entrant.title.upper()
    return _TITLES.index(title) if title in _TITLES else len(_TITLES)
