"""The rank fields, and the round dates that show an event to be over."""

from collections.abc import Mapping

from pairwatch.adapters.common.dates import possible_dates
from pairwatch.adapters.formats.trf.players import CELL_WIDTH, FIRST_CELL, RANK, Player
from pairwatch.adapters.formats.trf.records import Records
from pairwatch.adapters.formats.trf.teams import TEAM_RANK, Team
from pairwatch.core.model import Ending, PrintedRank, Tournament

_TEAM_RANK = slice(TEAM_RANK, TEAM_RANK + 3)


def with_ranks(
    records: Records, event: Tournament, entries: Mapping[int, Player | Team]
) -> Tournament:
    ranks = {who: _rank(entry) for who, entry in entries.items() if who in event.by_id}
    printed = (PrintedRank(who, rank, event.scores[who]) for who, rank in ranks.items() if rank)
    return event.with_origin(printed_ranks=tuple(printed), ending=_ending(records, event))


def _rank(entry: Player | Team) -> int:
    if entry.line.code == "013":
        return 0
    field = RANK if isinstance(entry, Player) else _TEAM_RANK
    text = entry.line.text[field.start + entry.shift : field.stop + entry.shift].strip()
    return int(text) if text.isdecimal() else 0


def _ending(records: Records, event: Tournament) -> Ending | None:
    """The last round that record 132 dates, unless the event's last day comes after that date.

    Some programs date only the rounds that they have paired.
    """
    lines = records.all("132")
    dates = lines[-1].text[3:].split() if lines else []
    if not dates or event.planned_rounds or not all(date[0].isdecimal() for date in dates):
        return None
    # Rounds without a date leave their columns empty.
    rounds = max(len(dates), (len(lines[-1].text.rstrip()) - FIRST_CELL) // CELL_WIDTH + 1)
    days, ends = possible_dates(dates[-1]), possible_dates(records.value("052"))
    goes_on = any(0 < (end - day).days <= 366 for end in ends[:1] for day in days)
    if goes_on and not set(days) & set(ends):
        return None
    return Ending(rounds, "the file has no date for a later one")
