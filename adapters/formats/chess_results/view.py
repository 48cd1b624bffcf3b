"""A reading of one view, with what is needed to fit it to the other views of its event."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from pairwatch.adapters.common.numbering import Ids
from pairwatch.adapters.contract import Reading
from pairwatch.adapters.merge.gaps import ALL_ROWS as ALL_ROWS
from pairwatch.adapters.merge.gaps import MISSING_ROW as MISSING_ROW
from pairwatch.core.errors import Gap

ROW_LIMIT = 150  # the site shows no more unless it is asked to
MAY_BE_CUT = f"The list has exactly {ROW_LIMIT} rows, which is where chess-results cuts one."
EXPORT = 'Export "Starting rank crosstable" with all its rows (art=5&zeilen=99999 in the address).'


class Holds(Enum):
    ENTRANTS = auto()
    TOTALS = auto()  # entrants and their points, but no games
    PLAYERS = auto()  # of the teams, who are not the event's entrants
    ABSENCES = auto()
    ROUNDS = auto()
    GRID = auto()  # all games, under rounds that we numbered
    EVERYTHING = auto()


@dataclass(frozen=True)
class View(Reading):
    published: bool = True
    holds: Holds = Holds.EVERYTHING
    language: str = "en"
    cut: Gap | None = None  # rows are missing
    after_round: int = 0  # when `totals` stood
    totals: Mapping[int, float] = field(default_factory=dict)  # as printed beside the names
    latest_round: int = 0  # that the page's menu offers

    def with_start_numbers(self, ids: Ids) -> Self:
        totals = {ids[old]: points for old, points in self.totals.items()}
        return replace(super().with_start_numbers(ids), totals=totals)
