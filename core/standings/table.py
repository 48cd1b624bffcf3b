"""The table of standings in the deciding order, with the official, LLSM and EM ranks beside it."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from pairwatch.core.errors import InputError
from pairwatch.core.fide.tiebreaks import refined, tiebreak_codes
from pairwatch.core.model import Tournament, is_chess
from pairwatch.core.options import DEFAULTS, METHODS, Options
from pairwatch.core.pairing.round_robin.event import as_round_robin, for_tiebreaks
from pairwatch.core.pairing.round_robin.groups import group_events, is_grouped
from pairwatch.core.progress import (
    count_results,
)
from pairwatch.core.results import WEIGHTED, Row, Standings
from pairwatch.core.seeding import stated_strength
from pairwatch.core.standings.completeness import Completeness
from pairwatch.core.standings.eigenvector import NoConvergence
from pairwatch.core.standings.league_tiebreaks import outcome_counts
from pairwatch.core.standings.official import (
    Official,
    begun_rounds,
    check_tiebreaks,
    deciding_method,
    official_of,
    scored_rounds,
)
from pairwatch.core.standings.performance import performances
from pairwatch.core.standings.ratios import check_scale
from pairwatch.core.standings.stages import Stages, stages_of
from pairwatch.core.standings.weights import Unlinked, Weights, weigh
from pairwatch.core.wording import listed

if TYPE_CHECKING:
    from pairwatch.core.standings.bayes import Strengths


def standings(
    event: Tournament, options: Options = DEFAULTS, full_event: Tournament | None = None
) -> Standings:
    """Rank by points and tie-breaks, a knockout by the stage reached and a ladder by LLSM.

    A `method` that is named decides instead. Every row also has its official, LLSM and EM rank.
    For an event that is cut back to an earlier round, `full_event` has the later rounds as well.
    """
    if full_event is None:
        event = as_round_robin(event, options)
    return Ranker.of(event, options, full_event).full_table


def check_options(event: Tournament, options: Options) -> None:
    """Raise at once for any setting that would stop the standings."""
    Ranker(event, options)
    check_tiebreaks(event, options)


def ranked_by(table: Standings, method: str) -> Standings | None:
    """The same table in the order of "llsm" or "em", or None while that has no weights."""
    valued = {row.id: rank for row in table.rows if (rank := row.ranks[method])}
    if not valued or table.method == method:
        return table if valued else None
    by_id = {row.id: row for row in table.rows}
    few_games = {row.id for row in table.rows if row.few_games}
    ranks = _placed(valued, few_games, {row.id: row.points for row in table.rows})
    rows = tuple(
        replace(by_id[id_], rank=rank, value=by_id[id_].weights[method])
        for id_, rank in ranks.items()
    )
    note = f"This table is ranked by {method.upper()}, which does not decide the event."
    return replace(table, method=method, rows=rows, lambda_max=None, notes=(note, *table.notes))


def _placed(
    valued: Mapping[int, int], few_games: Container[int], scores: Mapping[int, float]
) -> dict[int, int]:
    """A method's ranks, with those of few games after the rest, and last those it cannot value."""
    ranks = refined({id_: id_ in few_games for id_ in valued}, valued, lowest_first=True)
    idle = sorted(scores.keys() - valued.keys(), key=lambda id_: (-scores[id_], id_))
    return ranks | {id_: place for place, id_ in enumerate(idle, len(ranks) + 1)}


def is_rated(event: Tournament) -> bool:
    return any(stated_strength(entrant) is not None for entrant in event.entrants)


class Ranker:
    """One event under one set of options. Each calculation is done once, and only if needed."""

    def __init__(self, event: Tournament, options: Options, stages: Stages | None = None) -> None:
        self.method = deciding_method(options)
        if self.method not in METHODS:
            raise InputError(
                f'There is no ranking method "{options.method}".',
                f"Choose one of {', '.join(METHODS)}.",
            )
        check_scale(options)
        self.event, self.options, self.stages = event, options, stages
        self._weighed: dict[str, Weights | Unlinked] = {}

    @classmethod
    def of(
        cls, event: Tournament, options: Options, full_event: Tournament | None = None
    ) -> "Ranker":
        """The ranker of an event that may be a knockout."""
        stages = stages_of(event, options, full_event)
        return cls(begun_rounds(event, options, stages), options, stages)

    def weights(self, method: str) -> Weights | Unlinked:
        if method not in self._weighed:
            found: Weights | Unlinked
            try:
                found = weigh(self.event, self.options, method)
            except NoConvergence:
                found = Unlinked("The eigenvector method does not settle on these results", "EM")
            self._weighed[method] = found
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
    def official(self) -> Official:
        return official_of(self.event, self.options, self.stages, self.column)

    @cached_property
    def scored(self) -> Tournament:
        return scored_rounds(self.event, self.options, self.stages)

    @cached_property
    def played(self) -> Counter[int]:
        games = (game for game in self.event.games if game.played)
        return Counter(id_ for game in games for id_ in (game.home, game.away))

    @cached_property
    def few_games(self) -> frozenset[int]:
        """Those with under half the games that a quarter of the players have reached.

        The most games would not do: one keen player of a ladder would demote all the others.
        """
        counts = sorted(self.played.values(), reverse=True)
        usual = counts[(len(counts) - 1) // 4] if counts else 0
        return frozenset(id_ for id_ in self.event.by_id if 2 * self.played[id_] < usual)

    def column(self, method: str) -> dict[int, float | None]:
        found = self.weights(method)
        weight = found.weight if isinstance(found, Weights) else {}
        return {id_: weight.get(id_) for id_ in self.event.by_id}

    @property
    def officially_ordered(self) -> bool:
        return self.method != "bayes" and self.own_weights is None

    @cached_property
    def official_ranks(self) -> Mapping[int, int]:
        """The ranks in the official order. Before the first result, none is shared."""
        ranks = self.official.ranks
        return ranks if count_results(self.event) else {id_: at for at, id_ in enumerate(ranks, 1)}

    @cached_property
    def method_ranks(self) -> Mapping[int, int]:
        """Every entrant's rank by the method alone, however few their games."""
        return self._ranks(frozenset())

    @cached_property
    def ranks(self) -> Mapping[int, int]:
        """Every entrant's rank in the deciding order, best first."""
        return self._ranks(self.few_games)

    def _ranks(self, few_games: Container[int]) -> Mapping[int, int]:
        if self.officially_ordered:
            return self.official_ranks
        return _placed((self.own_weights or self.strengths).rank, few_games, self.event.scores)

    @cached_property
    def full_table(self) -> Standings:
        """The table, with every row's official, LLSM and EM rank and its weights."""
        weighed = {name: self.weights(name) for name in WEIGHTED}
        linked = {name: found for name, found in weighed.items() if isinstance(found, Weights)}
        ranks = {name: linked[name].rank if name in linked else {} for name in WEIGHTED}
        ranks = {"official": self.official_ranks, **ranks}
        weights = {name: self.column(name) for name in WEIGHTED}
        table = self._table(self.official)
        rated = performances(self.event) if self.event.chess else {}
        counts = None if is_chess(self.event) else outcome_counts(for_tiebreaks(self.event))
        rows = tuple(
            replace(
                row,
                ranks={name: column.get(row.id) for name, column in ranks.items()},
                weights={name: column[row.id] for name, column in weights.items()},
                performance=rated.get(row.id),
                won=None if counts is None else counts[row.id, 1],
                drawn=None if counts is None else counts[row.id, 0.5],
                lost=None if counts is None else counts[row.id, 0],
                group=self.event.by_id[row.id].group if self.official.within_groups else "",
                group_rank=self.official.within_groups.get(row.id),
            )
            for row in table.rows
        )
        return replace(table, rows=rows, groups=tuple(self._group_tables()))

    @cached_property
    def groups(self) -> dict[str, "Ranker"]:
        """A ranker for each group. Its order is the official one, by which entrants qualify."""
        if not is_grouped(self.event):
            return {}
        codes = tiebreak_codes(self.scored, self.options.tiebreaks)
        options = replace(self.options, method="official", groups=None, top_cut=None)
        return {
            name: Ranker(group.with_rules(tiebreaks=codes), options)
            for name, group in group_events(self.scored).items()
        }

    def _group_tables(self) -> Iterator[Standings]:
        for name, ranker in self.groups.items():
            table = ranker.full_table
            rows = tuple(replace(row, group=name, group_rank=row.rank) for row in table.rows)
            yield replace(table, rows=rows, group=name, notes=())

    @cached_property
    def _completeness(self) -> Completeness:
        return Completeness(self.event, self.options, in_knockout=bool(self.stages))

    @cached_property
    def table(self) -> Standings:
        """The deciding order alone, without the cost of the others."""
        return self._table(self.official if self.officially_ordered else None)

    def _table(self, official: Official | None) -> Standings:
        shown = official if self.officially_ordered or self.options.tiebreaks else None
        rows = tuple(self._rows(shown))
        if self.method == "bayes":
            from pairwatch.core.standings.bayes import with_uncertainties

            rows = with_uncertainties(rows, self.strengths, self.options.seed or 0)
        weighed = [found for found in self._weighed.values() if isinstance(found, Weights)]
        return Standings(
            method=self.method,
            after_round=self._completeness.after_round,
            reached=self._completeness.reached,
            missing_results=self._completeness.count_missing(),
            rows=rows,
            scale="custom" if self.options.ratios else self.options.scale,
            lambda_max=self.own_weights.lambda_max if self.own_weights else None,
            tiebreaks=tuple(shown.columns) if shown else (),
            notes=(
                *self._notes_on_method(),
                *(self._notes_on_weights(weighed[0]) if weighed else ()),
                *self._notes_on_gaps(rows),
                *(official.notes if official else ()),
            ),
            home_ratio=weighed[0].home_ratio if weighed else None,
        )

    def _values(self) -> Mapping[int, float]:
        if self.method == "official":
            return self.event.scores
        if self.method == "bayes":
            return self.strengths.elo
        return self.own_weights.weight if self.own_weights else {}

    def _rows(self, official: Official | None) -> Iterator[Row]:
        event, values = self.event, self._values()
        columns = official.columns.values() if official else ()
        for id_, rank in self.ranks.items():
            yield Row(
                rank=rank,
                id=id_,
                name=event.by_id[id_].name,
                points=event.points[id_],
                value=values.get(id_),
                played=self.played[id_],
                game_points=event.game_points[id_] if event.matches else None,
                tiebreaks=tuple(column[id_] for column in columns),
                few_games=id_ in self.few_games,
            )

    def _notes_on_method(self) -> Iterator[str]:
        missing = (found for found in self._weighed.values() if isinstance(found, Unlinked))
        if self.stages or not is_grouped(self.event):  # no game links one group to another
            yield from dict.fromkeys(found.sentence for found in missing)
        if self.method in WEIGHTED and not self.own_weights:
            yield "Without those ranks, the table is in the official order."
        if self.options.system == "ladder":
            yield "A ladder pairs like with like, so points say little. Read the ranks."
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
        few = [row.name for row in rows if row.few_games and row.value is not None]
        if few and not self.officially_ordered:
            yield f"Ranked after the rest, having played under half as many games: {listed(few)}."
        yield from self._completeness.notes(rows)
