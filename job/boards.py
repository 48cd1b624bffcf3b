"""The board standings of a job's team event."""

from dataclasses import asdict, fields

from pairwatch.adapters.listing import Listing
from pairwatch.core.errors import InputError
from pairwatch.core.standings.performance import BoardRank, board_standings
from pairwatch.job.prepare import Job


def board_listing(job: Job) -> Listing:
    if not job.event.players:
        remedy = "Add results with round, home_team, away_team, board, white, black and result."
        raise InputError("Board standings need a team event with its players.", remedy)
    rows = [asdict(row) for row in board_standings(job.event)]
    return Listing("Boards", job.event.name, [item.name for item in fields(BoardRank)], rows)
