"""Digests by which an event's results, or its round 1, are known again in later files."""

import json
from collections.abc import Iterable

from pairwatch.core.identity import (
    in_any_order,
)
from pairwatch.core.model import Tournament
from pairwatch.job.files import digest_of


def results_digest(event: Tournament) -> str:
    """A digest of an event's results that no renumbering changes."""
    name = {entrant.id: in_any_order(entrant.name) for entrant in event.entrants}
    return _digest(
        (
            game.round,
            name[game.home],
            name[game.away],
            game.status,
            game.home_points,
            game.away_points,
        )
        for game in event.games
    )


def opening_digest(event: Tournament) -> str:
    """A digest of who met in round 1, by which an event is known when its name is corrected."""
    pairs = [
        sorted(in_any_order(event.by_id[entrant].name) for entrant in (game.home, game.away))
        for game in event.games
        if game.round == 1
    ]
    return _digest(pairs) if pairs else ""


def _digest(items: Iterable[Iterable[object]]) -> str:
    # Whole numbers are made floats, so that readers which spell them differently agree.
    plain = ([float(part) if isinstance(part, int) else part for part in item] for item in items)
    return digest_of("\n".join(sorted(map(json.dumps, plain))).encode())
