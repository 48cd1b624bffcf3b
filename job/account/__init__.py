"""The account: what each file was taken for, and what was read, set or assumed of the event."""

from dataclasses import dataclass
from enum import StrEnum

from pairwatch.adapters.merge.games import Correction


class Basis(StrEnum):
    FILE = "file"
    SETTING = "setting"
    CONSOLE = "console"  # a setting that was made there
    ASSUMPTION = "assumption"


@dataclass(frozen=True, slots=True)
class Fact:
    topic: str
    value: str
    basis: Basis
    setting: str = ""  # the key that changes it


@dataclass(frozen=True, slots=True)
class Encoding:
    """How a file that is not Unicode was read."""

    name: str
    basis: Basis
    sample: str  # a name with an accent, as it came out


@dataclass(frozen=True, slots=True)
class FileAccount:
    name: str
    format: str  # its title
    taken_for: str
    entrants: int
    games: int
    encoding: Encoding | None
    used_columns: tuple[str, ...]
    unused_columns: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class NameMatch:
    """A name in a file that was taken for an entrant who is spelled otherwise."""

    file: str
    written: str
    entrant: str


@dataclass(frozen=True, slots=True)
class Account:
    files: tuple[FileAccount, ...]
    names: tuple[NameMatch, ...] = ()
    facts: tuple[Fact, ...] = ()
    corrections: tuple[Correction, ...] = ()
