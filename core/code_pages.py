"""The encodings from before Unicode in which tournament programs still save names."""

from contextlib import suppress
from functools import lru_cache

ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1254": "Turkish",
    "windows-1257": "Baltic",
    "windows-1253": "Greek",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "iso-8859-2": "Central European (ISO)",
    "cp850": "Western European (DOS)",
    "cp852": "Central European (DOS)",
    "cp866": "Cyrillic (DOS)",
    "mac-roman": "Western European (Mac)",
    "gbk": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def is_recoded(first: str, second: str) -> bool:
    """Say whether two names can be the same bytes, read in two encodings."""
    if first.isascii() or second.isascii():
        return False
    return not _possible_bytes(first).isdisjoint(_possible_bytes(second))


@lru_cache(maxsize=1 << 15)
def _possible_bytes(name: str) -> frozenset[bytes]:
    found = set()
    for encoding in ENCODINGS:
        with suppress(UnicodeError):
            found.add(name.encode(encoding))
    return frozenset(found)
