"""A round robin's schedule, and the tables of its groups."""

from pairwatch.adapters.common.schedule import ScheduleRow, schedule_rows
from pairwatch.adapters.page.contents import Contents
from pairwatch.adapters.page.rankings import Rankings
from pairwatch.adapters.page.standings import columns, legend
from pairwatch.adapters.page.views import Head, Line, Table, View
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.round_robin.rounds import whole_schedule
from pairwatch.core.wording import side_names


def schedule(contents: Contents) -> View | None:
    if not why_round_robin(contents.event, contents.options):
        return None
    sides = side_names(contents.event)
    heads = Head(sides["home"], "name"), Head("Result", "result"), Head(sides["away"], "name")
    rounds = schedule_rows(*whole_schedule(contents.event, contents.options))
    tables = [
        Table([Head(f"Round {number}", "board"), *heads], list(map(_fixture, rows)))
        for number, rows in rounds.items()
    ]
    return View("schedule", "Schedule", "Schedule", tables)


def _fixture(row: ScheduleRow) -> Line:
    group = row.group and f"Group {row.group}"
    if not row.away:
        return Line([row.home.id], [group, row.home, "bye", ""])
    return Line(
        [row.home.id, row.away.id], [group, row.home, row.result.replace("-", "–"), row.away]
    )


def groups(rankings: Rankings) -> View | None:
    if not rankings.groups:
        return None
    tables = [_group(name, own) for name, own in rankings.groups.items()]
    meanings = dict(pair for own in rankings.groups.values() for pair in legend(own))
    note = "Each group is in the official order, from its own games."
    return View("groups", "Groups", "Groups", tables, note, meanings)


def _group(name: str, rankings: Rankings) -> Table:
    shown = [
        column
        for column in columns(rankings)
        if column.kind != "weight" and (column.group, column.kind) != ("Official", "rank")
    ]
    heads = [Head("Rank", "board"), Head(f"Group {name}", "name")]
    heads += (Head(c.group if c.kind == "rank" else c.label, c.style) for c in shown)
    lines = [
        Line([row.id], [str(row.rank), rankings.event.by_id[row.id], *(c.cells[at] for c in shown)])
        for at, row in enumerate(rankings.table.rows)
    ]
    return Table(heads, lines)
