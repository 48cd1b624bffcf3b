"""Read any view from its cells."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pairwatch.adapters.formats.chess_results.boards import read_boards
from pairwatch.adapters.formats.chess_results.crosstable import read_crosstable
from pairwatch.adapters.formats.chess_results.header import Layout
from pairwatch.adapters.formats.chess_results.lists import read_absences, read_list, read_squads
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.pairings import read_pairings
from pairwatch.adapters.formats.chess_results.ranks import with_ranks
from pairwatch.adapters.formats.chess_results.tiebreaks import points_column, tiebreaks_of
from pairwatch.adapters.formats.chess_results.view import ALL_ROWS, ROW_LIMIT, Holds, View

_IF_CUT = f"That list may be cut at {ROW_LIMIT} rows. {ALL_ROWS}"
_READERS: Mapping[Layout | None, Callable[[Page], View]] = {
    Layout.LIST: read_list,
    Layout.CROSSTABLE: read_crosstable,
    Layout.GRID: read_crosstable,
    Layout.ABSENCES: read_absences,
    Layout.PAIRINGS: read_pairings,
    Layout.MATCHES: read_pairings,
    Layout.BOARDS: read_boards,
    Layout.SQUADS: read_squads,
}


def read_page(page: Page) -> View:
    view = with_ranks(page, _READERS[page.header.layout](page))
    codes, notices = tiebreaks_of(page, view)
    used, unused = _columns(page, bool(codes))
    return replace(
        view,
        used_columns=used,
        unused_columns=unused,
        event=view.event.with_rules(tiebreaks=codes),
        notices=view.notices + notices,
        language=page.language,
        latest_round=page.menu[0],
        rounds_known=view.holds is not Holds.GRID,
        cut_remedy=_IF_CUT if len(view.event.entrants) == ROW_LIMIT else "",
    )


def _columns(page: Page, knows_tiebreaks: bool) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The headings that were used, and those that were not."""
    header = page.header
    ratings = [header.all(role) for role in ("rating", "international", "national")]
    spare = {at for places in list(filter(None, ratings))[1:] for at in places}
    if not knows_tiebreaks:
        spare |= {at for at in header.all("tiebreak") if at != points_column(page)}
    if header.layout is not Layout.BOARDS:  # there the other headings are the teams' names
        spare |= set(header.all(""))
    named = [(at, cell) for at, cell in enumerate(header.line.cells) if cell.strip(" -:")]
    return (
        tuple(dict.fromkeys(cell for at, cell in named if at not in spare)),
        tuple(dict.fromkeys(cell for at, cell in named if at in spare)),
    )
