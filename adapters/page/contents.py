"""What a page is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pairwatch.core.model import Entrant, Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Pairing, Standings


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
class Messages:
    """Sentences for the arbiter, already fit to be shown in public."""

    headline: str = ""
    urgent: Sequence[str] = ()
    others: Mapping[str, Sequence[str]] = field(default_factory=dict)  # under their headings


@dataclass(frozen=True)
class Contents:
    title: str
    messages: Messages = field(default_factory=Messages)
    event: Tournament = field(default_factory=Tournament)
    options: Options = field(default_factory=Options)
    announced: Announcement | None = None
    standings: Standings | None = None
    knockout: str | None = None  # the system, if the event is or has become a knockout
    folder: str = ""  # where the page lies, seen from the index
