"""Find `pairwatch.yaml`, and apply it and a command's options to the defaults."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from pairwatch.adapters.source import Source
from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.model import name_key
from pairwatch.job.files import load_source, path_key
from pairwatch.job.settings.console_file import is_console_file, laid_over
from pairwatch.job.settings.keys import KEYS, Layer, Settings
from pairwatch.job.settings.values import parsed

# Notepad adds ".txt" to a name it is given, and Windows hides that it did.
_FILE_NAME = re.compile(r"pairwatch\.ya?ml(\.txt)?", re.IGNORECASE)


def is_settings_file(name: str) -> bool:
    return _FILE_NAME.fullmatch(name) is not None or is_console_file(name)


def settings_among(paths: Iterable[Path]) -> Path | None:
    """The settings file that the user writes."""
    found = sorted(path for path in paths if _FILE_NAME.fullmatch(path.name))
    if len(found) > 1:
        message = f"There is a second settings file, {found[1].name}."
        raise InputError(message, "Keep one of the two.", found[0].name)
    return found[0] if found else None


def settings_paths(paths: Sequence[Path]) -> list[Path]:
    """Of one folder's files, the user's settings and then the console's."""
    own = settings_among(paths)
    return [*([own] if own else []), *(path for path in paths if is_console_file(path.name))]


def settings_files(folders: Iterable[Path]) -> list[Source]:
    paths = (path for folder in folders for path in settings_paths([*folder.glob("[pP]*")]))
    return [load_source(path, str(path)) for path in paths]


@dataclass(frozen=True)
class Configuration:
    """Where settings come from: files, the outermost folder's first, and then options."""

    files: Sequence[Source] = ()
    options: Mapping[str, str] | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)  # the console's sections, by title

    @property
    def sections(self) -> list[Layer]:
        return [section for source in self.files for section in _layer(source).sections]

    @property
    def console_sections(self) -> list[Layer]:
        return [section for section in self.sections if is_console_file(section.file)]

    def has_console_section(self, name: str) -> bool:
        return any(name_key(part.event) == name_key(name) for part in self.console_sections)

    def console_name(self, event: str) -> str:
        """The name under which the console keeps the event's entries."""
        return self.renamed.get(event, event)

    @property
    def earlier_results(self) -> set[str]:
        """The files that any event takes its priors from, named as by `path_key`."""
        layers = (*map(_layer, self.files), *self.sections)
        named = filter(None, (layer.changes.get("prior_from") for layer in layers))
        return {path_key(name).name for name in named}

    def layers(self, event: str, *, console: bool) -> list[Layer]:
        """The user's files or the console's, each followed by its section for the event."""
        files = (_layer(file) for file in self.files if is_console_file(file.name) == console)
        event = self.console_name(event) if console else event
        return [
            part
            for layer in files
            for part in (layer, *layer.sections)
            if part is layer or name_key(part.event) == name_key(event)
        ]

    def settings(self, event: str = "", over: Settings | None = None) -> Settings:
        """An event's settings: the user's files, then the console's, then the options."""
        settings, by_hand = over or Settings(), self.layers(event, console=False)
        for layer in by_hand:
            settings = settings.updated(layer.changes, layer.controls)
        for layer in self.layers(event, console=True):
            settings = laid_over(settings, layer, by_hand)
        options = (self.options or {}).items()
        settings = replace(settings, from_console=settings.from_console - {*(self.options or {})})
        return settings.updated({key: parsed(KEYS[key].parse, key, text) for key, text in options})


def as_options(given: Mapping[str, object]) -> dict[str, str]:
    """A command's options as settings. `None` means that one was not given."""
    if unknown := next((key for key in given if key not in KEYS), None):
        raise InputError(f'"{unknown}" is not a setting.', did_you_mean(unknown, KEYS))
    return {
        key: "; ".join(map(str, value)) if isinstance(value, list | tuple) else str(value).strip()
        for key, value in given.items()
        if value is not None
    }


def settings_of(options: Mapping[str, object], over: Settings | None = None) -> Settings:
    """The settings that a command's options give, without any file."""
    return Configuration((), as_options(options)).settings(over=over)


@lru_cache(maxsize=64)
def _layer(source: Source) -> Layer:
    # Most folders have no settings file, and need not wait for the YAML library to load.
    from pairwatch.job.settings.nodes import compose
    from pairwatch.job.settings.parsing import layer_of

    layer = layer_of(source, compose(source))
    # The same editor saved the names in this file and those in the others.
    encoding = layer.changes.get("encoding", source.legacy_encoding)
    if encoding == source.legacy_encoding:
        return layer
    source = replace(source, legacy_encoding=encoding)
    return layer_of(source, compose(source))
