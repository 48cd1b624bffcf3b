"""What a page is made from."""

from dataclasses import dataclass, field

from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Pairing, Standings
from pairwatch.core.standings.prizes import Award


@dataclass(frozen=True)
class Announcement:
    """The round that players should be looking at."""

    pairing: Pairing
    provisional: bool = False
    draft: int | None = None
    playing: bool = False  # the event's own games hold it
    marked: frozenset[int] = frozenset()  # the entrants whose boards the arbiter must see to
    gone: tuple[Entrant, ...] = ()  # on a board, but no longer in the event


@dataclass(frozen=True)
class Contents:
    title: str
    # Messages may quote the arbiter's files and the page is public, so it is given none of them.
    needs_arbiter: bool = False
    event: Tournament = field(default_factory=Tournament)
    options: Options = field(default_factory=Options)
    announced: Announcement | None = None
    standings: Standings | None = None
    knockout: str | None = None  # the system, if the event is or has become a knockout
    folder: str = ""  # where the page lies, seen from the index
    awards: tuple[Award, ...] = ()
