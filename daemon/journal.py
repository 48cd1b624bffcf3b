"""Each event's append-only record, under `.pairwatch/`: one JSON object to a line."""

import json
import os
from datetime import datetime
from pathlib import Path
from typing import Any

from pairwatch.core.errors import InputError
from pairwatch.daemon.files import access_error

STATE_FOLDER = ".pairwatch"
VERSION = 1

Entry = dict[str, Any]


class Journal:
    def __init__(self, root: Path, event: str) -> None:
        self.event = event
        self.path = root / STATE_FOLDER / "events" / event / "journal.jsonl"
        self._entries: list[Entry] = []
        self._size = 0

    @property
    def entries(self) -> list[Entry]:
        """Every whole entry, with any that another process has added."""
        try:
            size = self.path.stat().st_size if self.path.exists() else 0
            if size != self._size:
                data = self.path.read_bytes() if size else b""
                self._entries, self._size = self._parse(data), len(data)
        except OSError as error:
            raise access_error(error, str(self.path), "read") from None
        return self._entries

    def latest(self, kind: str) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if entry["kind"] == kind), None)

    def append(self, kind: str, **facts: object) -> None:
        moment = datetime.now().astimezone().isoformat(timespec="seconds")
        text = json.dumps({"version": VERSION, "kind": kind, "time": moment, **facts})
        entries = self.entries
        # The line break comes first, so a line torn by a crash never swallows the next one.
        line = f"\n{text}".encode() if self._size else text.encode()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as stream:
                stream.write(line)
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise access_error(error, str(self.path), "written") from None
        entries.append(json.loads(text))
        self._size += len(line)

    def _parse(self, data: bytes) -> list[Entry]:
        entries = []
        for number, line in enumerate(data.splitlines(), 1):
            try:
                entry = json.loads(line)
            except ValueError:
                continue  # torn by a crash, so nothing was done on the strength of it
            if not isinstance(entry, dict) or entry.get("version") != VERSION:
                message = "This journal was written by a later pairwatch."
                raise InputError(message, "Upgrade pairwatch.", str(self.path), number)
            entries.append(entry)
        return entries


def journals(root: Path) -> list[Journal]:
    paths = sorted((root / STATE_FOLDER / "events").glob("*/journal.jsonl"))
    return [Journal(root, path.parent.name) for path in paths]
