"""The choices on which TRF's readers differ, and text and numbers made to fit their columns."""

from dataclasses import dataclass

from pairwatch.adapters.common.fixed_width import code, one_line
from pairwatch.adapters.common.totals import TOLERANCE
from pairwatch.core.errors import InputError

_TITLE_LETTERS = {
    **{"GM": "g", "IM": "m", "FM": "f", "CM": "c"},
    **{"WGM": "gf", "WIM": "mf", "WFM": "ff", "WCM": "cf"},
}


@dataclass(frozen=True, slots=True)
class Style:
    byte_columns: bool = False  # Vega counts UTF-8 bytes; Swiss-Manager and the engines do not
    letter_titles: bool = False  # some versions of Sharly Chess know g and mf, but not GM and WIM
    custom_type: bool = True  # Sharly Chess refuses 192 CUSTOM_*
    line_ups: bool = False  # Sharly Chess finds a match only in record 300

    def title(self, text: str) -> str:
        return _TITLE_LETTERS.get(text.upper(), "") if self.letter_titles else code(text, 3)

    def cut(self, text: str, width: int) -> str:
        """The text on one line, and no wider than its field."""
        text = one_line(text)
        if self.byte_columns:
            return text.encode()[:width].decode(errors="ignore").rstrip()
        return text[:width].rstrip()

    def padded(self, text: str, width: int) -> str:
        text = self.cut(text, width)
        return text + " " * (width - len(text.encode() if self.byte_columns else text))


def _spellings(value: float, width: int) -> list[str]:
    """The ways to write a number in a field, the most exact first."""
    texts = (f"{value + 0.0:{width}.{places}f}" for places in (1, 2, 0))
    fitting = (text for text in texts if len(text) == width)
    return sorted(fitting, key=lambda text: round(abs(float(text) - value), 6))


def total(value: float, width: int) -> str:
    """A total, left blank rather than written wrongly: readers can add up the results."""
    near = (text for text in _spellings(value, width) if abs(float(text) - value) < TOLERANCE)
    return next(near, " " * width)


def exact(value: float) -> str:
    """A number that must be written exactly, since nothing else in the file gives it."""
    for text in _spellings(value, 4):
        if abs(float(text) - value) < 1e-6:
            return text
    raise InputError(
        f"TRF has four columns for a number of points, which cannot hold {value:g}.",
        "Choose another format.",
    )
