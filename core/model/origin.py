"""What the files say of an event, beyond its entrants and results."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from pairwatch.core.errors import Notice


class Structure(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round robin"
    DOUBLE_ELIMINATION = "double elimination"


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a file or its host says that the event is."""

    structure: Structure
    evidence: str  # completes "because ...", as in "record 192 says FIDE_DUTCH"
    fide_system: str = ""  # the coded type, where it names one of FIDE's Swiss systems
    assumed: bool = False  # only the host's custom, which the results may overrule
    from_settings: bool = False  # the arbiter's word, which says nothing of the start numbers


@dataclass(frozen=True, slots=True)
class PrintedRank:
    """The rank that a file prints for an entrant, and the points that they have in that file."""

    entrant: int
    rank: int
    points: float


@dataclass(frozen=True, slots=True)
class Ending:
    """What shows that an event ends with a round, in a file that need not plan any."""

    round: int
    evidence: str  # completes "because ..."


@dataclass(frozen=True, slots=True)
class Origin:
    """What the files say of the event, and how much of it they hold."""

    entrants_listed: bool = True  # false where entrants are known only from their games
    numbered: bool = True  # false where ids are not start numbers, and say nothing of seeding
    gaps: tuple[Notice, ...] = ()  # what the files lack: any stops the pairing, a `Gap` ranking too
    declared: Declaration | None = None
    start_date: date | None = None
    printed_ranks: tuple[PrintedRank, ...] = field(default=(), compare=False)
    ending: Ending | None = field(default=None, compare=False)

    @property
    def fide_system(self) -> str:
        return self.declared.fide_system if self.declared else ""

    @property
    def stated(self) -> Declaration | None:
        """The declaration, unless it is only the host's custom."""
        return self.declared if self.declared and not self.declared.assumed else None
