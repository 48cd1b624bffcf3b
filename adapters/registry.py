"""The table of formats. A format's module is imported only when a file may be in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from pairwatch.adapters import unread
from pairwatch.adapters.common.start_numbers import is_whole_round_robin, write_by_seed
from pairwatch.adapters.contract import TYPED_FORMAT, Reading, Report, Written
from pairwatch.adapters.source import Source
from pairwatch.core.errors import (
    InputError,
    Question,
    UnknownFormat,
    did_you_mean,
    only_named_errors,
)

_PACKAGE = "pairwatch.adapters.formats"


class Adapter(Protocol):
    """What a format's module offers: the first two if it is read, the last if it is written."""

    def recognises(self, source: Source) -> bool: ...
    def read(self, source: Source) -> Reading: ...
    def write(self, report: Report) -> Written: ...


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    module: str
    suffix: str
    title: str
    reads: bool = True
    writes: bool = True
    names_event: bool = True  # its files say which event they belong to
    by_number: bool = False  # its readers take the start numbers for the seeds
    merge: str = ""  # a module with `merge(readings, combine)`, if one event has several files
    host: str = ""  # the key in `HOSTS` of the program that its files come from

    @property
    def adapter(self) -> Adapter:
        return cast(Adapter, import_module(self.module))

    def read_provisionally(self, source: Source) -> Reading:
        """Read a file before its event, and so its settings, are known. A question is kept."""
        try:
            return self.adapter.read(source)
        except Question as question:
            first = question.answers[0]
            if source.answer(first.key):
                raise
            assuming = replace(source, answers=(*source.answers, (first.key, first.value)))
            reading = self.read_provisionally(assuming)
            sections = {
                name: replace(part, source=source, question=question)
                for name, part in reading.sections.items()
            }
            return replace(reading, source=source, question=question, sections=sections)


def _own(name: str, module: str, suffix: str, title: str, **traits: Any) -> Format:
    return Format(name, f"{_PACKAGE}.{module}", suffix, title, **traits)


def _traits(host: str, **others: bool) -> dict[str, Any]:
    return {"host": host, "merge": f"{_PACKAGE}.{host}.merge", **others}


_SWISS_MANAGER = _traits("swiss_manager", names_event=False, by_number=True)
_VEGA = _traits("vega", names_event=False, by_number=True)
_ONLY_READ: dict[str, Any] = {"writes": False, "names_event": False}
_PGN = {**_ONLY_READ, "merge": f"{_PACKAGE}.pgn.merge"}
_CHALLONGE = _traits("challonge")
_CHESS_RESULTS = _traits("chess_results")


# Readers are tried in this order, so the looser formats come last.
_BUILT_IN = (
    _own("trf", "trf", ".trf", "FIDE TRF 06, 16, x and 26", host="trf", by_number=True),
    _own("trf-vega", "trf.vega", ".trf", "TRF for Vega", reads=False, by_number=True),
    _own("trf-sharly", "trf.sharly", ".trf", "TRF for Sharly Chess", reads=False, by_number=True),
    _own("lichess", "lichess", ".txt", "Lichess manual pairings", reads=False),
    _own(
        "engine", "engine", ".man", "A pairing engine's list of pairs", reads=False, by_number=True
    ),
    _own(TYPED_FORMAT, "table.typed", ".csv", "The console's table", **_ONLY_READ),
    _own("pgn", "pgn", ".pgn", "PGN tags", **_PGN),
    _own("swiss-manager", "swiss_manager.text", ".txt", "Swiss-Manager text", **_SWISS_MANAGER),
    _own("swiss-manager-xml", "swiss_manager.xml", ".xml", "Swiss-Manager XML", **_SWISS_MANAGER),
    _own("vega", "vega.text", ".txt", "Vega's folder files", **_VEGA),
    _own("bracket-xml", "bracket_xml.xml", ".xml", "Bracket XML", host="bracket_xml"),
    _own("challonge-xml", "challonge.xml", ".xml", "Challonge XML", **_CHALLONGE),
    _own("challonge-json", "challonge.json", ".json", "Challonge JSON", **_CHALLONGE),
    _own(
        "brackets-manager",
        "brackets_manager.json",
        ".json",
        "brackets-manager JSON",
        host="brackets_manager",
    ),
    _own(
        "chess-results-xlsx",
        "chess_results.xlsx",
        ".xlsx",
        "chess-results workbook",
        **_CHESS_RESULTS,
    ),
    _own(
        "chess-results-html", "chess_results.html", ".html", "chess-results page", **_CHESS_RESULTS
    ),
    _own(
        "chess-results-csv",
        "chess_results.text",
        ".csv",
        "chess-results CSV or pasted text",
        **_CHESS_RESULTS,
    ),
    _own("covariance", "covariance", ".csv", "Prior covariances", **_ONLY_READ),
    _own("xlsx", "table.xlsx", ".xlsx", "Plain workbook", host="table", names_event=False),
    _own("csv", "table", ".csv", "Plain table", host="table", names_event=False),
    _own("json", "json", ".json", "JSON for scripts", reads=False),
    _own("text", "text", ".txt", "Aligned text", reads=False),
)
FORMATS = {entry.name: entry for entry in _BUILT_IN}


@cache
def plugins() -> dict[str, Format]:
    """The formats that other packages add, through entry points that each name a `Format`."""
    from importlib.metadata import entry_points

    added = {}
    for point in entry_points(group="pairwatch.formats"):
        with only_named_errors(f"The plugin {point.value}"):
            entry: Format = point.load()
            if entry.name not in FORMATS:
                added[entry.name] = entry
    return added


def every_format() -> Iterator[Format]:
    """TRF cannot be mistaken, and comes before the search for plugins, which takes a while."""
    trf, *others = _BUILT_IN
    yield trf
    yield from plugins().values()
    yield from others


def format_of(reading: Reading) -> Format | None:
    return FORMATS.get(reading.format) or plugins().get(reading.format)


def detect(source: Source) -> Format:
    """Find a file's format from its content."""
    source.check_limits(size=len(source.data))
    for entry in every_format():
        if entry.reads and entry.adapter.recognises(source):
            return entry
    if source.data and (known := unread.by_content(source) or unread.by_name(source.name)):
        raise known
    if not source.text.strip():
        raise UnknownFormat("The file is empty.", "Save or export it again.", source.name)
    raise UnknownFormat(
        "This is not a tournament file that pairwatch reads.",
        'Export a TRF, or save a table with the header "name,rating" or '
        '"round,white,black,result". Above a plain list of names, put a line "Player".',
        source.name,
    )


def read(source: Source) -> Reading:
    return detect(source).adapter.read(source)


def read_provisionally(source: Source) -> Reading:
    return detect(source).read_provisionally(source)


def writer(name: str) -> Format:
    """Look up a format that can be written."""
    entry = FORMATS.get(name.lower()) or plugins().get(name)
    if entry is None or not entry.writes:
        names = [entry.name for entry in every_format() if entry.writes]
        remedy = did_you_mean(name, names) or f"Choose from {', '.join(names)}."
        raise InputError(f'"{name}" is not a format that pairwatch writes.', remedy)
    return entry


def write(report: Report, name: str) -> Written:
    entry = writer(name)
    return (
        write_by_seed(report, entry.adapter.write)
        if entry.by_number or (name in ("csv", "xlsx") and is_whole_round_robin(report))
        else entry.adapter.write(report)
    )


def for_suffix(suffix: str, readings: Sequence[Reading]) -> str:
    """The format that a file name asks for: an input's own if that fits, or if none does."""
    writers = {entry.name: entry.suffix for entry in every_format() if entry.writes}
    fitting = [name for name, ending in writers.items() if ending == suffix.lower()]
    own = [reading.format for reading in reversed(readings) if reading.format in writers]
    plain = [name for name in fitting if name in (suffix.lower()[1:], "text", "bracket-xml")]
    return ([name for name in own if name in fitting] or plain or fitting or own or ["text"])[0]
