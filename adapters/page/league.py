"""A round robin's schedule, and the tables of its groups."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairwatch.adapters.common.schedule import ScheduleRow, schedule_rows
from pairwatch.adapters.common.text import standings_columns
from pairwatch.adapters.page.contents import Contents
from pairwatch.core.pairing.round_robin.groups import why_round_robin
from pairwatch.core.pairing.round_robin.rounds import whole_schedule


@dataclass(frozen=True, slots=True)
class GroupTable:
    name: str
    labels: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]  # each entrant's id and cells


def schedule(contents: Contents) -> dict[int, list[ScheduleRow]]:
    if not why_round_robin(contents.event, contents.options):
        return {}
    return schedule_rows(*whole_schedule(contents.event, contents.options))


def group_tables(contents: Contents) -> list[GroupTable]:
    tables = []
    for group in contents.standings.groups if contents.standings else ():
        columns = dict(standings_columns(contents.event, group))
        del columns["No."]
        cells = zip(*columns.values(), strict=True)
        rows = list(zip((row.id for row in group.rows), cells, strict=True))
        tables.append(GroupTable(group.group, list(columns), rows))
    return tables
