"""The views without games: start lists, rankings, team compositions and "not paired"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pairwatch.adapters.formats.chess_results.header import Header, sole_text
from pairwatch.adapters.formats.chess_results.page import Page
from pairwatch.adapters.formats.chess_results.people import (
    AGAIN,
    columns_of,
    entrant_in,
    listed_entrants,
    points_in,
    reading,
)
from pairwatch.adapters.formats.chess_results.tiebreaks import points_column
from pairwatch.adapters.formats.chess_results.view import (
    ALL_ROWS,
    MAY_BE_CUT,
    ROW_LIMIT,
    Holds,
    View,
)
from pairwatch.core.errors import Gap
from pairwatch.core.model import Adjustment, Bye, ByeKind, Entrant, Tournament

_SQUAD = re.compile(r"\d+\. (.{1,200}?)(?: ?\([^\W\d][\w-]*: ?(\d+)\b.*)?")
_LAST_ROWS = 10


def read_list(page: Page) -> View:
    header = page.header
    numbered = bool(header.all("start", "number"))
    found = listed_entrants(page, by_position=not numbered)
    totals, column = {}, points_column(page)
    for number, (_, line) in found.items():
        with reading(page, line):
            totals[number] = points_in(line, column) or 0.0
    holds = Holds.ENTRANTS
    if not header.of_teams and header.all("team") and header.all("board"):
        holds = Holds.PLAYERS
    elif any(totals.values()) or (column is None and header.all("tiebreak")):
        holds = Holds.TOTALS
    event = replace(
        page.event(matches=header.of_teams),
        entrants=tuple(found[number][0] for number in sorted(found)),
        adjustments=tuple(Adjustment(*total) for total in sorted(totals.items()) if total[1]),
    )
    lines = {number: line.number for number, (_, line) in found.items()}
    view = page.view(event.with_origin(numbered=numbered), holds, lines=lines)
    return _with_length_checked(view, page)


def _reaches_its_end(entrants: Sequence[Entrant]) -> bool:
    """A start list ends with the unrated, from A to Z. Only a few late entries may follow Z."""
    last = entrants[-_LAST_ROWS:]
    initials = "".join(entrant.name[:1].upper() for entrant in last)
    return not any(entrant.rating for entrant in last) and bool(re.search("[T-Y]Z", initials))


def _with_length_checked(view: View, page: Page) -> View:
    count, highest = len(view.lines), max(view.lines)
    if count != ROW_LIMIT:
        return view
    if highest > count or page.offers_more:
        message = f"The list is cut at {ROW_LIMIT} rows, so entrants are missing."
        return replace(view, cut=Gap(message, ALL_ROWS, page.source.name))
    if view.holds is Holds.ENTRANTS and not _reaches_its_end(view.event.entrants):
        return replace(view, may_be_cut=True)
    return replace(view, notices=(page.notice(MAY_BE_CUT, f"Are there more entrants? {ALL_ROWS}"),))


def read_absences(page: Page) -> View:
    """A star is a round not played, for whatever points."""
    found = listed_entrants(page, by_position=False)
    rounds = page.header.numbered("round")
    page.source.check_limits(rounds=max(rounds)[0])
    byes = (
        Bye(number, entrant, ByeKind.ABSENT)
        for number, at in rounds
        for entrant, (_, line) in found.items()
        if number and line.cell(at) == "*"
    )
    event = replace(
        page.event(matches=page.header.of_teams),
        entrants=tuple(found[number][0] for number in sorted(found)),
        byes=tuple(byes),
    )
    return page.view(event.with_origin(entrants_listed=False), Holds.ABSENCES)


def read_squads(page: Page) -> View:
    """Each team is a heading such as "1. Rooks (RtgAvg:1896, ...)" above its players."""
    teams: list[Entrant] = []
    players: list[Entrant] = []
    totals = []
    columns = columns_of(page.header)
    for line in (*page.above[-1:], *page.below):
        if heading := _SQUAD.fullmatch(sole_text(line)):
            rating = float(heading[2] or 0) or None
            teams.append(Entrant(len(teams) + 1, heading[1], rating))
        elif teams and not sole_text(line) and not Header(line).layout:
            page.source.check_limits(entrants=len(players) + 1)
            with reading(page, line):
                players.append(entrant_in(line, columns, len(players) + 1))
                if points := points_in(line, columns.get("points")):
                    totals.append(Adjustment(len(players), points))
            teams[-1] = replace(teams[-1], members=(*teams[-1].members, len(players)))
    if not teams:
        raise page.source.error("No team's name stands above these players.", AGAIN)
    squads = Tournament(entrants=tuple(players), adjustments=tuple(totals), chess=True)
    event = replace(page.event(matches=True), entrants=tuple(teams), players=squads)
    holds = Holds.TOTALS if totals else Holds.ENTRANTS
    return page.view(event.with_origin(numbered=False), holds)
