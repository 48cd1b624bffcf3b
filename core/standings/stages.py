"""A knockout's table goes by how far each entrant got, whatever their points or weights."""

from dataclasses import replace
from math import inf

from pairwatch.core.fide.tiebreaks import refined
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options
from pairwatch.core.pairing.knockout.length import rows_per_tie
from pairwatch.core.pairing.knockout.state import still_in
from pairwatch.core.pairing.knockout.ties import losers_of, ties_of
from pairwatch.core.results import Standings

_NOTE = "In a knockout, whoever got further ranks higher. The method only parts equals."


def by_stage_reached(table: Standings, event: Tournament, options: Options) -> Standings:
    """Reorder a table by the round of elimination. Those who missed a top cut come last."""
    knockout = event
    if options.top_cut:
        from pairwatch.core.pairing.knockout.top_cut import knockout_stage

        knockout = knockout_stage(event, options)
    if not knockout.games:
        return table
    reached = _reached(knockout, options)

    stage = {row.id: -reached.get(row.id, -1) for row in table.rows}
    ranks = refined(stage, {row.id: row.rank for row in table.rows}, lowest_first=True)
    rows = (replace(row, rank=ranks[row.id]) for row in table.rows)
    ranked = tuple(sorted(rows, key=lambda row: row.rank))
    return replace(table, rows=ranked, notes=(_NOTE, *table.notes))


def _reached(knockout: Tournament, options: Options) -> dict[int, float]:
    """The round of each entrant's defeat. Winning for third place adds a half to it."""
    alive, _ = still_in(knockout, options)
    ties, planned = ties_of(knockout), rows_per_tie(knockout, options)
    reached: dict[int, float] = dict.fromkeys(knockout.by_id, 0)
    # Only the match for third place is between two entrants who have both been beaten.
    for_third, beaten = [], set[int]()
    for tie in ties:
        if beaten.issuperset(tie.pair):
            for_third.append(tie)
        else:
            reached.update(dict.fromkeys(tie.pair, tie.round))
        beaten.update(losers_of(knockout, tie, planned))
    for tie in for_third:
        if losers := losers_of(knockout, tie, planned):
            semi_final = max(reached[entrant] for entrant in tie.pair)
            reached |= {id_: semi_final + 0.5 * (id_ not in losers) for id_ in tie.pair}
    return reached | dict.fromkeys(alive, inf)
