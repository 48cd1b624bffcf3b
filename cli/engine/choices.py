"""What `pairwatch install-engine` was told, kept for the engine's later calls."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

from pairwatch.core.errors import InputError
from pairwatch.job.files import accessing, write_atomically


@dataclass(frozen=True, slots=True)
class Choices:
    version: int = 1
    watch: str = ""  # the folder that gets a copy of each paired round
    system: str = ""


def user_folder() -> Path:
    base = os.environ.get("APPDATA" if os.name == "nt" else "XDG_CONFIG_HOME")
    # Unlike Path.home(), this cannot fail for a service account that has no home.
    return Path(base or os.path.expanduser("~/.config"), "pairwatch")  # noqa: PTH111


def choices_file() -> Path:
    return user_folder() / "engine.json"


def load_choices() -> Choices:
    path = choices_file()
    if not os.path.isfile(path):  # noqa: PTH113  # Path's own test raises in a closed folder
        return Choices()
    try:
        with accessing(path, "read"):
            return Choices(**json.loads(path.read_bytes()))
    except (ValueError, TypeError):
        remedy = 'Delete it, and run "pairwatch install-engine" again.'
        raise InputError("This file is damaged.", remedy, str(path)) from None


def save_choices(choices: Choices) -> None:
    write_atomically(choices_file(), json.dumps(asdict(choices), indent=2).encode())
