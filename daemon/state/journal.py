"""Each event's append-only record, and the copies of files that it refers to.

`.pairwatch/events/<event>/journal.jsonl` has one JSON object to a line.
`.pairwatch/copies/` holds each accepted input and each stored pairing under its SHA-256.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import reduce
from pathlib import Path

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.daemon.state.event_state import EventState
from pairwatch.daemon.state.records import VERSION, Identity, Record, from_json, to_json
from pairwatch.job.files import (
    STATE_FOLDER,
    accessing,
    digest_of,
    load_source,
    make_folder,
    stat_of,
    write_atomically,
)


class Journal:
    def __init__(self, root: Path, event: str) -> None:
        self.root, self.event = root, event
        self.path = root / STATE_FOLDER / "events" / event / "journal.jsonl"
        self._copies = root / STATE_FOLDER / "copies"
        self._state = EventState()
        self._size = 0

    def stamp(self) -> int:
        """A number that changes with every record."""
        return status.st_size if (status := stat_of(self.path)) else 0

    def state(self) -> EventState:
        """What the records add up to, with any that another process has made."""
        size = self.stamp()
        if size != self._size:
            self._state = reduce(EventState.after, self.records() if size else (), EventState())
            self._size = size
        return self._state

    def key(self) -> str:
        """The event's identity, which can be told even if later records cannot be read."""
        key = ""
        with suppress(PairwatchError):
            for record in self.records():
                key = record.key if isinstance(record, Identity) else key
        return key

    def records(self) -> Iterator[Record]:
        with accessing(self.path, "read"):
            lines = self.path.read_bytes().splitlines()
        for number, line in enumerate(lines, 1):
            try:
                body = json.loads(line)
            except ValueError:
                continue  # torn by a crash, so it was never acted on
            if not isinstance(body, dict) or body.get("version") != VERSION:
                message = "This journal is of a version that this pairwatch does not know."
                raise InputError(message, "Upgrade pairwatch.", str(self.path), number)
            try:
                yield from_json(body)
            except (KeyError, TypeError, ValueError):
                message, remedy = "This record is damaged.", "Restore the journal from a backup."
                raise InputError(message, remedy, str(self.path), number) from None

    def append(self, record: Record) -> None:
        record = replace(record, time=datetime.now().astimezone().isoformat(timespec="seconds"))
        text, state = to_json(record), self.state()
        # The line break comes first, so a line torn by a crash never swallows the next one.
        line = (f"\n{text}" if self._size else text).encode()
        with accessing(self.path, "written"):
            make_folder(self.path.parent, self.root)
            with self.path.open("ab") as stream:
                stream.write(line)
                stream.flush()
                os.fsync(stream.fileno())
        self._state = state.after(record)
        self._size += len(line)

    def keep(self, data: bytes, digest: str = "") -> str:
        """Keep a copy, and return the digest by which `copy` finds it."""
        digest = digest or digest_of(data)
        if not (self._copies / digest).exists():
            write_atomically(self._copies / digest, data, self.root)
        return digest

    def copy(self, digest: str) -> bytes:
        path = self._copies / digest
        data = load_source(path, str(path)).data
        if digest_of(data) != digest:
            raise InputError("This copy is damaged.", "Restore it from a backup.", str(path))
        return data


def journals(root: Path) -> list[Journal]:
    paths = sorted((root / STATE_FOLDER / "events").glob("*/journal.jsonl"))
    return [Journal(root, path.parent.name) for path in paths]
