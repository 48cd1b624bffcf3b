"""Find one player in two files of a host that squeezes, cuts or transliterates names."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from pairwatch.core.model import Entrant

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_CUT_AT = 12  # letters that survive any cut to Vega's 20 columns but the oddest


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().translate(_UMLAUTS)))


def _plain_letters(name: str) -> str:
    return letters(name.encode("ascii", "ignore").decode())


# From the surest mark down.
_MARKS: tuple[Callable[[Entrant], object], ...] = (
    lambda one: one.fide_id.lstrip("0"),
    lambda one: (one.id, letters(one.name)),
    lambda one: letters(one.name),
    lambda one: _plain_letters(one.name),
    lambda one: (one.id, letters(one.name)[:_CUT_AT]),
    lambda one: letters(one.name)[:_CUT_AT],
)


def counterparts(strangers: Iterable[Entrant], known: Iterable[Entrant]) -> dict[int, int]:
    """Map ids to those of `known`, wherever a mark fits just one on each side."""
    left, right = {one.id: one for one in strangers}, {one.id: one for one in known}
    found = {}
    for mark in _MARKS:
        sides: dict[object, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, entrants in enumerate((left, right)):
            for one in entrants.values():
                sides[mark(one)][side].append(one.id)
        for key, (ours, theirs) in sides.items():
            if key and len(ours) == len(theirs) == 1:
                found[left.pop(ours[0]).id] = right.pop(theirs[0]).id
    return found
