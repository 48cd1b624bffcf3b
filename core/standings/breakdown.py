"""An entrant's weight, strength or tie-break, broken down into one term per game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, fsum, isclose
from statistics import fmean

from pairwatch.core.arrays import Floats
from pairwatch.core.fide import tiebreaks
from pairwatch.core.model import Game, Tournament
from pairwatch.core.standings.weights import Weights
from pairwatch.core.wording import points_text


@dataclass(frozen=True, slots=True)
class Term:
    label: str  # the opponent's name, or what else the term stands for
    numbers: tuple[float | None, ...]  # as named by `Breakdown.columns`; the last is the term
    round: int | None = None
    opponent: int | None = None
    result: str = ""
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Breakdown:
    code: str  # the method's or the tie-break's
    value: float | None
    rule: str  # plain sentences
    columns: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    total: float | None = None  # the mean of the terms for LLSM, else their sum
    conclusion: str = ""


Played = Sequence[tuple[int, Game]]  # an entrant's games, each with its place among all played


def llsm_breakdown(event: Tournament, weights: Weights, id_: int, games: Played) -> Breakdown:
    """The normal equation of least squares for one entrant."""
    terms = []
    for at, game in games:
        theirs = weights.log_weight[game.opponent(id_)]
        result = _own(weights.log_ratio, at, game, id_)
        terms.append(_of_game(event, game, id_, theirs, result, theirs + result))
    level, weight = weights.log_weight[id_], weights.weight[id_]
    opposition = fmean(weights.log_weight[game.opponent(id_)] for _, game in games)
    return Breakdown(
        code="LLSM",
        value=weight,
        rule="The level is the mean of the opponents' levels plus the mean result. A result is "
        f"the logarithm of its ratio{_less_home(weights)}, and level 0 is the field's average.",
        columns=("Their level", "Result", "Together"),
        terms=tuple(terms),
        total=level,
        conclusion=f"Mean opponent {opposition:+.3f} and mean result {level - opposition:+.3f} "
        f"give the level {level:+.3f}. The weight, {weight:.4g}, is e to the power of the level, "
        "scaled so that all weights add up to 1.",
    )


def em_breakdown(event: Tournament, weights: Weights, id_: int, games: Played) -> Breakdown:
    """One row of the eigenvalue equation. A pair that met again has one term."""
    meetings: dict[int, list[tuple[int, Game]]] = {}
    for at, game in games:
        meetings.setdefault(game.opponent(id_), []).append((at, game))
    terms, known = [], 0.0
    for opponent, met in meetings.items():
        ratio = exp(fmean(_own(weights.log_ratio, at, game, id_) for at, game in met))
        theirs = weights.weight[opponent]
        known += ratio * theirs
        results = ", ".join(_result(game, id_) for _, game in met)
        name, first_round = event.by_id[opponent].name, met[0][1].round
        terms.append(Term(name, (theirs, ratio, ratio * theirs), first_round, opponent, results))
    weight, eigenvalue = weights.weight[id_], weights.lambda_max or 1.0
    terms.append(Term("own weight", (weight, 1.0, weight)))
    if unmet := len(weights.weight) - len(terms):
        rest = eigenvalue * weight - known - weight
        terms.append(Term(f"{unmet:,} not met, at filled-in ratios", (None, None, rest)))
    return Breakdown(
        code="EM",
        value=weight,
        rule=f"Each weight is multiplied by the ratio of the result against it{_less_home(weights)}"
        ". Against those not met, the ratio is the one that fits all other results best.",
        columns=("Their weight", "Ratio", "Product"),
        terms=tuple(terms),
        total=eigenvalue * weight,
        conclusion=f"The sum, {eigenvalue * weight:.4g}, divided by lambda_max, {eigenvalue:.4f}, "
        f"is the weight, {weight:.4g}.",
    )


def bayes_breakdown(
    event: Tournament,
    elo: Mapping[int, float],
    prior: tuple[float, float],
    slopes: Floats,
    id_: int,
    games: Played,
) -> Breakdown:
    """The posterior mode as the prior mean plus each game's slope times the prior variance.

    `prior` is the entrant's mean in Elo, and the Elo that one unit of slope moves it.
    """
    start, elo_per_slope = prior
    terms = [Term("before the event", (None, start))]
    terms += [
        _of_game(
            event, game, id_, elo[game.opponent(id_)], elo_per_slope * _own(slopes, at, game, id_)
        )
        for at, game in games
    ]
    return Breakdown(
        code="bayes",
        value=elo[id_],
        rule="Each result moves the strength by how surprising it is, given both sides' strengths "
        "as they now stand. A less certain start moves further.",
        columns=("Their strength", "Elo"),
        terms=tuple(terms),
        total=elo[id_],
        conclusion=f"From {round(start)}, the games move it by {round(elo[id_] - start):+} "
        f"to {round(elo[id_])}.",
    )


def tiebreak_breakdown(
    event: Tournament, code: str, value: float | None, found: Sequence[tiebreaks.Term]
) -> Breakdown:
    terms = tuple(
        Term(
            "unplayed round"
            if term.dummy or term.opponent is None
            else event.by_id[term.opponent].name,
            (term.value,),
            term.round,
            term.opponent,
            counted=not term.cut,
        )
        for term in found
    )
    total = fsum(term.value for term in found if not term.cut)
    # Averages and performance ratings list their terms, but are not the sum of them.
    adds_up = bool(found) and value is not None and isclose(total, value, abs_tol=1e-6)
    columns = ("Value",) if terms else ()
    rule = tiebreaks.describe(code)
    rule = f"{rule[0].upper()}{rule[1:]}."
    return Breakdown(code, value, rule, columns, terms, total if adds_up else None)


def _own(for_home: Floats, at: int, game: Game, id_: int) -> float:
    return float(for_home[at] if game.home == id_ else -for_home[at]) + 0.0  # never -0.0


def _of_game(event: Tournament, game: Game, id_: int, *numbers: float) -> Term:
    opponent = game.opponent(id_)
    return Term(event.by_id[opponent].name, numbers, game.round, opponent, _result(game, id_))


def _result(game: Game, id_: int) -> str:
    return f"{points_text(game.points_of(id_))}-{points_text(game.points_of(game.opponent(id_)))}"


def _less_home(weights: Weights) -> str:
    return "" if weights.home_ratio is None else ", after the allowance for colour or home"
