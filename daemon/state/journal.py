"""Each event's append-only record, and the copies of files that it refers to.

`.pairwatch/events/<event>/journal.jsonl` has one JSON object to a line.
`.pairwatch/copies/` holds each accepted input and each issued pairing under its SHA-256.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.daemon.state.event_state import Entry, Memory
from pairwatch.job.files import (
    STATE_FOLDER,
    access_error,
    digest_of,
    load_source,
    make_folder,
    write_atomically,
)

VERSION = 1


class Journal:
    def __init__(self, root: Path, event: str) -> None:
        self.root, self.event = root, event
        self.path = root / STATE_FOLDER / "events" / event / "journal.jsonl"
        self._copies = root / STATE_FOLDER / "copies"
        self._memory = Memory()
        self._size = 0

    def stamp(self) -> int:
        """A number that changes with every entry."""
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    def recall(self) -> Memory:
        """What the entries add up to, with any that another process has made."""
        size = self.stamp()
        if size != self._size:
            memory = Memory()
            for entry in self.entries() if size else ():
                memory.note(entry)
            self._memory, self._size = memory, size
        return self._memory

    def key(self) -> str:
        """The event's identity, which can be told even if later entries cannot be read."""
        key = ""
        with suppress(PairwatchError):
            for entry in self.entries():
                key = entry["key"] if entry["kind"] == "event" else key
        return key

    def entries(self) -> Iterator[Entry]:
        try:
            lines = self.path.read_bytes().splitlines()
        except OSError as error:
            raise access_error(error, str(self.path), "read") from None
        for number, line in enumerate(lines, 1):
            try:
                entry = json.loads(line)
            except ValueError:
                continue  # torn by a crash, so nothing was done on the strength of it
            if not isinstance(entry, dict) or entry.get("version") != VERSION:
                message = "This journal is of a version that this pairwatch does not know."
                raise InputError(message, "Upgrade pairwatch.", str(self.path), number)
            yield entry

    def append(self, kind: str, **facts: object) -> Entry:
        moment = datetime.now().astimezone().isoformat(timespec="seconds")
        text = json.dumps({"version": VERSION, "kind": kind, "time": moment, **facts})
        memory = self.recall()
        # The line break comes first, so a line torn by a crash never swallows the next one.
        line = (f"\n{text}" if self._size else text).encode()
        try:
            make_folder(self.path.parent, self.root)
            with self.path.open("ab") as stream:
                stream.write(line)
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise access_error(error, str(self.path), "written") from None
        entry: Entry = json.loads(text)
        memory.note(entry)
        self._size += len(line)
        return entry

    def keep(self, data: bytes) -> str:
        """Keep a copy, and return the digest by which `copy` finds it."""
        digest = digest_of(data)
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
