"""A pairing as the journal stores it: by who people are, so that it outlives a renumbering."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any

from pairwatch.core.identity import (
    ANY_ORDER,
    CORRECTED,
    RECODED,
    Match,
    in_any_order,
    match_entrants,
)
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.results import Board, Pairing
from pairwatch.job.files import digest_of

SAME_ENTRANT = (*ANY_ORDER, RECODED, CORRECTED)  # how an entrant is recognised in a later file


@dataclass(frozen=True)
class RestoredPairing:
    """A stored pairing in today's start numbers."""

    pairing: Pairing  # without the boards of anyone who is no longer in the files
    gone: tuple[Entrant, ...] = ()  # those people, as they were stored
    renumbered: bool = False
    inexact: tuple[Match, ...] = ()  # those whose names have changed

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.gone)


def stored(pairing: Pairing, event: Tournament) -> bytes:
    people = (
        event.by_id[entrant]
        for entrant in sorted({*paired_entrants(pairing), *filter(None, pairing.tree)})
    )
    body = {
        **asdict(replace(pairing, sitting_out=(), bye_reasons={})),
        "bye_reasons": list(pairing.bye_reasons.items()),
        "entrants": [[person.id, person.name, person.fide_id, person.rating] for person in people],
    }
    return json.dumps(body).encode()


def restored(data: bytes, event: Tournament) -> RestoredPairing:
    body: dict[str, Any] = json.loads(data)
    people = [
        Entrant(number, name, rating, fide_id=fide_id)
        for number, name, fide_id, rating in body["entrants"]
    ]
    matching = match_entrants(people, event.entrants, SAME_ENTRANT)
    now = matching.ids
    pairing = Pairing(
        round=body["round"],
        system=body["system"],
        boards=tuple(
            Board(now[board["home"]], now[board["away"]], board["reason"], board.get("games", 1))
            for board in body["boards"]
            if board["home"] in now and board["away"] in now
        ),
        byes=tuple(now[entrant] for entrant in body["byes"] if entrant in now),
        bye_reasons={
            now[entrant]: reason for entrant, reason in body["bye_reasons"] if entrant in now
        },
        sitting_out=event.sitting_out(body["round"]),
        utility=body["utility"],
        seed=body["seed"],
        tree=tuple(now.get(entrant) for entrant in body["tree"]),
        why_system=body["why_system"],
        notes=tuple(body["notes"]),
    )
    gone = tuple(person for person in people if person.id not in now)
    renumbered = any(old != new for old, new in now.items())
    return RestoredPairing(pairing, gone, renumbered, matching.inexact)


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
