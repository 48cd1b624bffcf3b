"""Keep a round locked when the arbiter goes on to watch the folder above or below."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pairwatch.core.errors import PairwatchError
from pairwatch.core.model import name_key
from pairwatch.daemon.inputs.keys import section_of
from pairwatch.daemon.state.journal import Journal, journals
from pairwatch.daemon.state.records import Cause, Lock, Provenance
from pairwatch.job.prepare import Job
from pairwatch.job.watched_folder import roots_above


def take_over_lock(journal: Journal, job: Job, made_from: Provenance) -> Path | None:
    """Copy a lock that another watched folder has since put on the next round. Say which folder."""
    state, number = journal.state(), job.event.last_round + 1
    newer = [found for found in _locks(journal.root, job) if found[0].time > state.outputs.time]
    if not newer:
        return None
    lock, copy, root = max(newer, key=lambda found: found[0].time)
    if (own := state.locked(number)) and own.pairing == lock.pairing:
        return None
    journal.keep(copy)
    # Only that folder has the files from which a redo or repair could be replayed.
    cause = Cause.PUBLISH if lock.is_replacement else lock.cause
    journal.append(replace(lock, made_from=made_from, cause=cause))
    return root


def _locks(own_root: Path, job: Job) -> Iterator[tuple[Lock, bytes, Path]]:
    number, paths = job.event.last_round + 1, {own_root / source.name for source in job.sources}
    for root in roots_above(paths) - {own_root}:
        for other in journals(root):
            with suppress(PairwatchError):  # its own daemon says what is wrong
                state = other.state()
                has_read = not paths.isdisjoint(root / name for name in state.inputs)
                is_same = has_read and section_of(state.key) == name_key(job.section)
                if is_same and state.reached < number and (lock := state.locked(number)):
                    yield lock, other.copy(lock.pairing), root
