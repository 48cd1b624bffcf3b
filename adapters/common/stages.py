"""Rounds that are written by name, such as "Semi-final", and the numbers that they take."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from itertools import count

from pairwatch.core.model import MAX_ENTRANTS

GROUP_STAGE = 0
LAST = {f"r{size}": size for size in (16, 32, 64, 128)}  # as tennis draws name their rounds
Pair = frozenset[Hashable]

# Each with the size of its bracket. The match for third place is in the final's round.
_NAMES = {
    r"(?:grand |the )?finale?s?|f|(?:third|3rd)(?: place)?|bronze(?: medal)?": 2,
    r"endspiel|(?:spiel um )?platz 3|petite finale|3rd/4th(?: place)?": 2,
    r"semi(?: ?finale?)?s?|sf|1/2 finals?|halbfinale|demi finales?|semifinales": 4,
    r"quarter(?: ?final)?s?|qf|1/4 finals?|viertelfinale": 8,
    r"quarts?(?: de finales?)?|cuartos(?: de final)?": 8,
    r"1/8 finals?|achtelfinale|huitièmes?(?: de finales?)?|octavos(?: de final)?": 16,
    r"preliminary(?: round)?": 2 * MAX_ENTRANTS,
    r"(?:groups?|pools?|gruppe|groupe|grupo|poule)(?: (?:stage|phase|[a-z]))?": GROUP_STAGE,
    r"gruppenphase": GROUP_STAGE,
}
_ROUND_OF = r"(?:round of|last|ro) ?(4|8|16|32|64|128|256)"
# What may follow a name: "QF 2", "Semi-final, 2nd leg", "Third place play-off".
_AFTER = r"(?: ?\d\d?| (?:leg \d|(?:1st|2nd|first|second) leg|match|game|play ?off|replay"
_AFTER += r"|hinspiel|rückspiel|aller|retour))*"


def stage_size(text: str) -> int | None:
    """The size of the bracket in a named round, `GROUP_STAGE`, or None for any other text."""
    words = " ".join(re.findall(r"[\w/]+", text[:60].casefold()))
    if found := re.fullmatch(_ROUND_OF + _AFTER, words):
        return int(found[1])
    named = (size for name, size in _NAMES.items() if re.fullmatch(f"(?:{name}){_AFTER}", words))
    return next(named, None)


def stage_numbers(
    stages: Mapping[int, Collection[Pair]], numbered: Iterable[tuple[int, Pair, bool]]
) -> dict[int, int]:
    """Each stage's round, by its size. `numbered` has the other games: round, pair and if open.

    The stages take the free rounds in order. One may share a round that holds the rest of it.
    """
    rounds: dict[int, set[Pair]] = defaultdict(set)
    begun = set()
    for number, pair, is_open in numbered:
        rounds[number].add(pair)
        if not is_open:
            begun.add(number)

    def fits(size: int, number: int) -> bool:
        there, own = rounds[number], set(stages[size])
        if not there:
            return True
        if len(there) in (len(rounds[number - 1]), len(rounds[number + 1])):
            return False  # rounds of one size are those of a league or a Swiss
        if number not in begun and there & own:
            return True  # a blank sheet, some of whose ties were changed by hand
        seats = [side for pair in there | own for side in pair]
        return there <= own or len(set(seats)) == len(seats) <= size

    later = count(1)
    return {
        size: next(number for number in later if fits(size, number))
        for size in sorted(stages, reverse=True)
    }
