"""The commented settings file that `pairwatch init` writes."""

from textwrap import indent

from pairwatch.job.settings.controls import CONTROLS
from pairwatch.job.settings.keys import KEYS, VERSION

_INTRODUCTION = f"""\
# Settings for pairwatch. A running daemon reads them again each time that you save.
# Every setting is optional. To use one, delete the "#" at the start of its lines.
# The values shown are examples.

version: {VERSION}
"""
_EVENTS = "events:\n  Spring Open B:\n    rounds: 7\n    withdrawn:\n      - Kestrel"


def template() -> str:
    blocks = [
        *((key.meaning, f"{name}: {key.example}") for name, key in KEYS.items()),
        *(
            (control.meaning, f"{name}:\n{indent(control.example, '  ')}")
            for name, control in CONTROLS.items()
        ),
        ("Settings for one of several events in this folder, under its name.", _EVENTS),
    ]
    return _INTRODUCTION + "".join(
        f"\n## {meaning}\n{indent(example, '#')}\n"
        for meaning, example in blocks
        if not example.startswith("version:")
    )
