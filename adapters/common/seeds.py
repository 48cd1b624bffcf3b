"""Seeds as an entry list gives them: a number, a band such as 3/4 or 5-8, or nothing."""

import re
import unicodedata

from pairwatch.adapters.common.cells import BadCell, quoted, unguard
from pairwatch.adapters.common.entrant_cells import NO_VALUE
from pairwatch.core.model import MAX_ENTRANTS

# A wild card, a qualifier, a lucky loser and so on say how an unseeded entrant got in.
_WAYS_IN = "wc|q|ll|alt|a|se|pr|sr|je"
_UNSEEDED = NO_VALUE | {"0", "x", "no", "ns", "us", "unseeded", "not seeded", *_WAYS_IN.split("|")}
_SEED = re.compile(
    r"(?:seed|no\.?|#|=)? ?(\d{1,5})(?:[.,]0*|st|nd|rd|th|=)?"
    rf"(?: ?(?:[-–—/⁄]|to) ?(\d{{1,5}}))?(?:[ /,]+(?:{_WAYS_IN}))?"
)
_DATE = re.compile(r"\d+[-/. ]+\d+[-/. ]+\d+.*|\d\d?[-/. ]+[^\W\d]{3}.*|[^\W\d]{3,4}[-/. ]+\d+")


def parse_seed(text: str) -> tuple[int | None, int | None]:
    """The seed, and the last seed of its band if it is one."""
    plain = unicodedata.normalize("NFKC", unguard(text)).casefold().strip("'[]() ")
    if plain in _UNSEEDED:
        return None, None
    if found := _SEED.fullmatch(plain):
        first, last = int(found[1]), int(found[2] or found[1])
        if 1 <= first <= last <= MAX_ENTRANTS:
            return first, last if last > first else None
    elif _DATE.fullmatch(plain):
        raise BadCell(
            f"The seed {quoted(text)} is a date. Spreadsheets make one of a band such as 3/4.",
            'Type the band as "3 to 4", which they leave alone.',
        )
    raise BadCell(
        f"The seed {quoted(text)} is not a number or a band.",
        "Write a seed as 1, 3/4 or 5-8, and leave the cell empty for the unseeded.",
    )


def format_seed(seed: int | None, last: int | None) -> str:
    """A seed, or a band as "5 to 8", which a spreadsheet does not take for a date."""
    return f"{seed} to {last}" if last else str(seed or "")
