"""Find an entrant by what somebody typed."""

from collections import defaultdict
from difflib import SequenceMatcher

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import Entrant, Tournament, name_key
from pairwatch.core.wording import listed


def in_any_order(name: str) -> str:
    """A key that is the same whether or not the surname comes first."""
    return " ".join(sorted(name_key(name).split()))


def likeness(first: str, second: str) -> float:
    """From 0 to 1, how nearly two names are spelled alike."""
    return SequenceMatcher(None, first.casefold(), second.casefold()).ratio()


class Directory:
    """Takes whole names only, since a control must never fall on somebody by a likeness."""

    def __init__(self, event: Tournament) -> None:
        self._event = event
        self._by_words = defaultdict(list)
        for entrant in event.entrants:
            self._by_words[in_any_order(entrant.name)].append(entrant)

    def find(self, name: str) -> list[Entrant]:
        """Those with this name, or else with this start number."""
        found = self._by_words.get(in_any_order(name), [])
        exact = [entrant for entrant in found if name_key(entrant.name) == name_key(name)]
        return exact or found or [one for one in self._event.entrants if str(one.id) == name]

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
    number, words = key.removeprefix("#"), key.split()
    found = (
        [one for one, name in names.items() if name == key]
        or [one for one in names if str(one.id) == number]
        or [one for one, name in names.items() if words and set(words) <= set(name.split())]
        or [one for one, name in names.items() if words and all(word in name for word in words)]
    )
    if len(found) == 1:
        return found[0]
    if found:
        fitting = listed(f"{one.name} (#{one.id})" for one in found)
        raise InputError(f'"{text}" fits {fitting}.', "Give more of the name, or the start number.")
    parts = [word for one in names for word in one.name.replace(",", " ").split()]
    hint = did_you_mean(text, [*parts, *(one.name for one in names)])
    raise InputError(f'No entrant is called "{text}".', hint or "Give a name or a start number.")
