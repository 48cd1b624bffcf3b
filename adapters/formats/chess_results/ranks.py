"""The ranks that a page prints, and whether it calls them final."""

import re
from dataclasses import replace

from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.view import Holds, View
from pairwatch.core.model import Ending, PrintedRank

# A view's caption, or its link in the menu, which the site words so only after the last round.
_FINAL = re.compile(
    r"(?:final ranking(?: crosstable)? after|end(?:stand|tabelle) nach|итогов\w+ \w+ после"
    r"|(?:clasificación|classificação|cuadro cruzado|tabela cruzada)[^,\d]{0,25} final[^,\d]{0,25})"
    r" (\d{1,3})\b(?: \w+)?",
    re.I,
)


def with_ranks(page: Page, view: View) -> View:
    event = view.event.with_origin(printed_ranks=_printed_ranks(page, view))
    texts = (", ".join(filter(None, line.cells)) for line in page.above)
    if final := next(filter(None, map(_FINAL.search, texts)), None):
        last = int(final[1])
        event = event.with_origin(ending=Ending(last, f'the page says "{final[0]}"'))
        if 0 < last < (event.planned_rounds or 0):  # the event was cut short
            event = replace(event, planned_rounds=last)
    return replace(view, event=event)


def _printed_ranks(page: Page, view: View) -> tuple[PrintedRank, ...]:
    """The ranks in the table. Where it is sorted by rank, an empty cell shares the one above."""
    column = page.header.first("rank")
    if column is None or not (view.whole or view.holds is Holds.TOTALS):
        return ()
    by_line: dict[int, int] = {}
    rank = 0
    for line in page.rows():
        if (cell := line.cell(column).strip(".= ")).isdecimal() and len(cell) < 6:
            rank = int(cell)
        elif cell or page.header.lead != "rank":
            rank = 0
        by_line[line.number] = rank
    scores = view.event.scores
    return tuple(
        PrintedRank(who, by_line[line], scores[who])
        for who, line in view.lines.items()
        if by_line.get(line)
    )
