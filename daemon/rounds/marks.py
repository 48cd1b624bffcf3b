"""The boards to mark on the wall while a round stands with something wrong in it."""

from collections.abc import Iterable
from dataclasses import replace

from pairwatch.adapters.contract import Reading
from pairwatch.core.errors import PairwatchError
from pairwatch.core.identity import ANY_ORDER, match_entrants
from pairwatch.core.model import Tournament, name_key
from pairwatch.core.pairing.review import paired_entrants
from pairwatch.daemon.outputs.status import CurrentRound, RoundStage
from pairwatch.daemon.state.records import Lock
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.daemon.state.stored_pairing import restored


def with_faults(snapshot: Snapshot, lock: Lock, faults: list[str]) -> CurrentRound:
    """A locked round with all its boards, in which those whom a fault is about are marked."""
    event = snapshot.job.event
    first = max(event.by_id, default=0) + 1
    gone = tuple(
        replace(person, id=number)
        for number, person in enumerate(snapshot.restored(lock).gone, first)
    )
    event = replace(event, entrants=(*event.entrants, *gone))
    pairing = restored(snapshot.copy(lock), event).pairing
    subjects = {
        entrant: (f"{event.by_id[entrant].name} is ", f"{event.by_id[entrant].name} and ")
        for entrant in paired_entrants(pairing)
    }
    marked = (id_ for id_, ways in subjects.items() if any(f.startswith(ways) for f in faults))
    return CurrentRound(pairing, RoundStage.LOCKED, None, False, frozenset(marked), gone)


def with_misspellings(
    shown: CurrentRound,
    event: Tournament,
    readings: Iterable[Reading],
    problems: Iterable[PairwatchError],
) -> CurrentRound:
    """Mark the boards for which a sheet of the round has a name that is not in the event."""
    marked, number = set(shown.marked), shown.pairing.round
    # A misspelling in one game of a tie gives the opponent two opponents, so the sheet is not read.
    twice = f" is already in round {number},"
    messages = (notice.message for problem in problems for notice in problem.notices)
    names = {name_key(message.partition(twice)[0]) for message in messages if twice in message}
    marked.update(entrant.id for entrant in event.entrants if name_key(entrant.name) in names)
    for sheet in (reading.event for reading in readings):
        rows = [(game.home, game.away) for game in sheet.games_in(number)]
        byes = [bye.entrant for bye in sheet.byes if bye.round == number]
        known = match_entrants(sheet.entrants, event.entrants, ANY_ORDER).ids if rows else {}
        for row in rows:
            if not known.keys() >= set(row):
                marked.update(known[entrant] for entrant in row if entrant in known)
        if rows and not known.keys() >= set(byes):
            marked.update(set(shown.pairing.byes) - {known.get(entrant) for entrant in byes})
    return replace(shown, marked=frozenset(marked))
