"""Find the entrants whom a typing slip has made, in an event that has no entry list."""

import re
from collections import defaultdict
from difflib import get_close_matches

from pairwatch.core.errors import Notice
from pairwatch.core.identity import in_any_order
from pairwatch.core.model import Entrant, Tournament

_MOST_SUSPECTS = 10  # each is compared with the whole field


def likely_misspellings(event: Tournament) -> list[Notice]:
    """Without an entry list a slip makes a new entrant: one whose double is never in its rounds."""
    rounds: dict[int, set[int]] = {entrant.id: set() for entrant in event.entrants}
    for game in event.games:
        rounds[game.home].add(game.round)
        rounds[game.away].add(game.round)
    for bye in event.byes:
        rounds[bye.entrant].add(bye.round)
    # Digits are meant: "Rooks 1" is not a slip for "Rooks 2".
    groups: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in event.entrants:
        groups[re.sub(r"\D", "", entrant.name)].append(entrant)
    late = [each for each in event.entrants if min(rounds[each.id], default=1) > 1 and each.name]
    notices = []
    for entrant in sorted(late, key=lambda each: len(rounds[each.id]))[:_MOST_SUSPECTS]:
        own, group = rounds[entrant.id], groups[re.sub(r"\D", "", entrant.name)]
        others = {
            in_any_order(each.name): each.name
            for each in group
            if own.isdisjoint(rounds[each.id]) and min(rounds[each.id], default=0) < min(own)
        }
        for close in get_close_matches(in_any_order(entrant.name), others, n=1, cutoff=0.85):
            message = f'"{entrant.name}" first appears in round {min(own)}, as a new entrant.'
            remedy = (
                f'Did you mean "{others[close]}"? If they are two people, add a line for round 1 '
                f'with "{entrant.name}" against "absent".'
            )
            notices.append(Notice(message, remedy))
    return notices
