"""Name an entrant in a control so that it still means them after a renumbering."""

import re
from collections.abc import Callable

from pairwatch.core.errors import InputError
from pairwatch.core.identity import Directory
from pairwatch.core.model import Entrant, name_key

# What tells namesakes apart, with the most lasting first.
_DETAILS: dict[str, Callable[[Entrant], str]] = {
    "FIDE id": lambda entrant: entrant.fide_key,
    "born": lambda entrant: entrant.birth,
    "club": lambda entrant: entrant.club.replace(";", " "),
    "federation": lambda entrant: entrant.federation,
    "rating": lambda entrant: f"{entrant.rating:g}" if entrant.rating else "",
    "number": lambda entrant: str(entrant.id),
}
_WITH_DETAIL = re.compile(rf"(.+?) \[({'|'.join(_DETAILS)}) (.+)\]")


def reference(directory: Directory, entrant: Entrant) -> str:
    """The name, and for a namesake a detail as well: "Smith, Jo [club Rooks]"."""
    if not entrant.name.strip():
        return str(entrant.id)
    others = [other for other in directory.find(entrant.name) if other.id != entrant.id]
    if not others:
        return entrant.name
    label, text = next(
        (label, text)
        for label, detail in _DETAILS.items()
        if (text := detail(entrant).strip())
        and all(name_key(detail(other)) != name_key(text) for other in others)
    )
    return f"{entrant.name} [{label} {text}]"


def referred_to(directory: Directory, text: str) -> Entrant:
    """The one entrant with this name, start number or name and detail."""
    if len(named := directory.find(text)) > 1:
        choices = " or ".join(f'"{reference(directory, entrant)}"' for entrant in named)
        raise InputError(f'{len(named)} entrants are called "{text}".', f"Name {choices}.")
    if named or not (parts := _WITH_DETAIL.fullmatch(text)):
        return directory.only(text)
    name, label, wanted = parts.groups()
    named = directory.find(name)
    found = [entrant for entrant in named if name_key(_DETAILS[label](entrant)) == name_key(wanted)]
    if len(found) != 1:
        choices = " or ".join(f'"{reference(directory, entrant)}"' for entrant in named)
        remedy = f"Name {choices}." if named else "Write the name as the tournament file has it."
        raise InputError(f'"{text}" does not fit exactly one entrant.', remedy)
    return found[0]
