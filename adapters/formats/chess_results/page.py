"""A page as lines of cells, from HTML, a workbook or text, and the event's details on it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from pairwatch.adapters.common.cells import parse_whole, tidy
from pairwatch.adapters.common.dates import possible_dates
from pairwatch.adapters.common.grid import Line
from pairwatch.adapters.common.scoring import usual_scoring
from pairwatch.adapters.formats.chess_results import labels
from pairwatch.adapters.formats.chess_results.header import (
    TITLE_LINES,
    Header,
    find_header,
    is_banner,
    sole_text,
)
from pairwatch.adapters.formats.chess_results.view import EXPORT, Holds, View
from pairwatch.adapters.source import Source
from pairwatch.core.errors import Notice, UnknownFormat
from pairwatch.core.model import (
    MAX_ENTRANTS,
    Declaration,
    Origin,
    Structure,
    Tournament,
)

_MENU = re.compile(r"(?:Rd\.|Тур) ?(\d{1,3})(?:/(\d{1,3}))?")
_ANNOTATION = re.compile(r"(?:tie ?break|tb|wtg|wertung|desempate|desp?|доп) ?(\d\d?) ?:", re.I)
_FOOTER = re.compile(r"chess-(?:tournament-)?results|^(?:annotation|anmerkung|anota|аннот)", re.I)
# In every language, an export's banner is a sentence that ends with the site's address.
_EXPORT_BANNER = re.compile(r"database|\S \S.* https?://\S*chess-results\.com\S*$", re.I)
_DETAIL = re.compile(r"[^:]{1,60} :(?: |$)")  # as in "Time control : 10+0", in any language
MOST_LINES = 2 * MAX_ENTRANTS  # no view of an event within the limits is longer
Place = tuple[int, int]  # a line's number and a column


@dataclass(frozen=True)
class Page:
    source: Source
    format: str
    lines: Sequence[Line]
    # Only a saved web page has these.
    title: str = ""
    offers_more: bool = False  # it links to the complete list
    start_numbers: Mapping[Place, int] = field(default_factory=dict)  # from the names' links
    has_white: Mapping[Place, bool] = field(default_factory=dict)  # from the colour marks

    @cached_property
    def _found(self) -> tuple[int, Header]:
        if found := find_header(self.lines):
            return found
        raise UnknownFormat(
            "This chess-results page has no table of entrants or results that pairwatch reads.",
            f'{EXPORT} Before round 1, export "Starting rank". '
            "Choose English, German, Spanish, Portuguese or Russian.",
            self.source.name,
        )

    @property
    def header(self) -> Header:
        return self._found[1]

    @property
    def above(self) -> Sequence[Line]:
        return self.lines[: self._found[0]]

    @cached_property
    def below(self) -> Sequence[Line]:
        """The lines from the header to the footer."""
        lines = self.lines[self._found[0] :]
        ends = (at for at, line in enumerate(lines) if at and _is_footer(line))
        return lines[: next(ends, None)]

    def rows(self) -> Iterator[Line]:
        """The table's rows, without repeated headers, captions and remarks."""
        for line in self.below:
            if not sole_text(line) and list(line.cells) != list(self.header.line.cells):
                self.check_width(line, self.header)
                yield line

    def check_width(self, line: Line, header: Header) -> None:
        width = max(header.line.width, len(header.line.cells))
        if len(line.cells) > width:
            raise self.source.error(
                f"The line has {len(line.cells)} cells, but the header has {width}.",
                "Export the page again, or put quotation marks around a cell that holds a comma.",
                line.number,
            )

    def view(self, event: Tournament, holds: Holds, **details: Any) -> View:
        whole = holds in (Holds.GRID, Holds.EVERYTHING)
        return View(event, self.source, self.format, whole=whole, holds=holds, **details)

    def notice(self, message: str, remedy: str = "", line: int | None = None) -> Notice:
        return Notice(message, remedy, self.source.name, line)

    @cached_property
    def _texts(self) -> list[str]:
        """The lines above the table. A separator may have split one in a text file."""
        return [
            tidy(", ".join(filter(None, line.cells)))
            for line in self.above
            if not line.cells[0].startswith("```")
        ]

    @cached_property
    def language(self) -> str:
        return labels.language_of([*self.header.line.cells, *self._texts])

    @cached_property
    def name(self) -> str:
        """An export names its event below the banner, and a pasted page above its details."""
        if self.title:
            return self.title
        end = next((at for at, text in enumerate(self._texts) if _is_preamble(text)), None)
        texts = self._texts[:end]
        banners = [at for at, text in enumerate(texts) if is_banner(text)]
        if banners and len(texts) - banners[-1] <= 2:
            return "".join(texts[banners[-1] + 1 :])
        if banners and _EXPORT_BANNER.search(texts[banners[-1]]):
            return texts[banners[-1] + 1]
        titles = [text for text in texts if not _DETAIL.match(text)] or texts[:1]
        return titles[-1] if titles and end is not None else ""

    def _detail(self, name: str) -> str:
        pairs = (re.split(" ?[:,] ?", text, maxsplit=1) for text in self._texts)
        wanted = labels.spellings(name)
        return next((pair[-1] for pair in pairs if labels.key(pair[0]) in wanted), "")

    @cached_property
    def menu(self) -> tuple[int, int]:
        """The latest round paired and the rounds planned, as in "Rd.1, Rd.2/7". 0 if not given."""
        links = [link for text in self._texts for link in _MENU.findall(text)]
        latest = max((int(paired) for paired, _ in links), default=0)
        return latest, max((int(planned or 0) for _, planned in links), default=0)

    @cached_property
    def annotation(self) -> dict[int, str]:
        """The names of the tie-breaks, by the number of their column."""
        names: dict[int, str] = {}
        for line in self.lines[self._found[0] + len(self.below) :]:
            parts = _ANNOTATION.split(", ".join(filter(None, line.cells)))
            names |= {int(parts[at]): tidy(parts[at + 1]) for at in range(1, len(parts), 2)}
        return names

    def event(self, matches: bool) -> Tournament:
        """What the page says of the event, apart from its table."""
        planned = parse_whole(self._detail("rounds")) or self.menu[1]
        self.source.check_limits(rounds=planned)
        return Tournament(
            name=self.name,
            chess=True,
            matches=matches,
            scoring=usual_scoring(matches),
            planned_rounds=planned if planned > 0 else None,
            origin=Origin(
                declared=self._declared(),
                start_date=next(iter(possible_dates(self._detail("date"))), None),
            ),
        )

    def _declared(self) -> Declaration:
        stated = self._detail("type")
        for structure in (Structure.SWISS, Structure.ROUND_ROBIN, Structure.KNOCKOUT):
            if any(
                spelling in labels.key(stated) for spelling in labels.spellings(structure.value)
            ):
                return Declaration(structure, f'the page says "{stated}"')
        return Declaration(Structure.SWISS, "most chess-results events are Swiss", assumed=True)


def within_limits(source: Source, lines: Iterable[Line]) -> list[Line]:
    """A page's lines. One that is too wide or too long is refused before the rest is read."""
    rest = iter(lines)
    kept = list(islice(rest, TITLE_LINES))
    if found := find_header(kept):
        source.check_limits(rounds=max(found[1].numbered("round"), default=(0, 0))[0])
    kept += islice(rest, MOST_LINES - len(kept))
    if len(kept) == MOST_LINES:
        source.check_limits(entrants=MOST_LINES)
    return kept


def _is_footer(line: Line) -> bool:
    text = next(filter(None, line.cells), "")
    return not text[:2].strip(".").isdigit() and bool(
        _ANNOTATION.match(text) or (len(line.cells) < 4 and _FOOTER.search(text))
    )


def _is_preamble(text: str) -> bool:
    """Whether a line is one of those between the event's name and its table."""
    label = labels.key(re.split("[:,]", text)[0])
    details = (labels.spellings(name) for name in ("rounds", "type", "date"))
    return bool(
        any(label in detail for detail in details)
        or label.startswith((*labels.spellings("updated"), "organizers", "federation"))
        or labels.CAPTION.match(text)
        or labels.ROUND_HEADING.match(text)
    )
