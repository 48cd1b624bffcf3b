"""What an event needs to go on, in one file that is kept twice, in case the journal is damaged.

The first line is the SHA-256 of the second, which is a JSON object.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.records import Identity, Recovery, from_json, to_body
from pairwatch.job.files import digest_of

CHECKPOINT = ".checkpoint"

_VERSION = 1


@dataclass(frozen=True)
class Checkpoint:
    recovery: Recovery  # the record that brings a journal back to this point
    copies: Mapping[str, bytes]  # the stored pairings that it refers to, by digest

    def is_missing_from(self, state: EventState) -> bool:
        """Say whether a journal has lost or altered a record. After a crash it is only ahead."""
        if state.count == self.recovery.count:
            return recovery_of(state) != self.recovery
        return state.count < self.recovery.count

    def to_bytes(self) -> bytes:
        copies = {digest: copy.decode() for digest, copy in self.copies.items()}
        body = {"version": _VERSION, "recovery": to_body(self.recovery), "copies": copies}
        line = json.dumps(body).encode()
        return b"%s\n%s" % (digest_of(line).encode(), line)


def read_checkpoint(data: bytes) -> Checkpoint | None:
    """The checkpoint in a file, unless it is damaged or of another version."""
    digest, _, line = data.partition(b"\n")
    if digest != digest_of(line).encode() or (body := json.loads(line))["version"] != _VERSION:
        return None
    recovery = from_json(body["recovery"])
    assert isinstance(recovery, Recovery)
    return Checkpoint(recovery, {digest: text.encode() for digest, text in body["copies"].items()})


def recovery_of(state: EventState) -> Recovery:
    """One record for the event's identity, its outputs and the rounds that are not yet over."""
    rounds = (
        record
        for by_round in (state.drafts, state.locks)
        for number in sorted(by_round)
        if number >= state.reached
        for record in by_round[number]
    )
    records = (Identity(state.key, state.title), *rounds, state.outputs)
    return Recovery(state.count, state.reached, records, state.results, state.lost)
