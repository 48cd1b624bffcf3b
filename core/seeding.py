"""The order of the seeds in a Swiss, which FIDE calls the pairing numbers."""

from pairwatch.core.model import Entrant, Tournament, name_key

_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")


def seeding(event: Tournament) -> list[int]:
    """A host's start numbers are its pairing numbers. A plain list is ranked as in C.04.2."""
    entrants = sorted(event.entrants, key=lambda entrant: entrant.id)
    strengths = [_strength(entrant) for entrant in entrants]
    unseeded = event.origin.declared is None or not event.origin.numbered
    if unseeded and strengths != sorted(strengths, reverse=True):
        entrants.sort(key=lambda entrant: (_title_rank(entrant), name_key(entrant.name)))
        entrants.sort(key=_strength, reverse=True)
    return [entrant.id for entrant in entrants]


def _strength(entrant: Entrant) -> tuple[float, bool, float]:
    return entrant.rating or 0, entrant.mu is not None, entrant.mu or 0


def _title_rank(entrant: Entrant) -> int:
    title = entrant.title.upper()
    return _TITLES.index(title) if title in _TITLES else len(_TITLES)
