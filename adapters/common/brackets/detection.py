"""Tests of a file's format that need no parsing, so they can run on every file in a folder."""

import re

from pairwatch.adapters.source import Source

_MARKS_AND_SPACE = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"
_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+<([\w-]+)", re.S)


def _first_byte(source: Source) -> bytes:
    return source.data[:1024].lstrip(_MARKS_AND_SPACE)[:1]


def xml_root(source: Source) -> str:
    """The name of the outermost element in lower case, or nothing if this is not XML."""
    found = _ROOT.match(source.text) if _first_byte(source) == b"<" else None
    return found[1].lower() if found else ""


def has_json_key(source: Source, key: str, value: str = "") -> bool:
    """Whether this is JSON with a key that matches `key`, whose value starts to match `value`."""
    if _first_byte(source) not in (b"{", b"["):
        return False
    return re.search(rf'"(?:{key})"\s*:\s*(?:{value})', source.text) is not None
