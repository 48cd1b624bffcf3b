"""Rankings side by side, as in Csató (2013), Sections 4 to 6."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from pairwatch.core.analysis.comparison.distances import mid_ranks, spearman, tau
from pairwatch.core.analysis.comparison.features import (
    Features,
    Gaps,
    Mover,
    features,
    largest_movers,
    opponent_gaps,
)
from pairwatch.core.analysis.comparison.rankings import (
    Ranking,
    Ranks,
    notes_on_own_rankings,
    ranking_named,
    usual_names,
)
from pairwatch.core.analysis.comparison.scaling import Map, interval_map
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import Tournament
from pairwatch.core.options import Options

MOST_RANKINGS = 26


@dataclass(frozen=True, slots=True)
class Places:
    id: int
    name: str
    ranks: tuple[float, ...]  # tied entrants have the mean of their places


@dataclass(frozen=True, slots=True)
class Comparison:
    """Matrices, points and ranks are in the order of `rankings`."""

    rankings: tuple[str, ...]
    spearman: tuple[tuple[float | None, ...], ...]
    tau: tuple[tuple[float, ...], ...]
    map: Map
    features: Mapping[str, Features]  # of the rankings that have weights
    gaps: Mapping[str, Gaps]
    movers_between: tuple[str, str]
    movers: tuple[Mover, ...]
    rows: tuple[Places, ...]  # in the order of the first of `movers_between`
    notes: tuple[str, ...]


def compare(
    event: Tournament,
    options: Options,
    names: Sequence[str] = (),
    own: Mapping[str, Ranks] | None = None,
) -> Comparison:
    """Compare the named rankings, or the usual ones. `own` holds the user's, by name."""
    own = own or {}
    rankings = _rankings(event, options, names or usual_names(event, own), own)
    labels = tuple(ranking.name for ranking in rankings)
    ranks = np.array(
        [mid_ranks(np.array([ranking.ranks[id_] for id_ in event.by_id])) for ranking in rankings]
    )
    before, after = _pair_to_contrast(rankings)
    distances, gaps = tau(ranks), opponent_gaps(event, ranks)
    rows = [
        Places(entrant.id, entrant.name, tuple(places))
        for entrant, places in zip(event.entrants, ranks.T.tolist(), strict=True)
    ]
    notes = [ranking.note for ranking in rankings if ranking.note]
    notes += notes_on_own_rankings(rankings, own)
    return Comparison(
        rankings=labels,
        spearman=tuple(
            tuple(None if isnan(rho) else rho for rho in row) for row in spearman(ranks).tolist()
        ),
        tau=tuple(map(tuple, distances.tolist())),
        map=interval_map(distances),
        features={
            ranking.name: features(ranking.weights) for ranking in rankings if ranking.weights
        },
        gaps=dict(zip(labels, gaps, strict=False)),
        movers_between=(labels[before], labels[after]),
        movers=largest_movers(event, ranks[before], ranks[after]),
        rows=tuple(sorted(rows, key=lambda row: (row.ranks[before], row.id))),
        notes=tuple(dict.fromkeys(notes)),
    )


def _rankings(
    event: Tournament, options: Options, names: Sequence[str], own: Mapping[str, Ranks]
) -> list[Ranking]:
    if len(event.entrants) < 2:
        raise InputError("Rankings of fewer than two entrants cannot differ.", "Add the entrants.")
    if len(names) > MOST_RANKINGS:
        message = f"There are {len(names)} rankings, and the limit is {MOST_RANKINGS}."
        raise TooLarge(message, "Name those that you want with --rankings.")
    found = (ranking_named(name, event, options, own) for name in names)
    rankings = list({ranking.name: ranking for ranking in found}.values())
    if len(rankings) < 2:
        raise InputError("A comparison needs two rankings.", 'Name them like "official, llsm".')
    return rankings


def _pair_to_contrast(rankings: Sequence[Ranking]) -> tuple[int, int]:
    """The official ranking and the first by weights, where they are there; else the first two."""
    every = range(len(rankings))
    before = min(every, key=lambda at: rankings[at].name.casefold() not in ("official", "final"))
    after = min(every, key=lambda at: (at == before, rankings[at].weights is None))
    return before, after
