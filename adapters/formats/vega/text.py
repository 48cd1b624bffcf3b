"""The text files that Vega keeps in an event's folder, and a list of boards to enter by hand."""

import re

from pairwatch.adapters.common.fixed_width import split_lines
from pairwatch.adapters.contract import Reading, Report, Written
from pairwatch.adapters.formats.vega import crosstable, sorted_pairs
from pairwatch.adapters.source import Source
from pairwatch.core.errors import UnknownFormat

_STANDINGS = re.compile(r"^ *Pos +N +NAME .*\| *FRtg", re.IGNORECASE | re.MULTILINE)
_HEAD = 4096


def recognises(source: Source) -> bool:
    start = source.text[:_HEAD].replace("\xa0", " ").replace("\r", "\n")
    marks = (sorted_pairs.TITLE, _STANDINGS)
    return any(mark.search(start) for mark in marks) or _header(start.split("\n")) is not None


def _header(lines: list[str]) -> int | None:
    found = (at for at, line in enumerate(lines[:100]) if crosstable.HEADER.fullmatch(line))
    return next(found, None)


def read(source: Source) -> Reading:
    text = source.text.replace("\xa0", " ").rstrip("\x1a")
    lines, _ = split_lines(text)
    if (header := _header(lines)) is not None:
        return crosstable.read(source, lines, header)
    if title := sorted_pairs.TITLE.search(text[:_HEAD]):
        return sorted_pairs.read(source, lines, int(title[1]))
    raise UnknownFormat(
        "Vega's standings hold no games.",
        "Use crosstable.txt and SortedPairs.txt from the same folder.",
        source.name,
    )


def write(report: Report) -> Written:
    """A round or standings to read from the page, else the event as a crosstable."""
    if report.pairing or report.standings:
        from pairwatch.adapters.common.printout import write_text

        return write_text(report)
    return crosstable.write(report.event)
