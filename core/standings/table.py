"""The table of standings, by any of the four methods."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pairwatch.core.errors import InputError, PairwatchError
from pairwatch.core.fide.codes import expanded
from pairwatch.core.fide.tiebreaks import (
    Column,
    OfficialOrder,
    official_order,
    tiebreak_codes,
    wanted_extras,
)
from pairwatch.core.model import Structure, Tournament
from pairwatch.core.options import DEFAULTS, METHODS, Options
from pairwatch.core.pairing.systems import next_structure
from pairwatch.core.progress import open_games
from pairwatch.core.results import Row, Standings
from pairwatch.core.seeding import stated_strength
from pairwatch.core.standings.ratios import check_scale
from pairwatch.core.standings.weights import Unlinked, Weights, weigh
from pairwatch.core.wording import counted, listed

if TYPE_CHECKING:
    from pairwatch.core.standings.bayes import Strengths

WEIGHTED = ("llsm", "em")


def standings(
    event: Tournament, options: Options = DEFAULTS, whole: Tournament | None = None
) -> Standings:
    """Rank by the method. LLSM and EM give the official order until the games link everyone.

    In a knockout the stage reached comes first, unless `llsm`, `em` or `bayes` is named.
    For an event that is cut back to an earlier round, `whole` has the later rounds as well.
    """
    table = Ranker(event, options).table
    if options.method in (None, "official") and event.games:
        with suppress(PairwatchError):  # not known to be a knockout, or the results make none
            if next_structure(event, options, whole) is Structure.KNOCKOUT:
                from pairwatch.core.standings.stages import by_stage_reached

                table = by_stage_reached(table, event, options)
    if options.system == "ladder":
        note = "A ladder pairs like with like, so points say little. Read the ranks."
        return replace(table, notes=(*table.notes, note))
    return table


def is_rated(event: Tournament) -> bool:
    return any(stated_strength(entrant) is not None for entrant in event.entrants)


class Ranker:
    """One event under one set of options. Each calculation is done once, and only if needed."""

    def __init__(self, event: Tournament, options: Options) -> None:
        self.method = options.method or "llsm"
        if self.method not in METHODS:
            raise InputError(
                f'There is no ranking method "{options.method}".',
                f"Choose one of {', '.join(METHODS)}.",
            )
        check_scale(options)
        self.event, self.options = event, options
        self._codes = tiebreak_codes(event, options.tiebreaks)
        self._weighed: dict[str, Weights | Unlinked] = {}

    def weights(self, method: str) -> Weights | Unlinked:
        if method not in self._weighed:
            self._weighed[method] = weigh(self.event, self.options, method)
        return self._weighed[method]

    @cached_property
    def own_weights(self) -> Weights | None:
        """The weights that order the table, if any do."""
        found = self.weights(self.method) if self.method in WEIGHTED else None
        return found if isinstance(found, Weights) else None

    @cached_property
    def strengths(self) -> "Strengths":
        from pairwatch.core.standings.bayes import estimate

        return estimate(self.event, self.options)

    @cached_property
    def official(self) -> OfficialOrder:
        """Points, then the tie-breaks of the settings or the file, LLSM and EM among them."""
        codes = self._codes
        extra = {code: self._column(code.lower()) for code in wanted_extras(codes, ("LLSM", "EM"))}
        return official_order(self.event, codes, extra)

    @cached_property
    def criteria(self) -> dict[str, Column]:
        """What the official order looks at, first to last, with the points in their place."""
        score = "game" if self.event.rules.game_points_first else "match"
        points = f"{score} points" if self.event.matches else "points"
        codes, columns = list(expanded(self._codes)), self.official.columns
        ahead = codes[: codes.index("PTS")] if "PTS" in codes else []
        first = {code: column for code, column in columns.items() if code in ahead}
        return {**first, points: self.event.scores, **columns}

    def _column(self, method: str) -> dict[int, float | None]:
        found = self.weights(method)
        weight = found.weight if isinstance(found, Weights) else {}
        return {id_: weight.get(id_) for id_ in self.event.by_id}

    @property
    def officially_ordered(self) -> bool:
        return self.method != "bayes" and self.own_weights is None

    @cached_property
    def ranks(self) -> Mapping[int, int]:
        """Every entrant's rank, best first. Those whom the method cannot value come last."""
        if self.officially_ordered:
            begun = len(open_games(self.event)) < len(self.event.games)
            ranks = self.official.ranks
            return ranks if begun else {id_: place for place, id_ in enumerate(ranks, 1)}
        rank, scores = (self.own_weights or self.strengths).rank, self.event.scores
        order = sorted(scores, key=lambda id_: (rank.get(id_, len(scores) + 1), -scores[id_], id_))
        return {id_: rank.get(id_, place) for place, id_ in enumerate(order, 1)}

    @cached_property
    def table(self) -> Standings:
        official = self.official if self.officially_ordered or self.options.tiebreaks else None
        rows = tuple(self._rows(official))
        if self.method == "bayes":
            from pairwatch.core.standings.bayes import with_uncertainties

            rows = with_uncertainties(rows, self.strengths, self.options.seed or 0)
        weighed = [found for found in self._weighed.values() if isinstance(found, Weights)]
        return Standings(
            method=self.method,
            after_round=self.event.last_round,
            rows=rows,
            scale="custom" if self.options.ratios else self.options.scale,
            lambda_max=self.own_weights.lambda_max if self.own_weights else None,
            tiebreaks=tuple(official.columns) if official else (),
            notes=(
                *self._notes_on_method(),
                *(official.notes if official else ()),
                *(self._notes_on_weights(weighed[0]) if weighed else ()),
                *self._notes_on_gaps(rows),
            ),
            home_ratio=weighed[0].home_ratio if weighed else None,
        )

    def _values(self) -> Mapping[int, float]:
        if self.method == "official":
            return self.event.scores
        if self.method == "bayes":
            return self.strengths.elo
        return self.own_weights.weight if self.own_weights else {}

    def _rows(self, official: OfficialOrder | None) -> Iterator[Row]:
        event, values = self.event, self._values()
        played = Counter(
            id_ for game in event.games if game.played for id_ in (game.home, game.away)
        )
        columns = official.columns.values() if official else ()
        most = max(played.values(), default=0)
        for id_, rank in self.ranks.items():
            yield Row(
                rank=rank,
                id=id_,
                name=event.by_id[id_].name,
                points=event.points[id_],
                value=values.get(id_),
                played=played[id_],
                game_points=event.game_points[id_] if event.matches else None,
                tiebreaks=tuple(column[id_] for column in columns),
                few_games=2 * played[id_] < most,
            )

    def _notes_on_method(self) -> Iterator[str]:
        for found in {found for found in self._weighed.values() if isinstance(found, Unlinked)}:
            yield f"{found.cause}, so there are no weights."
        if self.officially_ordered:
            order = ", ".join(self.criteria)
            yield f"The order is the official one: {order} ({self.official.edition})."
        if self.method == "bayes":
            yield (
                "Strength is in Elo, from the ratings and the games: a higher rating helps."
                if is_rated(self.event) and self.options.use_ratings
                else "Strength is in Elo from the games alone, and 0 is the field's average."
            )
            if spread := self.strengths.field_spread:
                yield f"The field's standard deviation is taken to be {spread:.0f} Elo."

    def _notes_on_weights(self, weights: Weights) -> Iterator[str]:
        side = "White" if self.event.chess and not self.event.matches else "the home side"
        if weights.home_ratio is not None:
            yield f"The weights allow for being {side}, worth a ratio of {weights.home_ratio:.3f}."
        elif self.options.colour_term:
            yield f"The games do not show what being {side} is worth, so the weights ignore it."
        if self.options.ratios and not self.event.matches:
            yield "The setting ratios applies to matches only. Single games use win_ratio."

    def _notes_on_gaps(self, rows: tuple[Row, ...]) -> Iterator[str]:
        idle = [row.name for row in rows if row.value is None]
        if 0 < len(idle) < len(rows):
            yield f"Listed last without a value, having played no game: {listed(idle)}."
        if unfinished := len(open_games(self.event)):
            games = counted(
                unfinished, *(("match", "matches") if self.event.matches else ("game",))
            )
            yield f"The table leaves out {games} without a result."
