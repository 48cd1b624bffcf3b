"""The arbiter's controls: the settings that are lists of people, boards or rounds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pairwatch.core.errors import InputError
from pairwatch.core.model import MAX_ROUNDS, ByeKind, Side
from pairwatch.core.validate import PRIOR_RANGES
from pairwatch.job.settings import values


@dataclass(frozen=True)
class Control:
    kind: str
    fields: Mapping[str, Any]
    file: str
    line: int
    for_one_event: bool = False  # it stands under `events:`

    def error(self, message: str, remedy: str) -> InputError:
        return InputError(message, remedy, self.file, self.line)


class Shape(NamedTuple):
    fields: Mapping[str, Callable[[str], object]]  # a bare value stands for the first
    required: tuple[str, ...]
    meaning: str
    example: str
    by_column: bool = False  # any other key is a heading of the entry list


_round = values.whole(1, MAX_ROUNDS)
_points = values.number(0, 1000)


def _rounds(text: str) -> tuple[int, ...]:
    wanted = ValueError(f'Write rounds like "3", "1-4" or "2, 5", up to {MAX_ROUNDS}.')
    rounds: list[int] = []
    for part in re.split(r"[,;&]| and ", text):
        first, _, last = (piece.strip() for piece in part.replace("–", "-").partition("-"))
        try:
            span = range(_round(first), _round(last or first) + 1)
        except ValueError:
            raise wanted from None
        if not span:
            raise wanted
        rounds += span
    return tuple(sorted(set(rounds)))


def _side(text: str) -> Side:
    word = values.one_of(("white", "black", "home", "away"))(text)
    return Side.HOME if word in ("white", "home") else Side.AWAY


def _bye_kind(text: str) -> ByeKind:
    kind = re.sub(r"[- ]point(?: bye)?$", "", text, flags=re.IGNORECASE)
    return ByeKind(values.one_of(("half", "zero", "full", "absent"))(kind))


def _result(text: str) -> tuple[float, float]:
    sides = re.split(r"[-–:]", text.replace("1/2", "½").replace(" ", ""))
    if len(sides) != 2:
        raise ValueError('Write a result like "1-0" or "0.5-0.5".')
    return _points(sides[0]), _points(sides[1])


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(";") if name.strip())


def _several_names(text: str) -> tuple[str, ...]:
    if len(names := _names(text)) < 2:
        raise ValueError("Give two or more names, with semicolons between them.")
    return names


_PRIOR = {field: values.number(*bounds) for field, bounds in PRIOR_RANGES.items()}

SYNONYMS = {
    "player": "name",
    "team": "name",
    "home": "white",
    "away": "black",
    "color": "colour",
    "side": "colour",
    "round": "rounds",
    "rounds": "round",
    "from": "round",
    "withdrawals": "withdrawn",
    "pins": "pinned",
    "tie_breaks": "tiebreaks",
    "with": "rankings_from",
    "colors": "colours",
    "first_color": "first_colour",
}

CONTROLS = {
    "withdrawn": Shape(
        {"name": str, "round": _round},
        ("name",),
        "Entrants who have left. Without a round, they are out after their last game.",
        "- Avocet\n- name: Bittern\n  round: 4",
    ),
    "returned": Shape(
        {"name": str, "round": _round},
        ("name", "round"),
        "Withdrawn entrants who play again from this round. They were absent in between.",
        "- name: Bittern\n  round: 6",
    ),
    "late_entries": Shape(
        {
            "name": str,
            "round": _round,
            "points": _points,
            "club": str,
            "federation": str,
            "formerly": _names,
            **_PRIOR,
        },
        ("name",),
        "Entrants who join late. The points are for each round missed.",
        "- name: Jay\n  rating: 1700\n  round: 3\n  points: 0.5",
    ),
    "byes": Shape(
        {"name": str, "rounds": _rounds, "kind": _bye_kind},
        ("name", "rounds"),
        "Requested byes and absences. The kind is half (the default), zero, full or absent.",
        "- name: Curlew\n  round: 3\n  kind: half",
    ),
    "pinned": Shape(
        {"white": str, "black": str, "round": _round},
        ("white", "black", "round"),
        'Boards that you fix yourself. The rest are paired around them. Black may be "bye".',
        "- round: 3\n  white: Egret\n  black: Fulmar",
    ),
    "postponed": Shape(
        {"white": str, "black": str, "round": _round, "result": _result},
        ("white", "black"),
        "Games to be played later. The result, a draw by default, counts for pairing only.",
        "- white: Dunlin\n  black: Curlew\n  result: 0.5-0.5",
    ),
    "colours": Shape(
        {"name": str, "colour": _side, "rounds": _rounds},
        ("name", "colour"),
        "A forced colour: white, black, home or away. Without rounds, it holds in all.",
        "- name: Gannet\n  colour: white\n  round: 3",
    ),
    "bans": Shape(
        {
            "between": _several_names,
            "same": str,
            "club": str,
            "federation": str,
            "rounds": _rounds,
            "soft": values.switch,
        },
        (),
        "Who may not meet, by name or by column. A soft ban gives way to keep score groups whole.",
        "- between: Avocet; Hobby\n- same: club\n  rounds: 1-2\n  soft: yes",
        by_column=True,
    ),
    "priors": Shape(
        {"name": str, **_PRIOR},
        ("name",),
        "What you know of an entrant's strength: rating and rd in Elo, or mu and variance.",
        "- name: Ibis\n  rating: 1900\n  rd: 250",
    ),
}
