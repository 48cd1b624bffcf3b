"""The records of an event's journal, and their stored form: one JSON object to a line."""

import json
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field, fields
from enum import StrEnum
from typing import Any

from pairwatch.core.model import Pin

VERSION = 1


class Cause(StrEnum):
    """Why a round was locked."""

    HOST = "host"  # the host's file shows it paired
    PUBLISH = "publish"
    REDO = "redo"
    REPAIR = "repair"


@dataclass(frozen=True)
class Provenance:
    """What a job was made from. Files map their names to the digests of the journal's copies."""

    product: str = ""  # pairwatch's version
    title: str = ""
    inputs: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    unused_controls: list[int] = field(default_factory=list)
    code_page: str = "windows-1252"  # the computer's, for files that are not Unicode
    console_name: str = ""  # the event's earlier name, if the console's entries are under it


@dataclass(frozen=True)
class Offer:
    """The round that has an import file."""

    round: int
    pairing: str
    draft: int | None


@dataclass(frozen=True)
class Record:
    time: str = field(default="", compare=False, kw_only=True)  # set by the journal


@dataclass(frozen=True)
class Identity(Record):
    key: str  # by which the event is known among the folder's files
    title: str


@dataclass(frozen=True)
class PairedRound(Record):
    round: int
    pairing: str  # the digest of the stored pairing
    basis: str  # a digest of the results on which it was paired
    made_from: Provenance


@dataclass(frozen=True)
class Draft(PairedRound):
    number: int


@dataclass(frozen=True)
class Lock(PairedRound):
    cause: Cause
    draft: int | None = None  # the one that was published
    pins: tuple[Pin, ...] | None = None  # the boards that a repair kept
    overrides: str | None = None  # a digest of the host's round that the arbiter has replaced

    @property
    def mirrors_host(self) -> bool:
        return self.cause is Cause.HOST and self.overrides is None

    @property
    def is_replacement(self) -> bool:
        return self.cause in (Cause.REDO, Cause.REPAIR)


@dataclass(frozen=True)
class Undo(Record):
    round: int
    depth: int  # how many of the round's locks are dropped
    overrides: str  # for the lock that comes back


@dataclass(frozen=True)
class Rewind(Record):
    round: int  # the locks of later rounds are dropped


@dataclass(frozen=True)
class Outputs(Record):
    files: Mapping[str, str] = field(default_factory=dict)  # digests by name
    made_from: Provenance = Provenance()
    offer: Offer | None = None
    reached: int = 0  # the latest round that has a result
    results: int = 0  # how many there are
    opening: str = ""  # a digest of who met in round 1


@dataclass(frozen=True)
class Recovery(Record):
    """What a damaged journal had lost, in one record so that it is written whole or not at all."""

    count: int  # how many records there had been
    round: int | None = None  # `records` replace the drafts and locks from this round on
    records: tuple[Record, ...] = ()
    results: int | None = None
    lost: bool = False  # a lock may be gone for good


_TYPES: dict[str, type[Record]] = {
    "event": Identity,
    "draft": Draft,
    "lock": Lock,
    "undo": Undo,
    "rewind": Rewind,
    "outputs": Outputs,
    "recovery": Recovery,
}
_KINDS = {record_type: kind for kind, record_type in _TYPES.items()}
_NUMBERS = ("round", "number", "depth", "reached", "results", "count")
_STORED_NAMES = {"overrides": "over"}
_READERS: dict[str, Any] = {
    "cause": Cause,
    "made_from": lambda body: Provenance(**body),
    "offer": lambda body: Offer(**body),
    "pins": lambda rows: tuple(Pin(*row) for row in rows),
    "records": lambda bodies: tuple(map(from_json, bodies)),
}


def to_json(record: Record) -> str:
    return json.dumps(to_body(record))


def to_body(record: Record) -> dict[str, Any]:
    body = {"version": VERSION, "kind": _KINDS[type(record)], **asdict(record)}
    if body.get("made_from", {}).get("code_page") == Provenance.code_page:
        del body["made_from"]["code_page"]
    if body.get("made_from", {}).get("console_name") == "":
        del body["made_from"]["console_name"]
    if isinstance(record, Lock) and record.pins:
        body["pins"] = [astuple(pin) for pin in record.pins]
    if isinstance(record, Recovery):
        body["records"] = list(map(to_body, record.records))
    return {
        _STORED_NAMES.get(name, name): value for name, value in body.items() if value is not None
    }


def from_json(body: Mapping[str, Any]) -> Record:
    """Raises `KeyError`, `TypeError` or `ValueError` if the object is not a whole record."""
    record_type, values = _TYPES[body["kind"]], {}
    for name in (member.name for member in fields(record_type)):
        if (value := body.get(_STORED_NAMES.get(name, name))) is not None:
            values[name] = _READERS[name](value) if name in _READERS else value
    if not all(isinstance(values.get(name, 0), int) for name in _NUMBERS):
        raise TypeError("A whole number is damaged.")
    return record_type(**values)
