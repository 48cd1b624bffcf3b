"""What a decision asks the runner to store."""

from dataclasses import dataclass, replace

from pairwatch.core.model import Pin
from pairwatch.core.results import Pairing
from pairwatch.daemon.state.records import Cause, Lock, Record
from pairwatch.daemon.state.snapshot import Snapshot
from pairwatch.daemon.state.stored_pairing import stored
from pairwatch.job.files import digest_of


@dataclass(frozen=True)
class Append:
    """Add a record to the journal, after keeping any new pairing that it refers to."""

    record: Record
    copy: bytes | None = None

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot as it will be once the runner has done this."""
        copies = {**snapshot.copies, digest_of(self.copy): self.copy} if self.copy else None
        state = snapshot.state.after(self.record)
        return replace(snapshot, state=state, copies=copies or snapshot.copies)


def new_lock(
    snapshot: Snapshot,
    pairing: Pairing,
    cause: Cause,
    basis: str = "",
    pins: tuple[Pin, ...] | None = None,
) -> Append:
    number, copy = pairing.round, stored(pairing, snapshot.job.event)
    basis = basis or snapshot.basis(number)
    overrides = None if cause is Cause.HOST else snapshot.host_digest(number)
    lock = Lock(number, digest_of(copy), basis, snapshot.made_from, cause, None, pins, overrides)
    return Append(lock, copy)
