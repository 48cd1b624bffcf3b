"""Why an entrant stands where they do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from pairwatch.core.arrays import Floats
from pairwatch.core.fide import tiebreaks
from pairwatch.core.fide.codes import own_name
from pairwatch.core.model import Game
from pairwatch.core.results import WEIGHTED, Row
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings.breakdown import (
    Breakdown,
    bayes_breakdown,
    em_breakdown,
    llsm_breakdown,
    tiebreak_breakdown,
)
from pairwatch.core.standings.table import Ranker
from pairwatch.core.standings.weights import Weights
from pairwatch.core.strength.posterior import log_likelihood


@dataclass(frozen=True, slots=True)
class Explanation:
    row: Row
    neighbours: tuple[str, ...]  # what parts the entrant from the next above and below
    accounts: tuple[Breakdown, ...]  # what decides first, then the numbers shown beside it


class Explainer:
    """Ranks the event once. Each explanation then costs only that entrant's games."""

    def __init__(self, ranker: Ranker, all_tiebreaks: bool = False) -> None:
        """`all_tiebreaks` explains the official tie-breaks under every method."""
        self._event = event = ranker.event
        self._ranker, self._all_tiebreaks = ranker, all_tiebreaks
        self.table = self._ranker.full_table
        self._place = {row.id: place for place, row in enumerate(self.table.rows)}
        self._terms_by_code: dict[str, Mapping[int, tuple[tiebreaks.Term, ...]]] = {}
        self._games: defaultdict[int, list[tuple[int, Game]]] = defaultdict(list)
        played = enumerate(game for game in event.games if game.played)
        for at, game in sorted(played, key=lambda item: item[1].round):
            self._games[game.home].append((at, game))
            self._games[game.away].append((at, game))

    def of(self, id_: int) -> Explanation:
        row = self.table.rows[self._place[id_]]
        return Explanation(row, self.neighbours(id_), tuple(self._breakdowns(row)))

    def neighbours(self, id_: int) -> tuple[str, ...]:
        rows, place = self.table.rows, self._place[id_]
        beside = (rows[at] for at in (place - 1, place + 1) if 0 <= at < len(rows))
        return tuple(self._against(rows[place], other) for other in beside)

    def _breakdowns(self, row: Row) -> Iterator[Breakdown]:
        method = self._ranker.method
        if method in WEIGHTED:
            yield self._of_weights(method, row.id)
        elif method == "bayes":
            yield self._of_strength(row)
        done = {method}
        if self._ranker.officially_ordered or self._all_tiebreaks or self.table.tiebreaks:
            for code, column in self._ranker.official.columns.items():
                if (own := own_name(code).lower()) not in WEIGHTED:
                    terms = self._terms(code, row.id)
                    yield tiebreak_breakdown(self._ranker.scored, code, column[row.id], terms)
                elif own not in done:
                    done.add(own)
                    yield self._of_weights(own, row.id)
        if method == "official" and "llsm" not in done and row.weights["llsm"] is not None:
            yield self._of_weights("llsm", row.id)

    def _terms(self, code: str, id_: int) -> tuple[tiebreaks.Term, ...]:
        if code not in self._terms_by_code:
            self._terms_by_code[code] = tiebreaks.tiebreak_terms(self._ranker.scored, code)
        return self._terms_by_code[code].get(id_, ())

    def _of_weights(self, method: str, id_: int) -> Breakdown:
        weights = self._ranker.weights(method)
        if not isinstance(weights, Weights):
            return Breakdown(method.upper(), None, weights.sentence)
        if id_ not in weights.weight:
            return Breakdown(method.upper(), None, "There is no weight without a game played.")
        breakdown = em_breakdown if method == "em" else llsm_breakdown
        return breakdown(self._event, weights, id_, self._games[id_])

    @cached_property
    def _slopes(self) -> Floats:
        """How fast each result's log chance rises with the home side's strength."""
        found, threshold = self._ranker.strengths, self._ranker.options.draw_threshold
        return log_likelihood(found.posterior.mean, found.evidence, threshold).slope

    def _of_strength(self, row: Row) -> Breakdown:
        if row.value is None:
            return Breakdown("bayes", None, "There is no strength without a game played.")
        strengths, at = self._ranker.strengths, self._event.position[row.id]
        start = float(strengths.prior.mean[at]) * ELO_PER_UNIT
        elo_per_slope = float(strengths.posterior.graph.deviation[at]) ** 2 * ELO_PER_UNIT
        games = self._games[row.id]
        return bayes_breakdown(
            self._event, strengths.elo, (start, elo_per_slope), self._slopes, row.id, games
        )

    def _against(self, row: Row, other: Row) -> str:
        if row.rank == other.rank:
            return f"Level with {other.name}."
        side = "Ahead of" if row.rank < other.rank else "Behind"
        return f"{side} {other.name} {self._decider(row, other)}."

    def _decider(self, row: Row, other: Row) -> str:
        official, method = self._ranker.officially_ordered, self._ranker.method
        if not official and (row.value, other.value) != (None, None):
            if None in (row.value, other.value):
                return "because those without a game played come last"
            if row.few_games != other.few_games:
                return "because those with under half as many games as others come after the rest"
            return "on strength" if method == "bayes" else f"on {method.upper()} weight"
        columns = self._ranker.official.criteria if official else {"points": self._event.scores}
        differing = (code for code, of in columns.items() if of[row.id] != of[other.id])
        return f"on {next(differing, 'start number')}"
