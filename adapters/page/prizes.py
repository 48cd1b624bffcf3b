"""The prize list."""

from itertools import groupby

from pairwatch.adapters.page.contents import Contents
from pairwatch.adapters.page.views import Head, Line, Table, View
from pairwatch.core.standings.prizes import Award
from pairwatch.core.wording import points_text

_FIGURES = Head("Pts", "pts"), Head("Prize", "prize"), Head("Receives", "pts")
_UNFINISHED = "The event is not over. This is who would win what if it ended now."


def prizes(contents: Contents, finished: bool) -> View | None:
    tables = [
        Table(
            [Head("Place", "board"), Head(name[:1].upper() + name[1:], "name"), *_FIGURES],
            [_line(contents, award) for award in awards],
        )
        for name, awards in groupby(contents.awards, key=lambda award: award.category)
    ]
    heading, note = ("Prizes", "") if finished else ("Prizes as things stand", _UNFINISHED)
    return View("prizes", "Prizes", heading, tables, note) if tables else None


def _line(contents: Contents, award: Award) -> Line:
    row, amount = award.row, f"{award.amount:,.2f}".removesuffix(".00") if award.amount else ""
    figures = points_text(row.points), award.prize, amount
    return Line([row.id], [str(award.place), contents.event.by_id[row.id], *figures])
