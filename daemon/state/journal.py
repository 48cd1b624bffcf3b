"""Each event's append-only record, and the copies of files that it refers to.

`.pairwatch/events/<event>/journal.jsonl` has one JSON object to a line.
`.pairwatch/copies/` holds each accepted input and each stored pairing under its SHA-256.
What a damaged journal lacks is taken from a checkpoint, or else from the outputs.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pairwatch.core.advice import joined, or_pair_again
from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.daemon.state.checkpoint import CHECKPOINT, Checkpoint, read_checkpoint, recovery_of
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.from_outputs import recover_from_outputs
from pairwatch.daemon.state.records import (
    VERSION,
    Identity,
    PairedRound,
    Record,
    from_json,
    to_json,
)
from pairwatch.job.files import (
    OUTPUT_FOLDER,
    STATE_FOLDER,
    accessing,
    digest_of,
    load_source,
    size_and_time,
    write_atomically,
)
from pairwatch.job.watched_folder import events_with_outputs


class DataLost(InputError):
    """Something that was stored is gone, and the arbiter must act before pairing goes on."""


def lost_lock(what: str) -> DataLost:
    return DataLost(
        f"The journal is damaged, and {what} cannot be recovered. Nothing is paired.",
        joined(
            "If the round was announced, enter its boards in your program or a sheet, and save "
            "that beside your other files.",
            or_pair_again("Otherwise"),
        ),
    )


class Journal:
    def __init__(self, root: Path, event: str) -> None:
        self.root, self.event = root, event
        self.path = root / STATE_FOLDER / "events" / event / "journal.jsonl"
        self._copies = root / STATE_FOLDER / "copies"
        self._outputs = root / OUTPUT_FOLDER / event
        self._checkpoint_paths = (self.path.with_name(CHECKPOINT), self._outputs / CHECKPOINT)
        self._checkpoint: Checkpoint | None = None  # the latest, which outlives its files
        self._unsaved: Checkpoint | None = None  # recovered, and not yet in the journal
        self._state = EventState()
        self._stamp: object = ()

    def stamp(self) -> tuple[int, int] | None:
        """A value that changes with every record, and with any damage."""
        return size_and_time(self.path)

    def state(self) -> EventState:
        """What the records add up to, with any that another process has made or that were lost."""
        if (stamp := self.stamp()) != self._stamp:
            self._load()
            self._stamp = stamp
        return self._state

    def state_at(self, count: int) -> EventState:
        """What the first records add up to."""
        state = EventState()
        for record in self.records():
            if state.count < count:
                with suppress(KeyError, ValueError):
                    state = state.after(record)
        if state.count != count:
            raise InputError("The journal no longer holds what there was before that step.")
        return state

    def key(self) -> str:
        """The event's identity, which can be told even if later records cannot be read."""
        with suppress(PairwatchError):
            return self.state().key
        key = ""
        with suppress(PairwatchError):
            for record in self.records():
                key = record.key if isinstance(record, Identity) else key
        return key

    def records(self) -> Iterator[Record]:
        """The records that can be read."""
        return filter(None, self._lines())

    def mend(self) -> bool:
        """Store whatever had to be recovered, and say whether there was any."""
        self.state()
        if not (found := self._unsaved):
            return False
        for copy in found.copies.values():
            self.keep(copy)
        self._write(found.recovery)
        self._unsaved = None
        return True

    def append(self, record: Record) -> None:
        self.mend()
        self._state = self._state.after(self._write(record))

    def keep(self, data: bytes, digest: str = "") -> str:
        """Keep a copy, or mend it, and return the digest by which `copy` finds it."""
        digest = digest or digest_of(data)
        if _contents(self._copies / digest) != data:
            write_atomically(self._copies / digest, data, self.root)
        return digest

    def copy(self, digest: str) -> bytes:
        for checkpoint in filter(None, (self._unsaved, self._checkpoint)):
            if digest in checkpoint.copies:
                return checkpoint.copies[digest]
        path = self._copies / digest
        data = load_source(path, str(path)).data
        if digest_of(data) != digest:
            raise InputError("This copy is damaged.", "Restore it from a backup.", str(path))
        return data

    def save_checkpoint(self) -> None:
        """Keep what is needed to go on without the journal, both beside it and under `out/`."""
        recovery, copies = recovery_of(self.state()), {}
        for record in recovery.records:
            if isinstance(record, PairedRound) and self._has_copy(record.pairing):
                copies[record.pairing] = self.copy(record.pairing)
        self._checkpoint = Checkpoint(recovery, copies)
        data = self._checkpoint.to_bytes()
        for path in self._checkpoint_paths:
            if _contents(path) != data:
                write_atomically(path, data, self.root)
        for digest, copy in copies.items():
            self.keep(copy, digest)

    def _has_copy(self, digest: str) -> bool:
        with suppress(PairwatchError, ValueError):
            return bool(self.copy(digest))
        return False

    def _load(self) -> None:
        saved = [data for data in map(_contents, self._checkpoint_paths) if data is not None]
        checkpoints = filter(None, (*map(read_checkpoint, saved), self._checkpoint))
        latest = max(checkpoints, key=lambda found: found.recovery.count, default=None)
        self._checkpoint, self._unsaved = latest, None
        state, damaged = EventState(), bool(saved)
        for record in self._lines():
            try:
                state = state.after(record) if record else state
            except (KeyError, ValueError):
                damaged = True
            damaged |= record is None
        if latest is None:
            self._unsaved = recover_from_outputs(self._outputs, state, damaged, self._has_copy)
        elif latest.is_missing_from(state):
            self._unsaved = latest
        self._state = state.after(self._unsaved.recovery) if self._unsaved else state

    def _lines(self) -> Iterator[Record | None]:
        """Each line's record, or `None` for one that is damaged or was torn by a crash."""
        lines = []
        with accessing(self.path, "read"), suppress(FileNotFoundError):
            lines = self.path.read_bytes().strip().split(b"\n")
        # A line that a checkpoint covers was of this version, whatever it says now.
        covered = self._checkpoint.recovery.count if self._checkpoint else 0
        for number, line in enumerate(lines, 1):
            try:
                body = json.loads(line)
                if body["version"] > VERSION and (number > covered or "kind" not in body):
                    message = "This journal is of a version that this pairwatch does not know."
                    raise InputError(message, "Upgrade pairwatch.", str(self.path), number)
                yield from_json(body)
            except (KeyError, TypeError, ValueError):
                yield None

    def _write(self, record: Record) -> Record:
        record = replace(record, time=datetime.now().astimezone().isoformat(timespec="seconds"))
        line, before = to_json(record).encode(), self.stamp()
        if before is None:
            write_atomically(self.path, line, self.root)  # so an empty journal is always damage
        else:
            with accessing(self.path, "written"):
                try:
                    with self.path.open("ab") as stream:
                        # The line break comes first, so a torn line never swallows the next one.
                        stream.write(b"\n" + line)
                        stream.flush()
                        os.fsync(stream.fileno())
                except OSError:
                    os.truncate(self.path, before[0])  # or each retry on a full disk adds a stump
                    raise
        self._stamp = self.stamp()
        return record


def journals(root: Path) -> list[Journal]:
    """The journal of each event that has left a trace, even if the journal itself is gone."""
    stored = (path.parent.name for path in (root / STATE_FOLDER).glob("events/*/*"))
    events = {*stored, *events_with_outputs(root)}
    return [Journal(root, event) for event in sorted(events)]


def _contents(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None
