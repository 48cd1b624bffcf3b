"""The records of a host's file, read field by field so that a wrong type is a named error."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from pairwatch.adapters.common.cells import parse_number, quoted, tidy
from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError

Fields = dict[str, object]

EXPORT_AGAIN = "Export the file again, or correct it there."
_TOO_DEEP = "The file is nested too deeply to be a tournament file."
_FLAGS = {"true": True, "1": True, "false": False, "0": False}


def load_json(source: Source) -> object:
    try:
        return json.loads(source.text)
    except json.JSONDecodeError as fault:
        message = f"The JSON is cut short or not well formed ({fault.msg})."
        raise source.error(message, EXPORT_AGAIN, fault.lineno) from None
    except RecursionError:
        raise source.error(_TOO_DEEP, EXPORT_AGAIN) from None
    except ValueError:
        raise source.error("The JSON holds a number with too many digits.", EXPORT_AGAIN) from None


def dump_json(document: object) -> bytes:
    try:
        text = json.dumps(document, indent=2, ensure_ascii=False)
    except RecursionError:
        raise InputError(_TOO_DEEP, EXPORT_AGAIN) from None
    return f"{text}\n".encode(errors="backslashreplace")


def json_number(number: float) -> int | float:
    return int(number) if number % 1 == 0 else number


@dataclass(frozen=True, slots=True)
class Record:
    """One object of the file. A field that is missing, null or blank counts as not given."""

    source: Source
    kind: str
    fields: Fields

    @classmethod
    def of(cls, source: Source, kind: str, value: object) -> "Record":
        if not isinstance(value, dict):
            raise source.error(f"A {kind} is not a record with named fields.", EXPORT_AGAIN)
        return cls(source, kind, value)

    def error(self, problem: str, remedy: str = EXPORT_AGAIN) -> InputError:
        """`problem` completes a sentence whose subject is this record."""
        known = self.fields.get("id")
        which = f" with the id {quoted(str(known))}" if isinstance(known, int | str) else ""
        return self.source.error(f"The {self.kind}{which} {problem}.", remedy)

    def invalid(self, field: str, wanted: str) -> InputError:
        value = self.fields.get(field)
        shown = quoted(str(value)) if isinstance(value, str | int | float) else "something else"
        found = "nothing" if value is None else shown
        return self.error(f'has {found} as its "{field}", where {wanted} belongs')

    def text(self, field: str) -> str:
        value = self.fields.get(field)
        if isinstance(value, dict | list):
            raise self.invalid(field, "text")
        return "" if value is None else tidy(str(value).encode(errors="replace").decode())

    def key(self, field: str = "id") -> str:
        """An id that must be there. Hosts use both numbers and text."""
        if not (key := self.text(field)):
            raise self.invalid(field, "an id")
        return key

    def number(self, field: str) -> float | None:
        text = "?" if isinstance(self.fields.get(field), dict | list) else self.text(field)
        number = parse_number(text)
        if text and (number is None or abs(number) > 1e15):
            raise self.invalid(field, "a number")
        return number

    def integer(self, field: str, default: int | None = None) -> int:
        number = self.number(field)
        if number is None and default is not None:
            return default
        if number is None or not number.is_integer():
            raise self.invalid(field, "a whole number")
        return int(number)

    def flag(self, field: str, default: bool = False) -> bool:
        text = self.text(field).lower()
        if text and text not in _FLAGS:
            raise self.invalid(field, "true or false")
        return _FLAGS.get(text, default)

    def items(self, field: str) -> list[object]:
        value = self.fields.get(field) or []
        if not isinstance(value, list):
            raise self.invalid(field, "a list")
        return value

    def part(self, field: str) -> "Record":
        """A record within this one, which is empty if it is not given."""
        value = self.fields.get(field) or {}
        if not isinstance(value, dict):
            raise self.invalid(field, "a record")
        return Record(self.source, field, value)


def by_key(records: Iterable[Record]) -> dict[str, Record]:
    found: dict[str, Record] = {}
    for record in records:
        if found.setdefault(record.key(), record) is not record:
            raise record.error("is listed twice")
    return found
