"""What readers return and what writers are given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple, Self

from pairwatch.adapters.common.numbering import Ids, in_id_order, renumbered
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, Question
from pairwatch.core.model import Game, Tournament
from pairwatch.core.options import DEFAULTS, Options
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.validate import check_event

TYPED_FORMAT = "console"  # the table of the results that were typed in the console


@dataclass(frozen=True)
class Reading:
    """What one file says. `event.name` is empty unless the file itself names its event."""

    event: Tournament
    source: Source
    format: str  # its name in the table of formats
    whole: bool = True  # an export of everything so far, rather than a part such as one round
    lines: Mapping[int, int] = field(default_factory=dict)  # where each id first appears
    notices: tuple[Notice, ...] = ()
    used_columns: tuple[str, ...] = ()  # a table's headings, as the file spells them
    unused_columns: tuple[str, ...] = ()
    assumes_bye_value: bool = False  # somebody had a bye, and the file does not say its worth
    guesses_matches: bool = False  # only its scores say whether results are games or matches
    host: str = ""  # the program that wrote it, as a key of `HOSTS`, if its format has several
    published: bool = False  # a web page: later copies update it, and names are turned or shortened
    rounds_known: bool = True  # false where the games are in rounds that the reader chose
    may_be_cut: bool = False  # a list of just as many rows as its site shows at once
    cut_remedy: str = ""  # what to do about a missing entrant, if the list may be cut short
    # Games by line, each with the winner that is named beside a score which is not level.
    named_winners: tuple[tuple[int, Game], ...] = ()
    # Rounds that were named and not numbered, each with the size of its bracket.
    stages: Mapping[int, int] = field(default_factory=dict)
    question: Question | None = None  # still open: the file was read under its first answer
    sections: Mapping[str, "Reading"] = field(default_factory=dict)  # what it says of each one
    sheet: str = ""  # its name, if this is one of several in a workbook
    section: str = ""  # the section whose share of a file this is

    def __post_init__(self) -> None:
        check_event(self.event, self.source.name, self.lines)

    @property
    def lists_entrants(self) -> bool:
        return self.event.origin.entrants_listed

    @property
    def numbered(self) -> bool:
        return self.event.origin.numbered

    @property
    def is_table(self) -> bool:
        """Whether it is a plain table or workbook of the arbiter's own."""
        return self.format in ("csv", "xlsx")

    @property
    def is_typed(self) -> bool:
        return self.format == TYPED_FORMAT

    def with_start_numbers(self, ids: Ids) -> Self:
        lines = {ids[old]: line for old, line in self.lines.items()}
        event = in_id_order(renumbered(self.event, ids)).with_origin(numbered=True)
        return replace(self, event=event, lines=lines)


def without(readings: Sequence[Reading], others: Sequence[Reading]) -> list[Reading]:
    """The readings less these very ones. An equal reading is another file's, and stays."""
    return [reading for reading in readings if not any(reading is other for other in others)]


@dataclass(frozen=True)
class Merged:
    """The one event that several readings make."""

    event: Tournament
    notices: tuple[Notice, ...]
    used: Sequence[tuple[Reading, Ids]]  # each reading that counts, and its entrants' new ids

    @property
    def readings(self) -> list[Reading]:
        return [reading for reading, _ in self.used]


# Merges readings, oldest first. A format's merge hook is given one, and calls it.
Combine = Callable[[Sequence[Reading]], Merged]


class Heading(NamedTuple):
    """What the settings add to the heading of a new file."""

    place: str = ""
    end_date: date | None = None
    arbiter: str = ""
    time_control: str = ""


@dataclass(frozen=True)
class Report:
    """What to write: the event, with its next round or its standings if they are given.

    `event` does not yet hold `pairing`. It may differ from the readings, by the arbiter's
    settings or by `--after-round`. A writer patches a reading of its own format if there is one.
    """

    event: Tournament
    readings: tuple[Reading, ...] = ()
    pairing: Pairing | None = None
    standings: Standings | None = None
    prior_readings: tuple[Reading, ...] = ()  # the files that gave only priors
    options: Options = DEFAULTS  # for a format that holds ranks even without `standings`
    heading: Heading = field(default=Heading())


@dataclass(frozen=True)
class Written:
    data: bytes
    losses: tuple[str, ...] = ()  # sentences: what the format could not hold, or had to invent
