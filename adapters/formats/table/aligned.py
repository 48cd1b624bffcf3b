"""Split a wall chart whose columns are lined up with spaces."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from pairwatch.adapters.common.fixed_width import split_lines
from pairwatch.adapters.common.grid import Line

_HEADING = re.compile(
    r"\b(?:(?:round|rnd|rd)\.? \d+|(?:player|full|first|last) name|(?:loc|fide|uscf) id)\b|\S+",
    re.I,
)
_CHART = re.compile(r"\b(?:name|player)\b.* (?:r|rd|rnd|round)?1(?: |$)", re.I)


def split(text: str) -> Iterator[Line]:
    """The lines from the header on, with each word under the heading that it is nearest to."""
    headings: list[re.Match[str]] = []
    for number, line in enumerate(split_lines(text)[0], 1):
        if headings and line.strip():
            yield Line(number, _cells(line, headings), len(headings))
        elif number > 30 and not headings:
            return
        elif not headings and _CHART.search(line[:1000]) and not re.search("[,;\t|]", line):
            headings = list(_HEADING.finditer(line))
            yield Line(number, [heading[0] for heading in headings], len(headings))


def _cells(line: str, headings: Sequence[re.Match[str]]) -> list[str]:
    if not re.search(r"\S {2,}\S|^\s*\d", line):
        return [line.strip()]  # a remark
    starts = [heading.start() for heading in headings]
    cells: list[list[str]] = [[] for _ in headings]
    for word in re.finditer(r"\S+", line):
        at = max(bisect_right(starts, word.start()) - 1, 0)
        if at + 1 < len(headings):
            behind, ahead = word.start() - headings[at].end(), starts[at + 1] - word.end()
            in_name = re.search("name|player", headings[at][0], re.I) and not word[0].isdecimal()
            at += ahead < (0 if in_name else behind) and (behind >= 0 or ahead < 0)
        cells[at].append(word[0])
    return [" ".join(words).rstrip(",") for words in cells]
