"""A pairing as the journal stores it: by who people are, so that it outlives a renumbering."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from pairwatch.core.identity import (
    ANY_ORDER,
    CORRECTED,
    RECODED,
    Match,
    match_entrants,
)
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.core.results import Board, Pairing

SAME_ENTRANT = (*ANY_ORDER, RECODED, CORRECTED)  # how an entrant is recognised in a later file


@dataclass(frozen=True)
class RestoredPairing:
    """A stored pairing in today's start numbers."""

    pairing: Pairing  # without the boards of anyone who is no longer in the files
    gone: tuple[Entrant, ...] = ()  # those people, as they were stored
    renumbered: bool = False
    inexact: tuple[Match, ...] = ()  # those whose names have changed
    ratings: Mapping[int, float | None] = field(default_factory=dict)  # as they were then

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
    ratings = {now[person.id]: person.rating for person in people if person.id in now}
    renumbered = any(old != new for old, new in now.items())
    return RestoredPairing(pairing, gone, renumbered, matching.inexact, ratings)
