"""The console's settings file, which lies over `pairwatch.yaml`. The later decision counts."""

from collections.abc import Sequence
from dataclasses import replace

from pairwatch.core.errors import Notice
from pairwatch.job.files import base_name
from pairwatch.job.settings.keys import REPEATABLE, Layer, Settings

CONSOLE_FILE = "pairwatch-console.yaml"
REPLACES = "replaces"


def is_console_file(name: str) -> bool:
    return base_name(name).casefold() == CONSOLE_FILE


def setter_of(key: str, layers: Sequence[Layer]) -> Layer | None:
    return next((layer for layer in reversed(layers) if key in layer.changes), None)


def laid_over(settings: Settings, console: Layer, by_hand: Sequence[Layer]) -> Settings:
    """Apply a layer of the console's file, except for keys that were since changed by hand."""
    changes, notices = dict(console.changes), list(settings.notices)
    for key, value in console.changes.items():
        hand = setter_of(key, by_hand)
        if hand is None or hand.changes[key] == value:
            continue
        ours, theirs = f'"{key}: {console.texts[key]}"', f'"{key}: {hand.texts[key]}"'
        if key in REPEATABLE:
            changes[key] = (*hand.changes[key], *value)
        elif hand.texts[key].casefold() == console.replaces.get(key, "").casefold():
            message = f"{theirs} is not used, because {ours} was set in the console afterwards."
            notices.append(Notice(message, "Change it there, or edit this line.", hand.file))
        else:
            del changes[key]
            message = f"{theirs} is used, because it was written after the console set {ours}."
            notices.append(Notice(message, file=hand.file))
    settings = settings.updated(changes, console.controls)
    from_console = settings.from_console.union(changes)
    return replace(settings, from_console=from_console, notices=tuple(notices))
