"""The table of standings: LLSM or EM weights, beside points."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from pairwatch.core.arrays import Floats
from pairwatch.core.errors import InputError
from pairwatch.core.model import Game, Status, Tournament
from pairwatch.core.options import Options
from pairwatch.core.results import Row, Standings
from pairwatch.core.standings.eigenvector import em_log_weights
from pairwatch.core.standings.graph import count_groups
from pairwatch.core.standings.llsm import llsm_log_weights, normalised
from pairwatch.core.standings.ratios import SCALES, Comparisons, game_log_ratios, match_log_ratios
from pairwatch.core.wording import counted, listed

METHODS = ("llsm", "em")
_SAME_LOG_WEIGHT = 1e-9


@dataclass(frozen=True, slots=True)
class _Weighting:
    rank: Mapping[int, int]
    weight: Mapping[int, float]
    lambda_max: float | None = None
    notes: tuple[str, ...] = ()


def standings(event: Tournament, options: Options) -> Standings:
    """Rank by the method's weights, or by points until the games played link those who played."""
    _check(options)
    games = [game for game in event.games if game.played]
    played = Counter([game.home for game in games] + [game.away for game in games])
    weighting = _weigh(event, games, sorted(played), options)
    order = sorted(
        _points_order(event, games, played), key=lambda id_: weighting.rank.get(id_, inf)
    )
    rows = tuple(
        Row(
            rank=weighting.rank.get(id_, place),
            id=id_,
            name=event.by_id[id_].name,
            points=event.points[id_],
            value=weighting.weight.get(id_),
            played=played[id_],
            game_points=event.game_points[id_] if event.matches else None,
        )
        for place, id_ in enumerate(order, 1)
    )
    return Standings(
        method=options.method,
        after_round=event.last_round,
        rows=rows,
        scale=options.scale,
        lambda_max=weighting.lambda_max,
        notes=(*weighting.notes, *_notes_on_gaps(event, rows)),
    )


def _check(options: Options) -> None:
    if options.method not in METHODS:
        raise InputError(
            f'There is no ranking method "{options.method}".', f"Choose {' or '.join(METHODS)}."
        )
    if options.scale not in SCALES:
        raise InputError(
            f'There is no scale "{options.scale}".', f"Choose one of {', '.join(SCALES)}."
        )
    if not 1 < options.win_ratio < inf:
        raise InputError(
            f"A win ratio of {options.win_ratio:g} cannot rank a winner above a loser.",
            "Set win_ratio to a number above 1, such as 2.",
        )


def _weigh(
    event: Tournament, games: Sequence[Game], ids: Sequence[int], options: Options
) -> _Weighting:
    if not games:
        return _unweighted(event, "No game has been played yet")
    met = _comparisons(event, games, ids, options)
    if (groups := count_groups(met)) > 1:
        return _unweighted(
            event, f"The games so far form {groups:,} separate groups, which cannot be compared"
        )
    log_weights, lambda_max = (
        em_log_weights(met) if options.method == "em" else (llsm_log_weights(met), None)
    )
    ranks, levelled = _shared_ranks(log_weights)
    weights = normalised(levelled).tolist()
    return _Weighting(
        dict(zip(ids, ranks, strict=True)), dict(zip(ids, weights, strict=True)), lambda_max
    )


def _unweighted(event: Tournament, cause: str) -> _Weighting:
    scores = ["match points", "game points"] if event.matches else ["points"]
    order = ", then ".join(reversed(scores) if event.game_points_first else scores)
    note = (
        f"{cause}, so there are no weights. "
        f"The order is by {order}, then Buchholz, then start number."
    )
    return _Weighting({}, {}, notes=(note,))


def _comparisons(
    event: Tournament, games: Sequence[Game], ids: Sequence[int], options: Options
) -> Comparisons:
    home = np.array([game.home_points for game in games], dtype=np.float64)
    away = np.array([game.away_points for game in games], dtype=np.float64)
    return Comparisons(
        size=len(ids),
        first=np.searchsorted(ids, [game.home for game in games]),
        second=np.searchsorted(ids, [game.away for game in games]),
        log_ratio=match_log_ratios(home, away, SCALES[options.scale])
        if event.matches
        else game_log_ratios(home, away, options.win_ratio),
    )


def _shared_ranks(log_weights: Floats) -> tuple[list[int], Floats]:
    """Give values that differ only by rounding one rank and one value."""
    order = np.argsort(-log_weights)
    drops = np.diff(log_weights[order], prepend=inf) < -_SAME_LOG_WEIGHT
    ahead = np.empty_like(order)
    ahead[order] = np.maximum.accumulate(np.arange(len(order)) * drops)
    return (ahead + 1).tolist(), log_weights[order[ahead]]


def _points_order(event: Tournament, games: Sequence[Game], played: Counter[int]) -> list[int]:
    scores = event.scores
    other = event.points if event.game_points_first or not event.matches else event.game_points
    buchholz = dict.fromkeys(scores, 0.0)
    for game in games:
        buchholz[game.home] += scores[game.away]
        buchholz[game.away] += scores[game.home]
    return sorted(
        scores,
        key=lambda id_: (-scores[id_], -other[id_], -round(buchholz[id_], 6), not played[id_], id_),
    )


def _notes_on_gaps(event: Tournament, rows: Sequence[Row]) -> Iterator[str]:
    idle = [row.name for row in rows if row.value is None]
    if 0 < len(idle) < len(rows):
        yield f"Listed last without a weight, having played no game: {listed(idle)}."
    if unfinished := sum(game.status is Status.OPEN for game in event.games):
        games = counted(unfinished, *(("match", "matches") if event.matches else ("game",)))
        yield f"The table leaves out {games} without a result."
