"""Challonge's XML as the data of its JSON, and back.

The two differ only in spelling: hyphens for underscores, and `type` and `nil` attributes.
"""

import re

from lxml import etree

from pairwatch.adapters.common.brackets.records import Fields
from pairwatch.adapters.common.xml import Element, parse, writable
from pairwatch.adapters.source import Source

_LISTS = ("participants", "matches")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_DEEPEST = 200  # within what the parser reads back


class _Typed(str):
    """Text with attributes that JSON has no type for, such as a date's."""

    attributes: dict[str, str]


class _Repeated(list[object]):
    """The values of an element that occurs several times outside any array."""


def load_xml(source: Source) -> object:
    root = parse(source)
    value = _value(root)
    return value if isinstance(value, list) else {_key(root): value}


def dump_xml(document: Fields) -> tuple[bytes, list[str]]:
    """Return the file, and the names of the fields that XML cannot hold."""
    root, dropped = etree.Element("tournament"), list[str]()
    _fill(root, document["tournament"], dropped, 0)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True), dropped


def _key(element: Element) -> str:
    return element.tag.rpartition("}")[2].replace("-", "_")


def _value(element: Element) -> object:
    kind = element.get("type")
    children = [child for child in element if isinstance(child.tag, str)] if len(element) else []
    if kind == "array" or (_key(element) in _LISTS and children):
        return [{_key(child): _value(child)} if len(child) else _value(child) for child in children]
    if children:
        return _fields(children)
    text = "".join(map(str, element.itertext())) if len(element) else element.text or ""
    if element.get("nil") == "true" and not text.strip():
        return None
    if kind == "integer" and _INTEGER.fullmatch(text.strip()):
        return int(text)
    if kind == "boolean" and text.strip() in ("true", "false"):
        return text.strip() == "true"
    if not element.attrib:
        return text
    typed = _Typed(text)
    typed.attributes = {str(name): str(value) for name, value in element.items() if name != "nil"}
    return typed


def _fields(children: list[Element]) -> Fields:
    fields: Fields = {}
    for child in children:
        key, value = _key(child), _value(child)
        if key not in fields:
            fields[key] = value
        elif isinstance(earlier := fields[key], _Repeated):
            earlier.append(value)
        else:
            fields[key] = _Repeated([earlier, value])
    return fields


def _add(parent: Element, key: str, value: object, dropped: list[str], depth: int) -> None:
    if not _NAME.fullmatch(key) or depth > _DEEPEST:
        dropped.append(key)
        return
    for item in value if isinstance(value, _Repeated) else [value]:
        _fill(
            etree.SubElement(parent, key[0] + key[1:].replace("_", "-")), item, dropped, depth + 1
        )


def _fill(element: Element, value: object, dropped: list[str], depth: int) -> None:
    if value is None:
        element.set("nil", "true")
    elif isinstance(value, dict):
        for key, inner in value.items():
            _add(element, key, inner, dropped, depth)
    elif isinstance(value, list):
        element.set("type", "array")
        for item in value:
            named = item if isinstance(item, dict) and len(item) == 1 else None
            [(key, inner)] = (named or {element.tag.removesuffix("s") or "item": item}).items()
            _add(element, key, inner, dropped, depth)
    elif isinstance(value, str):
        element.text = writable(value)
        for name, text in value.attributes.items() if isinstance(value, _Typed) else ():
            element.set(name, text)
    else:
        element.set("type", {bool: "boolean", int: "integer"}.get(type(value), "float"))
        element.text = str(value).lower()
