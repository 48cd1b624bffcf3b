"""Hand over an analysis or a list, as text for people or in a format for scripts."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pairwatch.adapters.common.text import text_file
from pairwatch.adapters.formats.json import Json, dump
from pairwatch.adapters.listing import KINDS, Listing
from pairwatch.cli.delivery import hand_over
from pairwatch.cli.replacing import ending_of
from pairwatch.cli.terminal import say
from pairwatch.core.errors import InputError

_NOT_TEXT = (".json", ".csv", ".xlsx", ".xml", ".html", ".trf")


def kind_of(to: str | None, output: str | None, kinds: Sequence[str] = ("text", "json")) -> str:
    """Which of `kinds` is asked for, by name or else by the ending of the output."""
    kind = (to or (ending[1:] if (ending := ending_of(output)) in _NOT_TEXT else "text")).lower()
    if kind not in kinds:
        message = f'This cannot be written as "{kind}".'
        if to or not output:
            raise InputError(message, f"Choose {' or '.join(kinds)}.")
        endings = " or ".join(".txt" if name == "text" else f".{name}" for name in kinds)
        raise InputError(
            message, f"Choose {' or '.join(kinds)}: end the name in {endings}.", output
        )
    return kind


def show(
    lines: Iterable[str], body: Json, to: str | None, output: str | None, inputs: Sequence[Path]
) -> None:
    """Write the lines as text, or the body as JSON.

    `to` and `output` are the command's own options. Those of the settings file are for tables.
    """
    data = dump(body) if kind_of(to, output) == "json" else text_file(lines)
    hand_over(data, output, inputs)


def show_listing(
    listing: Listing, to: str | None, output: str | None, inputs: Sequence[Path]
) -> None:
    kind = kind_of(to, output, KINDS)
    hand_over(listing.written(kind), output, inputs)
    for note in listing.notes if kind in ("csv", "xlsx") else ():
        say(note)
