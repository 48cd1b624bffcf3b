"""The name under which the console keeps each event's entries, whatever it is called today."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pairwatch.core.errors import InputError
from pairwatch.job.files import STATE_FOLDER, accessing, write_atomically

VERSION = 1
_FILE = Path(STATE_FOLDER, "names.json")


class Names(NamedTuple):
    title: str  # when the daemon last saw the event
    section: str  # of the console's file


def read_names(root: Path) -> dict[str, Names]:
    """By each event's folder under `out/`. A damaged file is begun again."""
    damaged = (ValueError, TypeError, KeyError, AttributeError)
    with accessing(_FILE, "read"), suppress(FileNotFoundError, NotADirectoryError, *damaged):
        body = json.loads((root / _FILE).read_bytes())
        if body["version"] > VERSION:
            message = "This file is of a version that this pairwatch does not know."
            raise InputError(message, "Upgrade pairwatch.", str(_FILE))
        return {folder: Names(*map(str, names)) for folder, names in body["events"].items()}
    return {}


def write_names(root: Path, names: Mapping[str, Names]) -> None:
    body = json.dumps({"version": VERSION, "events": names})
    write_atomically(root / _FILE, body.encode(), root)
