"""The views that are only plain tables, which one template draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pairwatch.core.model import Entrant


class Head(NamedTuple):
    label: str
    style: str = ""  # the class of the column's cells


class Seated(NamedTuple):
    """A player's name beside a mark of their colour."""

    player: str
    side: str  # "home" or "away"


class Line(NamedTuple):
    about: Sequence[int]  # the entrants by whom a search finds it
    cells: Sequence[str | Seated | Entrant]  # an entrant becomes a link to their card


@dataclass(frozen=True, slots=True)
class Table:
    heads: Sequence[Head]
    lines: Sequence[Line]


@dataclass(frozen=True)
class View:
    id: str
    tab: str
    heading: str
    tables: Sequence[Table]
    note: str = ""
    legend: Mapping[str, str] = field(default_factory=dict)
