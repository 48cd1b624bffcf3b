"""Lines and fields of the chess programs' fixed-width text files."""

import re
import unicodedata

from pairwatch.core.model import Entrant


def split_lines(text: str) -> tuple[list[str], list[str]]:
    """The lines and their line ends. The last line has none, and is empty in a tidy file."""
    parts = re.split(r"(\r\r?\n|\r|\n)", text)
    return parts[::2], [*parts[1::2], ""]


def plain_name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def sex_of(text: str) -> str:
    """As FIDE writes it, "m" or "w", or nothing if the word is not known."""
    return {"m": "m", "b": "m", "w": "w", "f": "w", "g": "w"}.get(text[:1].lower(), "")


def one_line(text: str) -> str:
    return plain_name(text if text.isascii() and text.isprintable() else "".join(map(_safe, text)))


def _safe(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Cs" or ord(letter) > 0xFFFF:  # Java and .NET count these as two columns
        return "?"
    return {"Cc": " ", "Cf": ""}.get(category, letter)


def code(text: str, width: int) -> str:
    """A title, federation or id, left blank if it is too wide, since a cut one is wrong."""
    return text if len(text) <= width and text.isascii() and text.isprintable() else ""


def rating_field(entrant: Entrant) -> str:
    rating = round(entrant.rating or 0)
    return str(rating) if 0 < rating < 10_000 else ""
