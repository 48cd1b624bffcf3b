"""Who is who: match two lists of entrants, and find an entrant by a typed name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from pairwatch.core.code_pages import is_recoded
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import Entrant, Tournament, name_key
from pairwatch.core.wording import listed

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_CUT_AT = 12  # letters that remain of almost any name that is cut to 20 columns
RESEMBLES = 0.6  # the least likeness of a typed name to the one that is meant
_SIMILAR = 0.8  # the least likeness of a corrected name to the name that it replaces


def in_any_order(name: str) -> str:
    """A key that is the same whether or not the surname comes first."""
    return " ".join(sorted(name_key(name).split()))


def letters(name: str) -> str:
    """A name's letters and digits in lower case, with umlauts spelled out."""
    return "".join(filter(str.isalnum, name.casefold().translate(_UMLAUTS)))


def likeness(first: str, second: str) -> float:
    """From 0 to 1, how nearly two names are spelled alike."""
    return SequenceMatcher(None, first.casefold(), second.casefold()).ratio()


def numerals(name: str) -> str:
    return re.sub(r"\D", "", name)


def probably_meant(name: str, names: Iterable[str]) -> str | None:
    """The name that this one may be a misspelling of. "Rooks 1" is none of "Rooks 2"."""
    alike = [other for other in names if numerals(other) == numerals(name)]
    return next(iter(get_close_matches(name, alike, n=1, cutoff=_SIMILAR)), None)


def _same_squad(first: str, second: str) -> bool:
    """False for "Rooks 1" and "Rooks 2", "Rooks A" and "Rooks B", or "Rooks I" and "Rooks II"."""
    labels = [set(re.findall(r"\b(?:\w|[ivx]+)\b", name.casefold())) for name in (first, second)]
    return numerals(first) == numerals(second) and (
        labels[0] <= labels[1] or labels[1] <= labels[0]
    )


def _is_cut(first: str, second: str) -> bool:
    short, full = sorted(map(letters, (first, second)), key=len)
    return full.startswith(short) or _same_squad(first, second)


def _is_shortened(first: str, second: str) -> bool:
    short, full = sorted(map(name_key, (first, second)), key=len)
    words = short.split()
    within = full.startswith(short) or set(words) <= set(full.split())
    return len(words) > 1 and within and numerals(short) in ("", numerals(full))


def _is_corrected(first: str, second: str) -> bool:
    return likeness(first, second) >= _SIMILAR and _same_squad(first, second)


class Rule(NamedTuple):
    """Two entrants may be the same if their keys are equal and not empty, and their names fit."""

    evidence: str  # completes "matched by ..."
    key: Callable[[Entrant], Hashable]
    fits: Callable[[str, str], bool] = lambda first, second: True


FIDE_ID = Rule("the FIDE id", lambda e: e.fide_key)
NAME = Rule("the name", lambda e: name_key(e.name))
WORDS = Rule("the name in another order", lambda e: in_any_order(e.name))
WORDS_AND_NUMBER = Rule("the name and start number", lambda e: (in_any_order(e.name), e.id))
WORDS_AND_RATING = Rule(
    "the name and rating", lambda e: e.rating and (in_any_order(e.name), e.rating)
)
CORRECTED = Rule(
    "a similar name, the start number and the rating", lambda e: (e.id, e.rating), _is_corrected
)
RESPELT = Rule("a similar name", lambda e: bool(e.name), _is_corrected)
RECODED = Rule("the same name in another encoding", lambda e: not e.name.isascii(), is_recoded)
RENAMED = Rule("the start number and the rating", lambda e: (e.id, e.rating), _same_squad)

EXACT = (FIDE_ID, NAME)
ANY_ORDER = (*EXACT, WORDS_AND_RATING, WORDS_AND_NUMBER, WORDS)
# For web pages, which turn names round and shorten them: without start numbers, and with them.
SHORTENED = (
    *(FIDE_ID, WORDS_AND_RATING, NAME, WORDS),
    Rule("a shortened name and the rating", lambda e: e.rating, _is_shortened),
)
SHORTENED_NUMBERED = (
    *(FIDE_ID, WORDS_AND_NUMBER, WORDS_AND_RATING, NAME, WORDS),
    Rule("a shortened name and the start number", lambda e: e.id, _is_shortened),
)
# For the files of a program that squeezes, transliterates or cuts names.
HOST_SPELLING = (
    FIDE_ID,
    Rule("the name's letters and the start number", lambda e: (e.id, letters(e.name))),
    Rule("the name's letters", lambda e: letters(e.name)),
    Rule("the name's ASCII letters", lambda e: letters(e.name.encode("ascii", "ignore").decode())),
    Rule("a cut name and the start number", lambda e: (e.id, letters(e.name)[:_CUT_AT]), _is_cut),
    Rule("a cut name", lambda e: letters(e.name)[:_CUT_AT], _is_cut),
)


class Match(NamedTuple):
    old: Entrant
    new: Entrant
    rule: Rule

    def __str__(self) -> str:
        return f'"{self.old.name}" is taken to be "{self.new.name}", by {self.rule.evidence}.'


class Matching(NamedTuple):
    ids: dict[int, int]  # from the old ids to the new
    inexact: tuple[Match, ...]  # the matches whose two names differ
    candidates: Mapping[int, list[Entrant]]  # for an unmatched id: several, or claimed by another


def match_entrants(
    old: Iterable[Entrant], new: Iterable[Entrant], rules: Sequence[Rule] = ANY_ORDER
) -> Matching:
    """Match two lists one to one. Each rule in turn matches those whom it fits unambiguously."""
    unmatched, targets = list(old), list(new)
    inexact: list[Match] = []
    ids: dict[int, int] = {}
    candidates: dict[int, list[Entrant]] = {}
    for rule in rules:
        keyed = [(entrant, key) for entrant in unmatched if (key := rule.key(entrant))]
        by_key: dict[Hashable, list[Entrant]] = defaultdict(list)
        for target in targets if keyed else ():
            by_key[rule.key(target)].append(target)
        if keyed and rule is NAME:
            by_key.update(_by_former_name(targets) | by_key)
        taken, options = set(ids.values()), []
        for entrant, key in keyed:
            if fitting := [other for other in by_key[key] if rule.fits(entrant.name, other.name)]:
                candidates.setdefault(entrant.id, fitting)
                options.append((entrant, [other for other in fitting if other.id not in taken]))
        claims = Counter(other.id for _, free in options for other in free)
        for entrant, free in options:
            if len(free) == 1 and claims[free[0].id] == 1:
                ids[entrant.id] = free[0].id
                del candidates[entrant.id]
                if entrant.name != free[0].name:
                    inexact.append(Match(entrant, free[0], rule))
        unmatched = [entrant for entrant in unmatched if entrant.id not in ids]
    return Matching(ids, tuple(inexact), candidates)


def is_formerly(heading: str) -> bool:
    """Whether a column of the entry list holds former names: "formerly", "formerly 2" and so on."""
    return heading.casefold().rstrip("0123456789 ") == "formerly"


def former_names(entrant: Entrant) -> list[str]:
    """Their names before a correction, which results, controls and locks may still hold."""
    return [cell for heading, cell in entrant.columns if is_formerly(heading)]


def formerly_columns(names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Former names, each with its heading, as `Entrant.columns` holds them."""
    return tuple((f"formerly {n}".removesuffix(" 1"), name) for n, name in enumerate(names, 1))


def present_names(entrants: Iterable[Entrant]) -> dict[str, str]:
    """What each corrected name has become, by `name_key`."""
    return {name_key(old): entrant.name for entrant in entrants for old in former_names(entrant)}


def _by_former_name(entrants: Iterable[Entrant]) -> dict[Hashable, list[Entrant]]:
    found: dict[Hashable, list[Entrant]] = {}
    for entrant in entrants:
        for key in set(map(name_key, former_names(entrant))):
            found.setdefault(key, []).append(entrant)
    return found


def _with_number(event: Tournament, number: str) -> list[Entrant]:
    return [entrant for entrant in event.entrants if str(entrant.id) == number]


class Directory:
    """Looks up whole names only, so that an arbiter's ruling never falls on a similar name."""

    def __init__(self, event: Tournament) -> None:
        self._event = event
        self._by_words = defaultdict(list)
        self._former = _by_former_name(event.entrants)
        for entrant in event.entrants:
            self._by_words[in_any_order(entrant.name)].append(entrant)

    def find(self, name: str) -> list[Entrant]:
        """Those with this name now or formerly, else with this start number, else recoded."""
        found = self._by_words.get(in_any_order(name), [])
        exact = [entrant for entrant in found if name_key(entrant.name) == name_key(name)]
        recoded = (entrant for entrant in self._event.entrants if is_recoded(name, entrant.name))
        former = self._former.get(name_key(name))
        return exact or former or found or _with_number(self._event, name) or list(recoded)

    def only(self, name: str) -> Entrant:
        found = self.find(name)
        if len(found) > 1:
            numbers = " or ".join(str(entrant.id) for entrant in found)
            message = f'{len(found)} entrants are called "{name}".'
            raise InputError(message, f"Give the start number, {numbers}, in place of the name.")
        if not found:
            suggestion = did_you_mean(name, (entrant.name for entrant in self._event.entrants))
            remedy = suggestion or "Write the name as the tournament file has it."
            raise InputError(f'No entrant is called "{name}".', remedy)
        return found[0]


def find_entrant(event: Tournament, text: str) -> Entrant:
    """By whole name, else by start number, else by words or parts of words in any order."""
    key = name_key(text)
    names = {entrant: name_key(entrant.name) for entrant in event.entrants}
    number, words = key.removeprefix("#"), set(key.split())
    found = (
        [entrant for entrant, name in names.items() if name == key]
        or _with_number(event, number)
        or [entrant for entrant, name in names.items() if words and words <= set(name.split())]
        or [entrant for entrant, name in names.items() if words and all(w in name for w in words)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        fitting = listed(f"{entrant.name} (#{entrant.id})" for entrant in found)
        raise InputError(f'"{text}" fits {fitting}.', "Give more of the name, or the start number.")
    parts = [word for entrant in names for word in entrant.name.replace(",", " ").split()]
    hint = did_you_mean(text, [*parts, *(entrant.name for entrant in names)])
    raise InputError(f'No entrant is called "{text}".', hint or "Give a name or a start number.")


def closest_likeness(name: str, event: Tournament) -> float:
    """From 0 to 1, how nearly a name is some entrant's, or a part of one such as the surname."""
    typed = name_key(name)
    spellings = set()
    for entrant in event.entrants:
        words = name_key(entrant.name).split()
        spellings |= {" ".join(words[at:] + words[:at]) for at in range(len(words))}
        spellings |= set() if " " in typed else set(words)
    return max((likeness(typed, spelling) for spelling in spellings), default=0)


def shares_a_word(name: str, event: Tournament) -> bool:
    """Whether a word of the name is like a word of some entrant's, or a short form of one."""
    words = {word for entrant in event.entrants for word in name_key(entrant.name).split()}
    return any(
        typed[:3] == word[:3] or likeness(typed, word) >= RESEMBLES
        for typed in name_key(name).split()
        for word in words
    )
