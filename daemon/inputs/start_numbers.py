"""Notice that a list of players and a file of games by start number are numbered differently.

Swiss-Manager exports the two one after the other, and renumbers when a rating is corrected.
"""

from collections.abc import Sequence

from pairwatch.adapters.contract import Reading
from pairwatch.adapters.hosts import host_of
from pairwatch.core.errors import InputError
from pairwatch.core.identity import match_entrants
from pairwatch.core.model import Tournament
from pairwatch.daemon.inputs.same_event import has_only_numbers
from pairwatch.daemon.state.journal import Journal
from pairwatch.daemon.state.replay import recorded_job
from pairwatch.daemon.state.stored_pairing import SAME_ENTRANT
from pairwatch.job.prepare import Job


def refuse_mixed_numbers(journal: Journal, job: Job, readings: Sequence[Reading]) -> None:
    """`readings` are given oldest first. A file that was saved since the change is up to date."""
    read = journal.state().inputs
    is_new = [read.get(reading.source.name) != reading.source.digest for reading in readings]
    older = readings[: is_new.index(True)] if any(is_new) else ()
    if not (older and any(map(has_only_numbers, readings)) and (last := recorded_job(journal))):
        return
    then, now = last.full_event, job.full_event
    ids = match_entrants(then.entrants, now.entrants, SAME_ENTRANT).ids
    moved = {old for old, new in ids.items() if old != new}
    for reading in filter(has_only_numbers, older):
        if moved & reading.event.by_id.keys():
            raise InputError(
                "The start numbers have changed since this file was exported.",
                "Export the pairings of every round again, and remove any older pairing files.",
                reading.source.name,
            )
    has_new_list = any(reading.lists_entrants for reading in readings[len(older) :])
    if has_new_list or not host_of(readings).is_a_program or not _has_other_pairs(now, then):
        return
    for reading in older:
        if reading.lists_entrants:
            raise InputError(
                "The games already played now have other start numbers, and this list is older.",
                "Export the players again.",
                reading.source.name,
            )


def has_new_numbers(journal: Journal, reading: Reading) -> bool:
    """Say whether a file of start numbers gives the games already played other ones."""
    last = recorded_job(journal) if has_only_numbers(reading) else None
    return bool(last and _has_other_pairs(reading.event, last.full_event))


def _has_other_pairs(now: Tournament, then: Tournament) -> bool:
    """Say whether two who had a result no longer meet in that round."""
    pairs = {(game.round, game.entrants) for game in now.games}
    rounds = {number for number, _ in pairs}
    played = (game for game in then.games if game.round in rounds and not game.is_open)
    return any((game.round, game.entrants) not in pairs for game in played)
