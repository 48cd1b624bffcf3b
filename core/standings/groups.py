"""One order across the groups: by place, and within a place by the record per game."""

from collections import Counter
from collections.abc import Container, Mapping

from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.seeding import seeding
from pairwatch.core.standings.league_tiebreaks import league_column

Record = tuple[float, ...]


def across_groups(
    event: Tournament, within: Mapping[int, int], gone: Container[int] = ()
) -> dict[int, int]:
    """The ranks, best first, from the ranks `within` the groups. Those `gone` hold no place.

    Equals of one group take its places by seeding, so that no group has more than its share.
    """
    seeds = {id_: seed for seed, id_ in enumerate(seeding(event))}
    records, taken, keys = _records(event), Counter[str](), {}
    for id_ in sorted(within, key=lambda id_: (within[id_], seeds[id_])):
        group = event.by_id[id_].group
        keys[id_] = (taken[group], *(-value for value in records[id_]))
        taken[group] += id_ not in gone
    first: dict[Record, int] = {}
    order = sorted(keys, key=lambda id_: (keys[id_], seeds[id_]))
    return {id_: first.setdefault(keys[id_], place) for place, id_ in enumerate(order, 1)}


def record_words(event: Tournament) -> str:
    return ", ".join(("points", *_codes(event))) + ", each per game"


def _codes(event: Tournament) -> tuple[str, ...]:
    return ("GD", "GF") if event.matches and not is_chess(event) else ("W",)


def _records(event: Tournament) -> dict[int, Record]:
    """Each entrant's score and tie-breaks per game, since the groups may differ in size."""
    scored = (game for game in event.games if not game.is_open and game.awarded != (0, 0))
    games = Counter(id_ for game in scored for id_ in (game.home, game.away))
    games.update(bye.entrant for bye in event.byes if event.bye_points(bye))
    columns = [event.scores, *(league_column(event, code, {}) for code in _codes(event))]
    return {
        id_: tuple(round(column[id_] / (games[id_] or 1), 9) for column in columns)
        for id_ in event.by_id
    }
