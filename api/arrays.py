"""A caller's arrays, checked and turned into those that the methods work on."""

from collections.abc import Iterator, Set
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pairwatch.adapters.common.entrant_cells import label_key
from pairwatch.api.conversion import typed
from pairwatch.core.arrays import Bools, Floats
from pairwatch.core.errors import InputError, TooLarge
from pairwatch.core.model import MAX_ENTRANTS, Entrant, Game, Tournament
from pairwatch.core.strength.priors import Prior, checked_covariance
from pairwatch.core.validate import MAX_POINTS, PRIOR_RANGES, SINGLE_RESULTS

_GAME_COLUMNS = (("home", "away", "home_points", "away_points"), ("winner", "loser"))
_SIDES = {"white": "home", "black": "away"}


def numbers(given: Any, name: str, *dimensions: int, on_nan: str = "", form: str = "") -> Floats:
    """A finite array with one of these numbers of dimensions. `form` is the remedy for another."""
    try:
        if np.ma.is_masked(given) or np.asarray(given).dtype.kind not in "biufO":
            raise TypeError
        if hasattr(given, "isna"):  # pandas has a missing value of its own
            given = np.where(given.isna(), np.nan, given)
        array: Floats = np.array(given, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        remedy = form or "Give numbers, in rows of one length."
        raise InputError(f"{name} is not an array of real numbers.", remedy) from None
    if array.ndim not in dimensions:
        wanted = " or ".join(map(str, dimensions))
        raise InputError(
            f"{name} has the shape {array.shape}.", form or f"Give a {wanted}-D array."
        )
    refuse_any(~np.isfinite(array), array, name, on_nan or "Give a finite number.")
    return array


def refuse_any(faults: Bools, array: Floats, name: str, remedy: str) -> None:
    if faults.any():
        place = np.argwhere(faults)[0].tolist()
        raise InputError(f"{name}{place} is {array[tuple(place)].tolist()}.", remedy)


def checked_size(size: object, name: str, least: int = 2) -> int:
    count: int = typed(size, int, name)
    if not least <= count <= MAX_ENTRANTS:
        raise (InputError if count < least else TooLarge)(
            f"{name} is {count:,}.", f"Give from {least} to {MAX_ENTRANTS:,} entrants."
        )
    return count


def require_one_order(names: str, *given: Any) -> None:
    """Entrants go by position, so pandas objects must not label them in different orders."""
    axes = [list(axis) for one in given for axis in getattr(one, "axes", ())]
    if any(one != other and set(one) == set(other) for one, other in combinations(axes, 2)):
        raise InputError(
            f"The labels of {names} are in different orders.", "Sort them alike, as with reindex."
        )


def checked_prior(mu: ArrayLike, covariance: ArrayLike) -> Prior:
    """`covariance` is a matrix, a variance for each entrant, or one variance for all."""
    mean, spread = numbers(mu, "mu", 1), numbers(covariance, "covariance", 0, 1, 2)
    size = checked_size(len(mean), "The length of mu")
    require_one_order("mu and covariance", mu, covariance)
    if spread.shape != (size,) * spread.ndim:
        raise InputError(
            f"covariance has the shape {spread.shape}, and mu has {size} entries.",
            f"Give a {size} by {size} matrix, {size} variances or one for all.",
        )
    variance = spread.diagonal().copy() if spread.ndim == 2 else spread * np.ones(size)
    for name, field, values in (("mu", "mu", mean), ("The variance", "variance", variance)):
        low, high = PRIOR_RANGES[field]
        remedy = f"Give one from {low} to {high:,}, in model units. One unit is 283 Elo."
        refuse_any((values < low) | (values > high), values, name, remedy)
    if spread.ndim < 2 or np.count_nonzero(spread) == np.count_nonzero(variance):
        return Prior(mean, variance)
    names = [f"entrant {place}" for place in range(size)]
    return Prior(mean, variance, checked_covariance(spread.tolist(), names))


def entrant_pairs(rows: Floats, size: int, name: str) -> list[list[int]]:
    """The first two columns, which must hold two different entrants."""
    sides = rows[:, :2]
    unknown = (sides != sides.round()) | (sides < 0) | (sides >= size)
    refuse_any(unknown, sides, name, f"Number the entrants from 0 to {size - 1}.")
    refuse_any(sides[:, 0] == sides[:, 1], sides, name, "Give two different entrants.")
    pairs: list[list[int]] = sides.astype(np.int64).tolist()
    return pairs


def _in_order(games: Any) -> Any:
    """A DataFrame's columns by their names, if it has those of a game. Others go by position."""
    labels = {label_key(str(label)): label for label in getattr(games, "columns", ())}
    for names in _GAME_COLUMNS:
        if labels.keys() >= set(keys := [label_key(name) for name in names]):
            return games[[labels[key] for key in keys]]
    roles = {label_key(name): name for names in _GAME_COLUMNS for name in names} | _SIDES
    by_position = next((names for names in _GAME_COLUMNS if len(names) == len(labels)), ())
    for (key, label), name in zip(labels.items(), by_position, strict=False):
        if roles.get(key, name) != name:
            raise InputError(
                f'The column "{label}" of games stands where {name} is expected.',
                "Name the columns winner and loser, or home, away, home_points and away_points.",
            )
    return games


def table_of(given: Any, name: str, widths: tuple[int, ...], shape: str) -> Floats:
    if isinstance(given, Iterator | Set):
        given = list(given)
    form = f"Give rows of {shape}, with the entrants numbered from 0."
    rows = numbers(given, name, 1, 2, form=form)
    if not len(rows):
        return np.empty((0, widths[0]))
    if rows.ndim == 1 or rows.shape[1] not in widths:
        raise InputError(f"{name} has the shape {rows.shape}.", form)
    return rows


def event_of_games(size: int, games: ArrayLike, matches: object) -> Tournament:
    """An event whose ids are the entrants' numbers. Rows of two have no sides."""
    shape = "(winner, loser) or (home, away, home points, away points)"
    rows = table_of(_in_order(games), "games", (2, 4), shape)
    matches = typed(matches, bool, "matches")
    pairs, sided = entrant_pairs(rows, size, "games"), rows.shape[1] == 4
    points = rows[:, 2:] if sided else np.tile([1.0, 0.0], (len(rows), 1))
    if matches:
        wrong = np.asarray(((points < 0) | (points > MAX_POINTS)).any(axis=1))
        refuse_any(wrong, rows, "games", f"Give points from 0 to {MAX_POINTS:,}.")
    else:
        wrong = np.array([tuple(score) not in SINGLE_RESULTS for score in points.tolist()], bool)
        refuse_any(wrong, rows, "games", "Score a game 1, 0.5 or 0, or pass matches=True.")
    return Tournament(
        entrants=tuple(Entrant(id_, f"entrant {id_}") for id_ in range(size)),
        games=tuple(
            Game(1, home, away, ours, theirs, sides_known=sided)
            for (home, away), (ours, theirs) in zip(pairs, points.tolist(), strict=True)
        ),
        matches=bool(matches),
    )
