"""Check a caller's value against its annotation, and convert it where its meaning is plain.

Lists and arrays become tuples, NumPy's numbers Python's, and a text its enum member. The model's
own annotations are the rules, so a new field is checked without a word here.
"""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pairwatch.core.errors import InputError

Converter = Callable[[Any], Any]
_LARGEST = 2**63


class _Mismatch(Exception):
    def __init__(self, value: object, wanted: str) -> None:
        self.value, self.wanted, self.path = value, wanted, ""


def typed(value: object, annotation: Any, name: str) -> Any:
    """The value as `annotation` has it, or an `InputError` that names the part that is wrong."""
    try:
        return _converter(annotation)(value)
    except _Mismatch as wrong:
        shown = reprlib.repr(wrong.value)
        raise InputError(f"{name}{wrong.path} is {shown}.", f"Give {wrong.wanted}.") from None


@cache
def _converter(annotation: Any) -> Converter:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        choices = [_converter(part) for part in parts if part is not NoneType]
        return partial(_either, choices, NoneType in parts)
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return partial(_collection, origin, _converter(parts[0]))
    if origin is tuple:
        return partial(_record, [_converter(part) for part in parts])
    if origin in (Mapping, dict):
        return partial(_mapping, *map(_converter, parts))
    if is_dataclass(annotation):
        return partial(_dataclass, annotation)
    if hasattr(annotation, "_fields"):
        converters = list(map(_converter, get_type_hints(annotation).values()))
        return lambda value: annotation(*_record(converters, value))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return partial(_member, annotation)
    return _SCALARS.get(annotation) or partial(_instance, origin or annotation)


@cache
def _field_converters(kind: type) -> list[tuple[str, object, Converter]]:
    hints = get_type_hints(kind)
    return [(item.name, item.default, _converter(hints[item.name])) for item in fields(kind)]


def _dataclass(kind: Any, value: Any) -> object:
    _instance(kind, value)
    changes = {}
    for name, default, convert in _field_converters(kind):
        if (old := getattr(value, name)) is not default:
            try:
                if (new := convert(old)) is not old:
                    changes[name] = new
            except _Mismatch as wrong:
                wrong.path = f".{name}{wrong.path}"
                raise
    return replace(value, **changes) if changes else value


def _either(choices: list[Converter], optional: bool, value: object) -> object:
    if value is None and optional:
        return None
    failures = []
    for convert in choices:
        try:
            return convert(value)
        except _Mismatch as wrong:
            failures.append(wrong)
    raise max(failures, key=lambda wrong: len(wrong.path))


def _collection(kind: Any, convert: Converter, value: object) -> object:
    old = _items(value)
    new = [_at(index, convert, item) for index, item in enumerate(old)]
    same = type(value) is kind and all(a is b for a, b in zip(old, new, strict=True))
    return value if same else kind(new)


def _record(converters: list[Converter], value: object) -> tuple[object, ...]:
    if len(items := _items(value)) != len(converters):
        raise _Mismatch(value, f"{len(converters)} values")
    return tuple(_at(index, converters[index], item) for index, item in enumerate(items))


def _mapping(of_key: Converter, of_value: Converter, value: Any) -> object:
    if getattr(value, "ndim", 0) != 1 or not hasattr(value, "items"):  # a pandas Series will do
        _instance(Mapping, value)
    return {of_key(key): _at(key, of_value, item) for key, item in value.items()}


def _at(place: object, convert: Converter, value: object) -> object:
    try:
        return convert(value)
    except _Mismatch as wrong:
        wrong.path = f"[{place!r}]{wrong.path}"
        raise


def _items(value: Any) -> list[Any]:
    value = plain_value(value.to_numpy() if hasattr(value, "to_numpy") else value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        raise _Mismatch(value, "a list, a tuple or an array")
    return list(value)


def plain_value(value: Any) -> Any:
    """NumPy's values as Python's."""
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def _float(value: Any) -> object:
    plain = value if type(value) is float else plain_value(value)
    if isinstance(plain, Fraction | Decimal):
        plain = float(plain)
    if isinstance(plain, int | float) and abs(plain) < _LARGEST:  # which NaN is not
        return plain if type(plain) is int else float(plain)
    raise _Mismatch(plain, "a finite number of ordinary size")


def _int(value: Any) -> object:
    plain = value if type(value) is int else plain_value(value)
    is_number = type(plain) in (int, float) and abs(plain) <= _LARGEST
    if is_number and plain == int(plain):
        return int(plain)
    raise _Mismatch(plain, "a whole number")


def _bool(value: Any) -> object:
    if isinstance(value := plain_value(value), int) and value in (0, 1):
        return bool(value)
    raise _Mismatch(value, "True or False")


def _str(value: Any) -> object:
    if isinstance(value := plain_value(value), str):
        return value
    raise _Mismatch(value, "a string")


def _member(kind: type[Enum], value: object) -> object:
    if isinstance(value, str) and value in [member.value for member in kind]:
        return kind(value)
    raise _Mismatch(value, "one of " + ", ".join(repr(member.value) for member in kind))


def _instance(kind: Any, value: object) -> object:
    if kind is Any or isinstance(value, kind):
        return value
    raise _Mismatch(value, f"a value of the type {kind.__name__}")


_SCALARS: dict[Any, Converter] = {float: _float, int: _int, bool: _bool, str: _str}
