"""FIDE ids as files hold them."""

import re

from pairwatch.adapters.common.entrant_cells import NO_VALUE

_FILLER = re.compile(r"[0\W_]*|-1|9{8,}|none|no ?id|new|neu")
_AS_DECIMAL = re.compile(r"(\d+)[.,]0+")


def fide_id_of(text: str) -> str:
    """The id, or nothing for what programs and people write where there is none."""
    if text.casefold() in NO_VALUE or _FILLER.fullmatch(text.casefold()):
        return ""
    return number[1] if (number := _AS_DECIMAL.fullmatch(text)) else text
