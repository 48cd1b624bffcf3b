"""The official order: the stage reached in a knockout, and otherwise points and tie-breaks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from pairwatch.core.fide.codes import expanded
from pairwatch.core.fide.tiebreaks import (
    Column,
    official_order,
    refined,
    tiebreak_codes,
    wanted_extras,
)
from pairwatch.core.model import PrintedRank, Tournament, is_chess
from pairwatch.core.options import Options
from pairwatch.core.pairing.round_robin.event import for_tiebreaks
from pairwatch.core.pairing.round_robin.groups import group_events, is_grouped, why_round_robin
from pairwatch.core.progress import count_results, first_stage, latest_result
from pairwatch.core.standings.groups import across_groups, record_words
from pairwatch.core.standings.stages import Stages, stages_of

STAGE = "the stage reached"
PRINTED = "the ranks in the file"
_WEIGHT_CODES = ("LLSM", "EM")


@dataclass(frozen=True, slots=True)
class Official:
    ranks: Mapping[int, int]  # best first; those still tied share a rank
    criteria: Mapping[str, Column]  # what is looked at, first to last
    columns: Mapping[str, Column]  # the tie-breaks among the criteria, by code
    notes: tuple[str, ...]
    within_groups: Mapping[int, int] = field(default_factory=dict)  # the ranks in their tables


def deciding_method(options: Options) -> str:
    return options.method or ("llsm" if options.system == "ladder" else "official")


def deciding_ranks(event: Tournament, options: Options) -> Mapping[int, int]:
    """The ranks alone. NumPy is loaded only if the order needs weights or strengths."""
    codes = tiebreak_codes(event, options.tiebreaks)
    if deciding_method(options) == "official" and not wanted_extras(codes, _WEIGHT_CODES):
        stages = stages_of(event, options, None)
        return official_of(begun_rounds(event, options, stages), options, stages, _none).ranks
    from pairwatch.core.standings.table import Ranker

    return Ranker.of(event, options).ranks


def begun_rounds(event: Tournament, options: Options, stages: Stages | None) -> Tournament:
    """A Swiss without the round that is only paired, whose byes would count before its games."""
    latest = latest_result(event)
    waiting = {game.round for game in event.games if game.round > latest}
    if not waiting or stages or why_round_robin(event, options):
        return event
    begun = event.after_round(min(waiting) - 1)
    # A file's ranks are recorded beside points that include those byes.
    printed = [
        PrintedRank(id_, rank, begun.scores[id_]) for id_, rank in printed_ranks(event).items()
    ]
    return begun.with_origin(printed_ranks=tuple(printed)) if printed else begun


def check_tiebreaks(event: Tournament, options: Options) -> None:
    """Refuse an unknown code of the settings, without working out any table."""
    if options.tiebreaks:
        by_points(replace(event, entrants=(), games=(), byes=(), adjustments=()), options, _none)


def _none(method: str) -> Column:
    return {}


def official_of(
    event: Tournament, options: Options, stages: Stages | None, weights: Callable[[str], Column]
) -> Official:
    if stages:
        return by_stage(scored_rounds(event, options, stages), options, stages, weights)
    return by_points(event, options, weights)


def scored_rounds(event: Tournament, options: Options, stages: Stages | None) -> Tournament:
    """The rounds that the tie-breaks count: all, or the Swiss before a top cut."""
    swiss = stages and options.top_cut and event.planned_rounds
    return event.after_round(swiss) if swiss else event


def _names_tiebreaks(event: Tournament, options: Options) -> bool:
    return bool(options.tiebreaks or event.rules.tiebreaks)


def printed_ranks(event: Tournament) -> dict[int, int]:
    """A file's own ranks, if they are of these very points and never put fewer points first."""
    scores = event.scores
    printed = [row for row in event.origin.printed_ranks if row.entrant in scores]
    ranks = {row.entrant: row.rank for row in printed}
    if not count_results(event) or any(row.points != scores[row.entrant] for row in printed):
        return {}
    played = {id_ for game in event.games if game.played for id_ in (game.home, game.away)}
    if 4 * len(played - ranks.keys()) > len(played):  # a few who left may have no rank
        return {}
    # A round that is only paired may already score its byes, which the ranks leave out.
    before = event.after_round(latest_result(event)).scores
    return ranks if _agree(ranks, scores) or _agree(ranks, before) else {}


def _agree(ranks: Mapping[int, int], scores: Mapping[int, float]) -> bool:
    order = sorted((rank, -scores[id_]) for id_, rank in ranks.items())
    return all(
        above[1] == below[1] or (above[0] < below[0] and above[1] < below[1])
        for above, below in pairwise(order)
    )


def by_points(event: Tournament, options: Options, weights: Callable[[str], Column]) -> Official:
    """Points, then the tie-breaks that are named, else the file's ranks, else the usual ones.

    `weights` gives the column of "llsm" or "em", where that is a tie-break.
    """
    if is_grouped(event):
        return _by_groups(event, options)
    score = "game" if event.rules.game_points_first else "match"
    points = f"{score} points" if event.matches and is_chess(event) else "points"
    named = _names_tiebreaks(event, options)
    if not named and (printed := printed_ranks(event)):
        ranks = refined(dict.fromkeys(event.by_id, 1), event.scores, lowest_first=False)
        column = {id_: printed.get(id_) for id_ in ranks}
        note = f"The official order is by {points}. Those who are level keep the file's order."
        criteria: dict[str, Column] = {points: event.scores, PRINTED: column}
        return Official(refined(ranks, column, lowest_first=True), criteria, {}, (note,))
    codes = tiebreak_codes(event, options.tiebreaks)
    extra = {code: weights(code.lower()) for code in wanted_extras(codes, _WEIGHT_CODES)}
    order = official_order(for_tiebreaks(event), codes, extra)
    listed = list(expanded(codes))
    ahead = listed[: listed.index("PTS")] if "PTS" in listed else []
    first = {code: column for code, column in order.columns.items() if code in ahead}
    criteria = {**first, points: event.scores, **order.columns}
    edition = f" ({order.edition})" if order.edition else ""
    note = f"The official order is by {', '.join(criteria)}{edition}."
    if not named:
        note += " These tie-breaks are assumed, since neither the files nor the settings give any."
    return Official(order.ranks, criteria, order.columns, (note, *order.notes))


def _by_groups(event: Tournament, options: Options) -> Official:
    """Each group by its own games, and then one order across them."""
    codes = tiebreak_codes(event, options.tiebreaks)
    tables = [
        by_points(
            own := group.with_rules(tiebreaks=codes), options, partial(_weights, own, options)
        )
        for group in group_events(event).values()
    ]
    within = {id_: rank for table in tables for id_, rank in table.ranks.items()}
    columns = {
        code: {id_: value for table in tables for id_, value in table.columns[code].items()}
        for code in tables[0].columns
    }
    ranks = across_groups(event, within)
    criteria = {"the place in the group": within, record_words(event): ranks}
    note = (
        f"Each group is ranked by {', '.join(tables[0].criteria)}. Entrants with the same place "
        f"in different groups are compared by {record_words(event)}."
    )
    others = dict.fromkeys(note for table in tables for note in table.notes[1:])
    return Official(ranks, criteria, columns, (note, *others), within)


def _weights(group: Tournament, options: Options, method: str) -> Column:
    from pairwatch.core.standings.table import Ranker

    return Ranker(group, options).column(method)


def by_stage(
    event: Tournament, options: Options, stages: Stages, weights: Callable[[str], Column]
) -> Official:
    """The stage reached. Equals share a rank, unless a Swiss or named tie-breaks part them.

    With a top cut, `event` is the Swiss alone.
    """
    stage = {id_: stages.reached.get(id_, -1) for id_ in event.by_id}
    ranks = refined(dict.fromkeys(event.by_id, 1), stage, lowest_first=False)
    note = f"The official order is by {STAGE}."
    faults = (f"{stages.fault} Check that result.",) if stages.fault else ()
    if options.top_cut:
        swiss = by_points(event, options, weights)
        then = replace(swiss, criteria={f"the table of {first_stage(event)}": swiss.ranks})
        note += f" Then comes the table after {first_stage(event)}, whose tie-breaks are shown."
    elif _names_tiebreaks(event, options):
        then = by_points(event, options, weights)
        note += f" Those who got equally far are ranked by {', '.join(then.criteria)}."
    else:
        note += " Those who got equally far share a rank."
        return Official(ranks, {STAGE: stage}, {}, (note, *faults))
    return Official(
        refined(ranks, then.ranks, lowest_first=True),
        {STAGE: stage, **then.criteria},
        then.columns,
        (note, *faults, *then.notes[1:]),
        then.within_groups,
    )


def deciding_order(
    event: Tournament, options: Options, full_event: Tournament | None = None
) -> tuple[str, str]:
    """What gives the rank, in words, and its source: "file", "setting" or "assumption"."""
    if (method := deciding_method(options)) != "official":
        words = "estimated strength" if method == "bayes" else f"{method.upper()} weight"
        return words, "setting" if options.method else "assumption"
    if stages_of(event, options, full_event):
        return STAGE, "setting" if options.system or options.top_cut else "file"
    words = f"points, then {', '.join(expanded(tiebreak_codes(event, options.tiebreaks)))}"
    if options.tiebreaks or event.rules.tiebreaks:
        return words, "setting" if options.tiebreaks else "file"
    printed = printed_ranks(begun_rounds(event, options, None))
    return (f"points, then {PRINTED}", "file") if printed else (words, "assumption")
