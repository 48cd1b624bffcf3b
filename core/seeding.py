"""Seeding: the order by strength, FIDE's pairing numbers, and the seeds' places in a bracket."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import inf, sqrt

from pairwatch.core.model import Entrant, RatingScale, Tournament, name_key
from pairwatch.core.ratings import as_elo

ELO_PER_UNIT = 200 * sqrt(2)
TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def stated_strength(entrant: Entrant, scale: RatingScale | None = None) -> float | None:
    """`mu`, else the rating in the same units. A rating of 0 is none; a `mu` of 0 counts."""
    if entrant.mu is not None:
        return entrant.mu
    return as_elo(entrant.rating, scale) / ELO_PER_UNIT if entrant.rating else None


def strength(entrant: Entrant, scale: RatingScale | None) -> float:
    """The stated strength, with the unrated below everyone."""
    stated = stated_strength(entrant, scale)
    return -inf if stated is None else stated


def strength_order(event: Tournament, means: Iterable[float] | None = None) -> list[int]:
    """The ids in a knockout's order: by stated seed, then from the strongest down, then by id.

    Prior `means` replace the stated strengths.
    """
    if means is None:
        means = (strength(entrant, event.priors.scale) for entrant in event.entrants)
    keys = zip(event.entrants, means, strict=True)
    return [id_ for *_, id_ in sorted((who.seed or inf, -mean, who.id) for who, mean in keys)]


def seed_names(event: Tournament, order: Sequence[int]) -> dict[int, str]:
    """What a reason calls each of a knockout's first field, given in order: "seed 3/4"."""
    field = [event.by_id[id_] for id_ in order]
    if not any(entrant.seed for entrant in field):
        return {id_: f"seed {place}" for place, id_ in enumerate(order, 1)}
    return {
        who.id: f"seed {seed_text(who)}" if who.seed else f"unseeded {who.name}" for who in field
    }


def seed_text(entrant: Entrant) -> str:
    """A stated seed as a draw sheet prints it: 1, 3/4 or 5-8."""
    first, last = entrant.seed, entrant.seed_to
    if first and last:
        return f"{first}{'/' if last == first + 1 else '-'}{last}"
    return str(first or "")


def bracket_order(size: int) -> list[int]:
    """The seeds of the standard bracket from top to bottom, counted from 0. Neighbours meet."""
    order = [0]
    while len(order) < size:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return order


def seeding(event: Tournament) -> list[int]:
    """The ids by pairing number: stated seeds, a host's start numbers, or else as in C.04.2."""
    entrants = sorted(event.entrants, key=lambda entrant: entrant.id)
    declared, rating_first = event.origin.declared, partial(_rating_first, event.priors.scale)
    strengths = list(map(rating_first, entrants))
    unseeded = declared is None or declared.from_settings or not event.origin.numbered
    if unseeded and strengths != sorted(strengths, reverse=True):
        entrants.sort(key=lambda entrant: (_title_rank(entrant), name_key(entrant.name)))
        entrants.sort(key=rating_first, reverse=True)
    entrants.sort(key=lambda entrant: entrant.seed or inf)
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


def _rating_first(scale: RatingScale | None, entrant: Entrant) -> tuple[float, bool, float]:
    rating = as_elo(entrant.rating, scale) if entrant.rating else -inf
    return rating, entrant.mu is not None, strength(entrant, scale)


def _title_rank(entrant: Entrant) -> int:
    title = entrant.title.upper()
    return TITLES.index(title) if title in TITLES else len(TITLES)
