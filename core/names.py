"""Find an entrant by what somebody typed."""

from collections import defaultdict

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import Entrant, Tournament, name_key


def in_any_order(name: str) -> str:
    """A key that is the same whether or not the surname comes first."""
    return " ".join(sorted(name_key(name).split()))


class Directory:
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
