"""Tell from a TRF's header or file name which program wrote it."""

import re

from pairwatch.adapters.source import Source

_HEADER_LINES = {
    "vega": r"022 +VEGA *$",
    "lichess": r"032 +Lichess *$",
    "sharly": r"182 +Sharly",
    "swiss_manager": r"062 +\d+ +\(\d+\) *$",
}
_FILE_NAMES = {"vega": r"engine26\.trf$", "swiss_manager": r"FIDE_Export_[^/\\]*$"}


def detect_host(source: Source) -> str:
    """A key of `HOSTS`, or nothing."""
    head = source.text[:10_000].replace("\r", "\n")
    for host, line in _HEADER_LINES.items():
        if re.search(rf"^ *{line}", head, re.IGNORECASE | re.MULTILINE):
            return host
    for host, name in _FILE_NAMES.items():
        if re.search(rf"(^|[/\\]){name}", source.name, re.IGNORECASE):
            return host
    return ""
