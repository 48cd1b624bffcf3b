"""Hand over an analysis, which is text for people or JSON for scripts."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pairwatch.adapters.common.text import text_file
from pairwatch.adapters.formats.json import Json, dump
from pairwatch.cli.one_shot import hand_over
from pairwatch.core.errors import InputError

_NOT_TEXT = (".json", ".csv", ".xlsx", ".xml", ".html", ".trf")


def kind_of(to: str | None, output: str | None) -> str:
    """Whether text or json is asked for."""
    ending = Path(output or "").suffix.lower()
    kind = (to or (ending[1:] if ending in _NOT_TEXT else "text")).lower()
    if kind not in ("text", "json"):
        message = f'This cannot be written as "{kind}".'
        if to or not output:
            raise InputError(message, "Choose text or json.")
        raise InputError(message, "Choose text or json: end the name in .txt or .json.", output)
    return kind


def show(
    lines: Iterable[str], body: Json, to: str | None, output: str | None, inputs: Sequence[Path]
) -> None:
    """`to` and `output` are the command's own: those of the settings file are for tables."""
    data = dump(body) if kind_of(to, output) == "json" else text_file(lines)
    hand_over(data, output, inputs)
