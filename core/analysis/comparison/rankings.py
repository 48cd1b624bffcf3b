"""The rankings that can be compared, found by name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pairwatch.core.errors import InputError, did_you_mean
from pairwatch.core.fide.tiebreaks import official_order
from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.options import Options
from pairwatch.core.results import WEIGHTED
from pairwatch.core.seeding import strength
from pairwatch.core.standings.ratios import SCALES
from pairwatch.core.standings.table import Ranker, is_rated
from pairwatch.core.standings.weights import Weights
from pairwatch.core.wording import counted

Ranks = Mapping[int, float]  # by id, for every entrant; the lowest number is the best

_OF_FILE = "file:"
_PAPERS = {"Sonneborn-Berger": "CSATO-SB", "Buchholz": "CSATO-BH", "Mix": "CSATO-MIX"}
_FOR_MATCHES = ("A-LLSM", "B-LLSM", "C-LLSM", "D-LLSM", "C-EM", *_PAPERS)
_FOR_GAMES = ("LLSM", "EM", "Bayes", "Bayes-results")
NEED_RATINGS = ("Rating", "Bayes")
_SCALED = tuple(f"{scale}-{method.upper()}" for method in WEIGHTED for scale in SCALES)
NAMES = ("Start", "Rating", "Points", "Official", *_FOR_GAMES, *_SCALED, *_PAPERS)


@dataclass(frozen=True, slots=True)
class Ranking:
    name: str
    ranks: Ranks
    weights: Weights | None = None
    note: str = ""


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


_BY_KEY = {_key(name): name for name in NAMES}


def usual_names(event: Tournament, own: Mapping[str, Ranks]) -> list[str]:
    """For chess matches, the paper's ten. A user's own come first, and their Final is official."""
    keys = {_key(name) for name in own}
    start = "Start" if event.origin.entrants_listed or "start" in keys else "Rating"
    names = [
        start,
        *(() if "final" in keys else ("Official",)),
        *(name for name in own if _key(name) not in _BY_KEY),
        *(_FOR_MATCHES if event.matches else _FOR_GAMES),
    ]
    if not is_chess(event):
        names = [name for name in names if name not in _PAPERS]
    return [name for name in names if is_rated(event) or name not in NEED_RATINGS]


def ranking_named(
    name: str, event: Tournament, options: Options, own: Mapping[str, Ranks]
) -> Ranking:
    """A method is computed even if the user has a ranking of its name, which is then file:NAME."""
    wanted = name.casefold().removeprefix(_OF_FILE)
    key, of_file = _key(wanted), wanted != name.casefold()
    label = next((label for label in own if _key(label) == key), None)
    if label is not None and (of_file or key == "start" or key not in _BY_KEY):
        shown = f"{_OF_FILE}{label}" if of_file else label
        return Ranking(shown.capitalize() if shown.islower() and not of_file else shown, own[label])
    if of_file or key not in _BY_KEY:
        choices = [*NAMES, *own]
        remedy = did_you_mean(name, choices) or f"Choose from {', '.join(choices)}."
        raise InputError(f'There is no ranking "{name}".', remedy)
    return computed(_BY_KEY[key], event, options)


def computed(name: str, event: Tournament, options: Options) -> Ranking:
    """The ranking with one of `NAMES`."""
    if name == "Start":
        note = "There is no entry list, so Start is only the order of first appearance."
        ranks = {id_: id_ for id_ in event.by_id}
        return Ranking(name, ranks, note="" if event.origin.entrants_listed else note)
    if name == "Rating":
        scale = event.priors.scale
        return Ranking(name, {entrant.id: -strength(entrant, scale) for entrant in event.entrants})
    if name == "Points":
        return Ranking(name, {id_: -score for id_, score in event.scores.items()})
    if name in _PAPERS:
        return Ranking(name, official_order(event, [_PAPERS[name]]).ranks)
    if name in _SCALED:
        options = replace(options, scale=name[0], ratios=(), method=name[2:].lower())
    else:
        method = name.lower().removesuffix("-results")
        options = replace(options, method=method, use_ratings=name != "Bayes-results")
    ranker = Ranker(event, options)
    unlinked = options.method in WEIGHTED and not ranker.own_weights
    note = "The games do not link everyone yet, so LLSM and EM give the official order."
    return Ranking(name, ranker.method_ranks, ranker.own_weights, note if unlinked else "")


def notes_on_own_rankings(rankings: Sequence[Ranking], own: Mapping[str, Ranks]) -> Iterator[str]:
    """Check each computed ranking against the user's ranking of the same name."""
    labels = {_key(label): label for label in own}
    for ranking in rankings:
        label = labels.get(_key(ranking.name))
        if label is not None and ranking.ranks is not own[label]:
            wrong = sum(own[label][id_] != rank for id_, rank in ranking.ranks.items())
            every = counted(len(ranking.ranks), "rank")
            yield f"{ranking.name} is computed from the results. The file's {label} " + (
                f"differs in {wrong:,} of {every}; it is named {_OF_FILE}{label}."
                if wrong
                else f"agrees in all {every}."
            )
