"""Find and read `pairwatch.yaml`.

The YAML is only composed, never constructed: every value arrives as text with its line.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.daemon.settings.keys import KEYS, Settings

if TYPE_CHECKING:
    from yaml import Node

# Notepad adds ".txt" to a name it is given, and Windows hides that it did.
_FILE_NAME = re.compile(r"pairwatch\.ya?ml(\.txt)?", re.IGNORECASE)
_ONE_PER_LINE = 'Write one setting to a line, with a space after the colon: "system: swiss".'


def is_settings_file(name: str) -> bool:
    return _FILE_NAME.fullmatch(name) is not None


def settings_among(paths: Iterable[Path]) -> Path | None:
    found = sorted(path for path in paths if is_settings_file(path.name))
    if len(found) > 1:
        message = f"There is a second settings file, {found[1].name}."
        raise InputError(message, "Keep one of the two.", found[0].name)
    return found[0] if found else None


def with_file(settings: Settings, source: Source) -> Settings:
    """The settings with those of a file laid over them."""
    changes = {}
    for key, line, node in _entries(source, _compose(source)):
        if key not in KEYS:
            remedy = did_you_mean(key, KEYS) or f"The settings are {', '.join(KEYS)}."
            raise source.error(f'"{key}" is not a setting.', remedy, line)
        parts = node.value if node.tag.endswith(":seq") else [node]
        if not all(isinstance(getattr(part, "value", None), str) for part in parts):
            remedy = f'Write it like "{key}: {KEYS[key].example}".'
            raise source.error(f'"{key}" is not laid out as expected.', remedy, line)
        if not node.tag.endswith(":null"):
            text = "; ".join(part.value for part in parts)
            changes[key] = _parsed(key, text, source.name, line)
    return settings.updated(changes)


def with_options(settings: Settings, given: Mapping[str, object]) -> Settings:
    """The settings with a command's options laid over them. `None` means not given."""
    return settings.updated(
        {key: _parsed(key, str(value)) for key, value in given.items() if value is not None}
    )


def _parsed(key: str, text: str, file: str = "", line: int | None = None) -> object:
    try:
        return KEYS[key].parse(text.strip())
    except ValueError as wanted:
        raise InputError(f'"{text}" is not a value for {key}.', str(wanted), file, line) from None


def _compose(source: Source) -> "Node | None":
    import yaml

    # Tabs and no-break spaces come from editors and web pages, and look like spaces there.
    text = source.text.replace("\xa0", " ").expandtabs(4)
    try:
        node: Node | None = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        message = f"This is not valid YAML: {error.problem}."
        raise source.error(message, _ONE_PER_LINE, mark.line + 1 if mark else None) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise source.error("This is not plain text.", "Save it again as plain text.") from None
    return node


def _entries(source: Source, node: "Node | None") -> Iterator[tuple[str, int, "Node"]]:
    if node is None or node.tag.endswith(":null"):
        return
    if node.id != "mapping":  # type: ignore[attr-defined]
        raise source.error("This is not a setting.", _ONE_PER_LINE, node.start_mark.line + 1)
    seen = set()
    for name, value in node.value:
        key = re.sub(r"[-\s]+", "_", str(name.value).strip().casefold())
        line = name.start_mark.line + 1
        if key in seen:
            raise source.error(f'"{key}" is set twice.', "Delete one of the lines.", line)
        seen.add(key)
        yield key, line, value
