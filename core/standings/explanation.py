"""Why an entrant stands where they do."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isclose

from pairwatch.core.arrays import Floats
from pairwatch.core.fide import tiebreaks
from pairwatch.core.fide.codes import own_name, parse
from pairwatch.core.model import Game
from pairwatch.core.pairing.round_robin.event import for_tiebreaks
from pairwatch.core.results import WEIGHTED, Row
from pairwatch.core.seeding import ELO_PER_UNIT
from pairwatch.core.standings.breakdown import (
    Breakdown,
    bayes_breakdown,
    em_breakdown,
    llsm_breakdown,
    tiebreak_breakdown,
)
from pairwatch.core.standings.league_tiebreaks import MEANINGS
from pairwatch.core.standings.table import Ranker
from pairwatch.core.standings.weights import Weights
from pairwatch.core.strength.posterior import log_likelihood
from pairwatch.core.wording import listed, points_text

_POINTS = ("points", "match points", "game points")
_BY_OPPOSITION = "which allows for how strong each opponent proved to be"
_SUMS_OF_POINTS = ("BH", "OBH", "SB", "OSB")  # over the opponents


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

    def neighbours(self, id_: int, in_full: bool = True) -> tuple[str, ...]:
        """`in_full` also says what a deciding tie-break means, and how unplayed rounds count."""
        rows, place = self.table.rows, self._place[id_]
        beside = (rows[at] for at in (place - 1, place + 1) if 0 <= at < len(rows))
        return tuple(self._against(rows[place], other, in_full) for other in beside)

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
            event = for_tiebreaks(self._ranker.scored)
            self._terms_by_code[code] = tiebreaks.tiebreak_terms(event, code)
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

    def _against(self, row: Row, other: Row, in_full: bool) -> str:
        if row.rank == other.rank:
            return f"Level with {other.name}."
        side = "Ahead of" if row.rank < other.rank else "Behind"
        return f"{side} {other.name} {self._decider(row, other, in_full)}."

    def _decider(self, row: Row, other: Row, in_full: bool) -> str:
        official, method = self._ranker.officially_ordered, self._ranker.method
        if not official and (row.value, other.value) != (None, None):
            if row.value is None or other.value is None:
                return "because those without a game played come last"
            if row.few_games != other.few_games:
                return "because those with under half as many games as others come after the rest"
            if method == "bayes":
                return f"on strength, {_both(row.value, other.value)} Elo"
            return f"on {method.upper()} weight, {_both(row.value, other.value)}, {_BY_OPPOSITION}"
        columns = self._ranker.official.criteria if official else {"points": self._event.scores}
        code = next((code for code, of in columns.items() if of[row.id] != of[other.id]), None)
        if code is None:
            return "on start number"
        own, theirs = columns[code][row.id], columns[code][other.id]
        if code in _POINTS:
            return f"on {code}, {points_text(own or 0)} to {points_text(theirs or 0)}"
        if code not in self._ranker.official.columns:
            return f"on {code}"
        said = f"on the tie-break {code}, {_both(own, theirs)}"
        if own_name(code).lower() in WEIGHTED:
            return f"{said}, {_BY_OPPOSITION}"
        if not in_full:
            return said
        sentences = [said, f"{code} means {tiebreaks.describe(code)}"]
        for entrant in (row, other):
            if adjusted := list(self._adjusted(code, entrant.id)):
                sentences.append(f"For {entrant.name}, {listed(adjusted)}")
        return ". ".join(sentences)

    def _adjusted(self, code: str, id_: int) -> Iterator[str]:
        """The terms of a sum over the opponents that a reader cannot find from the table."""
        event = self._ranker.scored
        if own_name(code) in MEANINGS:
            return
        parsed = parse(code, event.matches)
        if parsed.name not in _SUMS_OF_POINTS or parsed.score or "F" in parsed.options:
            return
        scores = event.points if parsed.name[0] == "O" else event.scores
        games = {game.round: game for _, game in self._games[id_]}
        for term in (term for term in self._terms(code, id_) if not term.cut):
            if term.dummy or term.opponent is None:
                if term.value:
                    yield f"the unplayed round {term.round} counts as {term.value:g}"
            elif (game := games.get(term.round)) and self._missed_a_round(term.opponent):
                taken = event.awarded(game)[id_ == game.away]
                factor = {"SB": taken, "OSB": game.points_of(id_)}.get(parsed.name, 1)
                if factor and not isclose(term.value / factor, scores[term.opponent]):
                    yield (
                        f"{event.by_id[term.opponent].name} counts as {term.value / factor:g}, "
                        f"not {scores[term.opponent]:g}, because of unplayed rounds"
                    )

    def _missed_a_round(self, id_: int) -> bool:
        rounds = self._ranker.scored.last_round
        return sum(game.round <= rounds for _, game in self._games[id_]) < rounds


def _both(own: float | None, theirs: float | None) -> str:
    """Two values, to as many digits as tell them apart."""
    for digits in range(4, 13):
        texts = ["none" if value is None else f"{value:.{digits}g}" for value in (own, theirs)]
        if texts[0] != texts[1]:
            break
    return " to ".join(texts)
