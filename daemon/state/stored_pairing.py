"""A pairing as the journal stores it: by who people are, so that it outlives a renumbering."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from pairwatch.core.identity import in_any_order, likeness
from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.pairing.review import seated
from pairwatch.core.results import Board, Pairing
from pairwatch.job.files import digest_of

_RESPELT = 0.8  # how alike a corrected name is to the one it replaces


@dataclass(frozen=True)
class Issued:
    """A stored pairing in today's start numbers."""

    pairing: Pairing  # without the boards of anyone who is no longer in the files
    strangers: tuple[str, ...] = ()  # their names
    renumbered: bool = False


def stored(pairing: Pairing, event: Tournament) -> bytes:
    people = (event.by_id[one] for one in sorted({*seated(pairing), *filter(None, pairing.tree)}))
    body = {
        **asdict(replace(pairing, sitting_out=(), bye_reasons={})),
        "bye_reasons": list(pairing.bye_reasons.items()),
        "entrants": [[one.id, one.name, one.fide_id, one.rating] for one in people],
    }
    return json.dumps(body).encode()


def restored(data: bytes, event: Tournament) -> Issued:
    body: dict[str, Any] = json.loads(data)
    people = [
        Entrant(number, name, rating, fide_id=fide_id)
        for number, name, fide_id, rating in body["entrants"]
    ]
    now = identified(people, event)
    pairing = Pairing(
        round=body["round"],
        system=body["system"],
        boards=tuple(
            Board(now[board["home"]], now[board["away"]], board["reason"])
            for board in body["boards"]
            if board["home"] in now and board["away"] in now
        ),
        byes=tuple(now[one] for one in body["byes"] if one in now),
        bye_reasons={now[one]: reason for one, reason in body["bye_reasons"] if one in now},
        sitting_out=event.sitting_out(body["round"]),
        utility=body["utility"],
        seed=body["seed"],
        tree=tuple(now.get(one) for one in body["tree"]),
        why_system=body["why_system"],
        notes=tuple(body["notes"]),
    )
    strangers = tuple(one.name for one in people if one.id not in now)
    return Issued(pairing, strangers, any(old != new for old, new in now.items()))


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
        sorted(in_any_order(event.by_id[one].name) for one in (game.home, game.away))
        for game in event.games
        if game.round == 1
    ]
    return _digest(pairs) if pairs else ""


def _digest(items: Iterable[Iterable[object]]) -> str:
    # Whole numbers are made floats, so that readers which spell them differently agree.
    plain = ([float(one) if isinstance(one, int) else one for one in item] for item in items)
    return digest_of("\n".join(sorted(map(json.dumps, plain))).encode())


def identified(people: Sequence[Entrant], event: Tournament) -> dict[int, int]:
    """Map old start numbers to new: by federation id, by name, then as a corrected spelling."""
    now: dict[int, int] = {}
    for key in (
        lambda one: one.fide_id.strip("0") and one.fide_id,
        lambda one: in_any_order(one.name),
        lambda one: (in_any_order(one.name), one.rating),
        lambda one: (in_any_order(one.name), one.id),
    ):
        taken = set(now.values())
        old, new = defaultdict(list), defaultdict(list)
        for person in people:
            if person.id not in now:
                old[key(person)].append(person.id)
        for entrant in event.entrants:
            if entrant.id not in taken:
                new[key(entrant)].append(entrant.id)
        now |= {
            ids[0]: new[value][0]
            for value, ids in old.items()
            if value and len(ids) == len(new[value]) == 1
        }
    taken = set(now.values())
    for person in people:
        heir = event.by_id.get(person.id)
        if heir and person.id not in now and heir.id not in taken and _is_respelt(person, heir):
            now[person.id] = heir.id
    return now


def _is_respelt(old: Entrant, new: Entrant) -> bool:
    return old.rating == new.rating and likeness(old.name, new.name) >= _RESPELT
