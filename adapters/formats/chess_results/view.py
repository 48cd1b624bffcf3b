"""A reading of one view, with what is needed to fit it to the other views of its event."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from pairwatch.adapters.contract import Gap, Reading

ROW_LIMIT = 150  # the site shows no more unless it is asked to
MAY_BE_CUT = f"The list has exactly {ROW_LIMIT} rows, which is where chess-results cuts one."
ALL_ROWS = 'Click "Show complete list", or add &zeilen=99999 to the address, and export it again.'
MISSING_ROW = "(missing row {})"  # stands in for the name of an opponent past the cut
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
    holds: Holds = Holds.EVERYTHING
    language: str = "en"
    cut: Gap | None = None  # rows are missing
    after_round: int = 0  # when `totals` stood
    totals: Mapping[int, float] = field(default_factory=dict)  # as printed beside the names
    latest_round: int = 0  # that the page's menu offers
