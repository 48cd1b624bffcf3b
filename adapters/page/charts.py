"""The charts: how the event has gone, and then Csató's (2013) five figures."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pairwatch.adapters.page.drawing import LEFT, WIDTH, Chart, Scale, shortened, spaced
from pairwatch.adapters.page.extras import COMPARISON, STRENGTH
from pairwatch.adapters.page.glossary import meanings
from pairwatch.adapters.page.rankings import Rankings
from pairwatch.core.analysis.comparison.distances import mid_ranks, spearman, tau
from pairwatch.core.analysis.comparison.features import largest_movers, opponent_gaps
from pairwatch.core.analysis.comparison.rankings import computed, usual_names
from pairwatch.core.analysis.comparison.scaling import interval_map
from pairwatch.core.arrays import Floats
from pairwatch.core.model import Tournament
from pairwatch.core.standings.bayes import intervals
from pairwatch.core.standings.ratios import SCALES
from pairwatch.core.standings.weights import Weights, weigh
from pairwatch.core.wording import points_text, side_names

_LEADERS, _STRONGEST, _MOVERS, _MOST_BARS = 6, 15, 3, 9
_MOST_SQUARES = 90  # along one side of the map of games
_MOST_POINTS = 600  # of a curve
_TOP, _FOOT = 30, 258


def charts(rankings: Rankings) -> list[Chart]:
    if not any(game.played for game in rankings.event.games):
        return []
    drawn = (rankings.extras.attempt(what, partial(draw, rankings)) for what, draw in _ALL.items())
    return [chart for chart in drawn if chart]


def _rank_by_round(rankings: Rankings) -> Chart | None:
    history, leaders = rankings.history, rankings.table.rows[:_LEADERS]
    if not history:
        return None
    caption = f"The leaders' ranks in {rankings.order}: the higher the line, the better."
    chart = Chart("Rank by round", caption)
    worst = max(ranks[row.id] for ranks in history.values() for row in leaders)
    x = Scale(min(history), max(history), LEFT, WIDTH - 150)
    y = Scale(1, worst, _TOP, _FOOT, logarithmic=worst > 12)
    chart.axes(x, y, ("Round", "Rank"))
    levels = spaced([y(row.rank) for row in leaders], _FOOT)
    for at, (row, level) in enumerate(zip(leaders, levels, strict=True)):
        points = [(x(number), y(ranks[row.id])) for number, ranks in history.items()]
        chart.path([*points, (x.end + 14, level)], f"series s{at}")
        chart.dots(points[-1:], f"dot s{at}")
        chart.label((x.end + 18, level), shortened(row.name))
    return chart


def _strength(rankings: Rankings) -> Chart:
    strengths = rankings.ranker.strengths
    best = sorted(strengths.rank, key=strengths.rank.__getitem__)[:_STRONGEST]
    found = intervals(strengths)
    ends = [found[id_] for id_ in best]
    caption = "The dot is the best estimate; 9 times in 10 the true strength lies on the bar."
    chart = Chart("Strength" + " of the leaders" * (len(best) < len(found)), caption)
    chart.legend = {"Elo": "the scale of chess ratings: a lead of 200 wins about 3 points in 4"}
    x = Scale(min(low for low, _ in ends), max(high for _, high in ends), 140, WIDTH - 16)
    y = Scale(-0.5, len(best) - 0.5, 4, _FOOT)
    for tick in x.ticks(6):
        chart.path([(x(tick), y.start), (x(tick), y.end)], "grid")
    chart.x_axis(x, _FOOT, "Elo, where 0 is the average" if strengths.field_spread else "Elo")
    for at, (id_, (low, high)) in enumerate(zip(best, ends, strict=True)):
        chart.label((x.start - 10, y(at)), shortened(rankings.event.by_id[id_].name), "end")
        chart.path([(x(low), y(at)), (x(high), y(at))], "interval")
    chart.dots([(x(strengths.elo[id_]), y(at)) for at, id_ in enumerate(best)], "dot")
    return chart


def _results(rankings: Rankings) -> Chart:
    """Figure 1."""
    event = rankings.event
    counts = _result_counts(event)
    caption = "How many matches ended in each score." if event.matches else "How the games ended."
    chart, total = Chart("Results", caption), sum(counts.values())
    x = Scale(-0.5, len(counts) - 0.5, 10, WIDTH - 10)
    y, width = Scale(0, max(counts.values()), _FOOT, _TOP), min(x(0.66) - x(0), 72)
    for at, (result, number) in enumerate(counts.items()):
        chart.box((x(at) - width / 2, y(number)), width, _FOOT - y(number), "column")
        chart.label((x(at), y(number) - 10), f"{number:,}", "middle")
        chart.label((x(at), _FOOT + 16), result, "middle")
        chart.label((x(at), _FOOT + 33), f"{number / total:.0%}", "middle quiet")
    chart.path([(x.start, _FOOT), (x.end, _FOOT)], "leader")
    return chart


def _result_counts(event: Tournament) -> dict[str, int]:
    played = [game for game in event.games if game.played]
    if not event.matches:
        sided = all(game.sides_known for game in played)
        home, away = (f"{side} won" if sided else "Won" for side in side_names(event).values())
        ends = {1: home, 0: "Drawn", -1: away}
        counts = Counter(
            ends[(game.home_points > game.away_points) - (game.home_points < game.away_points)]
            for game in played
        )
        return {end: counts[end] for end in ends.values()}
    scores = Counter(
        tuple(sorted((game.home_points, game.away_points), reverse=True)) for game in played
    )
    usual = sorted(score for score, _ in scores.most_common(_MOST_BARS))
    bars = {"–".join(map(points_text, score)): scores[score] for score in usual}
    rest = len(played) - sum(bars.values())
    return bars | ({"other": rest} if rest else {})


def _official_and_llsm(rankings: Rankings) -> Floats | None:
    """The two rankings as rows of mid-ranks, in the order of the entrants."""
    if not (rankings.official and "LLSM" in rankings.weights):
        return None
    ids, pair = rankings.event.by_id, (rankings.official.ranks, rankings.weights["LLSM"].rank)
    return np.array(
        [mid_ranks(np.array([ranks.get(id_, len(ids)) for id_ in ids])) for ranks in pair]
    )


def _official_against_llsm(rankings: Rankings) -> Chart | None:
    """Figure 2."""
    if (ranks := _official_and_llsm(rankings)) is None:
        return None
    caption = "A dot above the line is an entrant whom LLSM ranks higher than the official order."
    chart, size = Chart("Official rank against LLSM", caption), ranks.shape[1]
    x, y = Scale(size, 1, LEFT, WIDTH - 16), Scale(size, 1, _FOOT, _TOP)
    chart.axes(x, y, ("Official rank", "LLSM rank"))
    chart.path([(x(1), y(1)), (x(size), y(size))], "leader")
    some = ranks[:, :: size // (3 * _MOST_POINTS) + 1].tolist()
    chart.dots(zip(map(x, some[0]), map(y, some[1]), strict=True), "dot" + " small" * (size > 40))
    movers = largest_movers(rankings.event, ranks[0], ranks[1])[:_MOVERS]
    named = [((x(mover.before), y(mover.after)), shortened(mover.name)) for mover in movers]
    chart.dots([point for point, _ in named], "dot s1")
    chart.name_points(named, lean=(x.end - x.start) / (_FOOT - _TOP))
    chart.legend = meanings(["Official", "LLSM"])
    if not np.isnan(rho := spearman(ranks)[0, 1]):
        chart.legend |= {"Spearman's correlation": "1 if the two orders agree, 0 if unrelated"}
        chart.label((x.end, 8), f"Spearman's correlation {rho:.3f}", "end quiet")
    return chart


def _relative_weights(rankings: Rankings) -> Chart | None:
    """Figure 3."""
    if not (curves := {name: _shares(found) for name, found in _weights(rankings).items()}):
        return None
    caption = "Each rank's weight as a share of the leader's: a steep fall means a clear gap."
    chart, size = Chart("Relative weights", caption), len(next(iter(curves.values())))
    x, y = Scale(1, size, LEFT, WIDTH - 16), Scale(0, 100, _FOOT, _TOP)
    chart.axes(x, y, ("Rank", "Share of the leader's weight"), "%")
    chart.legend = meanings(curves)
    places = sorted({*range(0, size, size // _MOST_POINTS + 1), size - 1})
    for at, (name, shares) in enumerate(curves.items()):
        chart.path([(x(place + 1), y(shares[place])) for place in places], f"series s{at}")
        level = _TOP + 12 + 15 * at
        chart.path([(x.end - 96, level), (x.end - 62, level)], f"series s{at}")
        chart.label((x.end - 56, level), name)
    return chart


def _weights(rankings: Rankings) -> dict[str, Weights]:
    """LLSM and EM, or for matches LLSM on each of the paper's scales."""
    if not (rankings.event.matches and rankings.weights):
        return rankings.weights
    options = {scale: replace(rankings.options, scale=scale, ratios=()) for scale in SCALES}
    found = {f"{scale}-LLSM": weigh(rankings.event, options[scale], "llsm") for scale in options}
    return {name: weights for name, weights in found.items() if isinstance(weights, Weights)}


def _shares(found: Weights) -> list[float]:
    weights = sorted(found.weight.values(), reverse=True)
    return [100 * weight / weights[0] for weight in weights]


def _map_of_games(rankings: Rankings) -> Chart | None:
    """Figure 4."""
    if (ranks := _official_and_llsm(rankings)) is None:
        return None
    event, side = rankings.event, 200
    caption = "Each mark is a game, with the leaders at top left: near the diagonal, like met like."
    chart, squares = Chart("Who met whom", caption), min(len(event.entrants), _MOST_SQUARES)
    chart.legend = meanings(["Official", "LLSM"])
    at, gaps = event.position, opponent_gaps(event, ranks)
    games = np.array([(at[game.home], at[game.away]) for game in event.games if game.played])
    for panel, (name, left) in enumerate((("Official order", 1), ("LLSM order", WIDTH - side - 1))):
        square = np.argsort(np.argsort(ranks[panel], kind="stable")) * squares // len(at)
        met = np.zeros((squares, squares), dtype=np.int64)
        np.add.at(met, tuple(square[games].T), 1)
        met += met.T
        # In a large field a square holds many games, and is darker the more it holds.
        shades = np.ceil(3 * met / np.quantile(met[met > 0], 0.95)).clip(0, 3)
        for shade in (1, 2, 3):
            cells = np.argwhere(shades == shade).tolist()
            chart.squares(cells, (left, 44), side / squares, f"met m{shade}")
        chart.box((left, 44), side, side, "leader")
        chart.label((left + side / 2, 28), name, "middle")
        apart = f"Opponents {gaps[panel].mean:.1f} places apart"
        chart.label((left + side / 2, 262), apart, "middle quiet")
        chart.label((left + side / 2, 277), "on average", "middle quiet")
    return chart


def _map_of_rankings(rankings: Rankings) -> Chart | None:
    """Figure 5."""
    if not rankings.weights or len(rankings.event.entrants) < 3:
        return None
    event = rankings.event
    known = {name: found.rank for name, found in rankings.weights.items()}
    known |= {"Bayes": rankings.ranker.strengths.rank} if rankings.options.use_ratings else {}
    known |= {"Official": rankings.official.ranks} if rankings.official else {}
    listed = event.origin.entrants_listed
    names = [name for name in usual_names(event, {}) if listed or name != "Start"]
    orders = []
    for name in names:
        rankings.extras.checkpoint()
        orders.append(known.get(name) or computed(name, event, rankings.options).ranks)
    last = len(event.entrants)
    ranks = [mid_ranks(np.array([order.get(id_, last) for id_ in event.by_id])) for order in orders]
    points = np.array(interval_map(tau(np.array(ranks))).points)
    caption = "Each dot is a way to rank this event: the closer two are, the more they agree."
    chart = Chart("Map of rankings", caption, legend=meanings(names))
    # One scale for both directions, since only the distances mean anything.
    low, high = points.min(axis=0), points.max(axis=0)
    stretch = 1 / max(float(((high - low) / (WIDTH - 100, 230)).max()), 1e-9)
    places = [
        (x, y) for x, y in ((points - (low + high) / 2) * stretch + (WIDTH / 2, 150)).tolist()
    ]
    chart.box((1, 1), WIDTH - 2, chart.height - 2, "grid")
    chart.name_points(list(zip(places, names, strict=True)))
    chart.dots(places, "dot")
    return chart


_ALL: dict[str, Callable[[Rankings], Chart | None]] = {
    "the chart of ranks": _rank_by_round,
    STRENGTH: _strength,
    "the chart of results": _results,
    "the chart of official against LLSM rank": _official_against_llsm,
    "the chart of weights": _relative_weights,
    "the map of games": _map_of_games,
    COMPARISON: _map_of_rankings,
}
