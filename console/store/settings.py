"""`pairwatch-console.yaml` as entries: one for each setting, and one for each control."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

import yaml

from pairwatch.adapters.source import Source
from pairwatch.console.store.steps import Entries, Layout, register
from pairwatch.core.model import name_key
from pairwatch.job.settings.console_file import CONSOLE_FILE, REPLACES, setter_of
from pairwatch.job.settings.controls import CONTROLS, Control
from pairwatch.job.settings.file import Configuration
from pairwatch.job.settings.keys import REPEATABLE, VERSION

_HEADING = """\
# What was entered in the pairwatch console, which rewrites this file.
# Settings of your own belong in pairwatch.yaml.
"""
# These decide which files make an event, so they are read before any event has a name.
_FOR_THE_FOLDER = ("entry_list", "encoding", "lone_names", "sections")


class _Dumper(yaml.SafeDumper):
    """Every value is read as text, so only one that looks empty needs quotation marks."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith(":null")]
        for first, resolvers in yaml.SafeDumper.yaml_implicit_resolvers.items()
    }

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def file_in(place: str) -> str:
    """The file's name within the watched folder. It lies beside the event's own files."""
    return str(PurePosixPath(place, CONSOLE_FILE))


def entry_key(event: str, key: str, item: Any = None) -> str:
    """The key of a setting. `item` is one control, or one value of a key that may be repeated."""
    return json.dumps([event, key, item], sort_keys=True, ensure_ascii=False)


def _read(data: bytes) -> Entries:
    source = Source(CONSOLE_FILE, data)
    Configuration([source]).settings()  # raises with the line, if it was spoilt by hand
    top = yaml.load(source.text, yaml.BaseLoader) or {}
    top.pop("version", None)
    entries: Entries = {}
    for event, section in {**(top.pop("events", None) or {}), "": top}.items():
        replaced = (section or {}).pop(REPLACES, None) or {}
        for key, value in (section or {}).items():
            if key in CONTROLS or key in REPEATABLE:
                items = value if isinstance(value, list) else [value]
                entries |= {entry_key(event, key, item): item for item in items if item}
            else:
                entries[entry_key(event, key)] = {"value": value, REPLACES: replaced.get(key, "")}
    return entries


def _write(entries: Entries) -> bytes:
    sections: dict[str, dict[str, Any]] = {"": {"version": str(VERSION)}}
    for written, entry in entries.items():
        event, key, item = json.loads(written)
        section = sections.setdefault(event, {})
        if item is not None:
            section.setdefault(key, []).append(entry)
            continue
        section[key] = entry["value"]
        if entry[REPLACES]:
            section.setdefault(REPLACES, {})[key] = entry[REPLACES]
    top = sections.pop("") | ({"events": sections} if sections else {})
    text = yaml.dump(top, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=10_000)
    return (_HEADING + text).encode()


SETTINGS = register(Layout("settings", _read, _write))


@lru_cache(maxsize=4096)
def _control(written: str) -> Control | None:
    event, key, item = json.loads(written)
    if key not in CONTROLS:
        return None
    source = Source(CONSOLE_FILE, _write({written: item}))
    return Configuration([source]).settings(event).controls[0]


def event_of(written: str) -> str:
    return str(json.loads(written)[0])


def controls_of(entries: Entries, event: str) -> dict[str, Control]:
    """An event's controls, by the keys of their entries."""
    own = (key for key in entries if name_key(event_of(key)) in ("", name_key(event)))
    return {key: control for key in own if (control := _control(key))}


def moved_entries(entries: Entries, earlier: str, event: str | None) -> Entries:
    """The changes that give a section's entries to an event, or to none. Its own ones stay."""
    changes: Entries = {}
    for written, entry in entries.items():
        section, key, item = json.loads(written)
        if section == earlier:
            changes[written] = None
            if event and (new := entry_key(event, key, item)) not in entries:
                changes[new] = entry
    return changes


def setting_changes(configuration: Configuration, event: str, given: Mapping[str, str]) -> Entries:
    """The entries that set these keys. An empty text takes the console's value away."""
    by_hand = configuration.layers(event, console=False)
    changes: Entries = {}
    for key, text in given.items():
        section = "" if key in _FOR_THE_FOLDER else configuration.console_name(event)
        if key in REPEATABLE:
            changes[entry_key(section, key, text)] = text
        else:
            hand = setter_of(key, by_hand)
            entry = {"value": text, REPLACES: hand.texts[key] if hand else ""}
            changes[entry_key(section, key)] = entry if text else None
    return changes
