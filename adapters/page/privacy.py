"""Messages quote the arbiter's files, and the page is public: take out paths and dates."""

import re
from collections.abc import Iterable
from pathlib import PureWindowsPath

# Folder names may hold spaces, so an absolute path runs to the last separator before any quote.
_ABSOLUTE = re.compile(r"""(?<![\w½+/\\.-])(?:file:|[A-Za-z]:|~|\.\.?)?[\\/](?=\S)[^"\n]*[\\/]""")
_RELATIVE = re.compile(r"""(?<![^\s"'(])[^\s"'(]+[\\/](?=[^\\/:"]*\.[A-Za-z]{2,5}\b)""")
_DATE = re.compile(r"\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d\d(?:\d\d)?)\b")
_QUOTED = re.compile(r'"[^"\n]*"')
_DIGITS_OF_A_DATE = 3  # as in 4-Mar-11
_LONGEST = 2000
_HIDDEN = "…"


def public(message: str, files: Iterable[str] = ()) -> str:
    """A message with file names in place of paths, and nothing that could be a birth date."""
    for path in files:
        message = message.replace(path, file_name(path))
    message = _RELATIVE.sub("", _ABSOLUTE.sub("", message[:_LONGEST]))
    return _DATE.sub(_HIDDEN, _QUOTED.sub(_unless_dated, message))


def file_name(path: str) -> str:
    """The last part of a path from any system."""
    return PureWindowsPath(path).name


def _unless_dated(quoted: re.Match[str]) -> str:
    """A cell in the wrong column may be a date in any spelling, even a year or a day's number."""
    digits = sum(character.isdigit() for character in quoted[0].replace("1/2", "½"))
    return quoted[0] if digits < _DIGITS_OF_A_DATE else f'"{_HIDDEN}"'
