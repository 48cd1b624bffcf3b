"""Find misspelled names that count as new entrants, in an event that has no entry list."""

from collections import defaultdict

from pairwatch.adapters.common.entrant_cells import without_marks
from pairwatch.core.errors import Notice
from pairwatch.core.identity import in_any_order, numerals, probably_meant
from pairwatch.core.model import Entrant, Tournament

_MOST_SUSPECTS = 10  # each is compared with the whole field


def _is_abbreviation(first: str, second: str) -> bool:
    """Whether two names differ only as "Ray, B." and "Ray, Bob" do, or by a seed's mark."""
    own, other = (set(without_marks(name).replace(".", " ").split()) for name in (first, second))
    short, full = sorted((" ".join(sorted(own - other)), " ".join(sorted(other - own))), key=len)
    return own == other or (bool(own & other) and len(short) == 1 < len(full) and full[0] == short)


def likely_misspellings(event: Tournament) -> list[Notice]:
    """Notices of late entrants named like an earlier entrant who plays in none of their rounds."""
    rounds: dict[int, set[int]] = {entrant.id: set() for entrant in event.entrants}
    for game in event.games:
        rounds[game.home].add(game.round)
        rounds[game.away].add(game.round)
    for bye in event.byes:
        rounds[bye.entrant].add(bye.round)
    # "Rooks 1" is not a misspelling of "Rooks 2".
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in event.entrants:
        groups[numerals(without_marks(entrant.name))].append(entrant)
    late = [
        entrant
        for entrant in event.entrants
        if min(rounds[entrant.id], default=1) > 1 and entrant.name
    ]
    notices = []
    for entrant in sorted(late, key=lambda entrant: len(rounds[entrant.id]))[:_MOST_SUSPECTS]:
        own, group = rounds[entrant.id], groups[numerals(without_marks(entrant.name))]
        others = {
            in_any_order(other.name): other.name
            for other in group
            if own.isdisjoint(rounds[other.id]) and min(rounds[other.id], default=0) < min(own)
        }
        abbreviated = (key for key, name in others.items() if _is_abbreviation(entrant.name, name))
        if close := probably_meant(in_any_order(entrant.name), others) or next(abbreviated, None):
            message = f'"{entrant.name}" first appears in round {min(own)}, as a new entrant.'
            remedy = (
                f'Did you mean "{others[close]}"? If they are two people, add a line for round 1 '
                f'with "{entrant.name}" against "absent".'
            )
            notices.append(Notice(message, remedy))
    return notices
