"""Advice that names a command or a line of the settings file, where the console has a form."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self


class Widget(StrEnum):
    """The part of the console that carries a piece of advice out."""

    ENTRANTS = "Entrants"
    SETTINGS = "Settings"
    PAIR_AGAIN = "Pair again"


class Advice(str):
    """Text for commands and `status.txt`, which also holds its wording for the console.

    That is empty where the console shows the same thing in another way.
    """

    in_console: str
    widgets: frozenset[Widget]

    def __new__(cls, text: str, in_console: str = "", *widgets: Widget) -> Self:
        advice = super().__new__(cls, text)
        advice.in_console, advice.widgets = in_console, frozenset(widgets)
        return advice


def in_console(message: object) -> str:
    text = _text(message)
    return text.in_console if isinstance(text, Advice) else text


def widgets_of(messages: Iterable[object]) -> set[Widget]:
    texts = map(_text, messages)
    return {widget for text in texts if isinstance(text, Advice) for widget in text.widgets}


def joined(*parts: str, by: str = " ") -> str:
    """Join the parts that are not empty. Unlike `str.join`, this keeps both wordings."""
    text = by.join(filter(None, parts))
    if not any(isinstance(part, Advice) for part in parts):
        return text
    return Advice(text, by.join(filter(None, map(in_console, parts))), *widgets_of(parts))


def _text(message: object) -> str:
    return message if isinstance(message, str) else message.__str__()


def under_settings(text: str, in_console: str) -> Advice:
    """`in_console` is a sentence without its end, and names a field of the Settings form."""
    return Advice(text, f"{in_console} under Settings.", Widget.SETTINGS)


def use_system(lead: str, system: str) -> Advice:
    """Finish a sentence that `lead` begins, by naming a Swiss system."""
    name = {"dutch": "FIDE's Dutch system", "swiss": "the Bayesian Swiss"}[system]
    return under_settings(f'{lead} use "system: {system}".', f"{lead} choose {name}")


SET_ROUNDS = under_settings('Set "rounds:" in pairwatch.yaml.', "Set the number of rounds")


def or_pair_again(condition: str, purpose: str = "") -> Advice:
    return Advice(
        f'{condition} run "pairwatch pair --redo FOLDER"{purpose}.',
        f'{condition} press "Pair again"{purpose}.',
        Widget.PAIR_AGAIN,
    )
