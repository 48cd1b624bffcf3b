"""A comparison of rankings as text."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from pairwatch.adapters.common.text import aligned
from pairwatch.core.analysis.comparison import Comparison
from pairwatch.core.analysis.comparison.scaling import Map
from pairwatch.core.wording import points_text

_MAP_COLUMNS, _MAP_ROWS = 60, 16
_FEATURES = {
    "maximum": "Maximum",
    "minimum": "Minimum",
    "max_over_min": "Max / Min",
    "mean": "Mean",
    "standard_deviation": "Standard deviation",
    "average_win_ratio": "Average win's ratio",
    "power": "Power",
}


def lines(comparison: Comparison) -> list[str]:
    """Each section under its heading, with an empty line between sections."""
    sections = ((heading, *body, "") for heading, body in _sections(comparison) if body)
    return [*(line for section in sections for line in section), *comparison.notes]


def _sections(found: Comparison) -> Iterator[tuple[str, list[str]]]:
    names, (before, after) = found.rankings, found.movers_between
    yield "Spearman's rank correlation (1 is the same order)", _matrix(names, found.spearman, 4)
    yield (
        "Tau distance (0 is the same order; the top places count most)",
        _matrix(names, found.tau, 3),
    )
    yield (
        f"Map of the tau distances (stress {found.map.stress:.4f}, RSQ {found.map.rsq:.4f})",
        _map(names, found.map),
    )
    yield "Features of the weights", _features(found)
    gaps = [[name, f"{gap.mean:.2f}", f"{gap.median:g}"] for name, gap in found.gaps.items()]
    yield "Rank gap between opponents", _table(["", "Mean", "Median"], gaps)
    movers = [
        [
            mover.name,
            points_text(mover.before),
            points_text(mover.after),
            f"{mover.before - mover.after:+g}",
        ]
        for mover in found.movers
    ]
    yield (
        f"Largest movers from {before} to {after}",
        _table(["Name", before, after, "Gain"], movers),
    )
    ranks = [[row.name, *map(points_text, row.ranks)] for row in found.rows]
    yield "Ranks (tied entrants have the mean of their places)", _table(["Name", *names], ranks)


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return aligned([header, *rows], "<".ljust(len(header), ">")) if rows else []


def _number(value: float | None, decimals: int) -> str:
    return "-" if value is None else f"{value:.{decimals}{'f' if value < 1e9 else 'e'}}"


def _matrix(
    names: Sequence[str], values: Sequence[Sequence[float | None]], decimals: int
) -> list[str]:
    rows = [
        [name, *(_number(value, decimals) for value in row)]
        for name, row in zip(names, values, strict=True)
    ]
    return _table(["", *names], rows)


def _features(found: Comparison) -> list[str]:
    rows = []
    for field, label in _FEATURES.items():
        decimals = 2 if field == "max_over_min" else 4
        values = (getattr(features, field) for features in found.features.values())
        rows.append([label, *(_number(value, decimals) for value in values)])
    return _table(["", *found.features], rows) if found.features else []


def _map(names: Sequence[str], found: Map) -> list[str]:
    """Draw to one scale, a character being twice as high as wide. One spot has one letter."""
    xs, ys = zip(*found.points, strict=True)
    unit = max((max(xs) - min(xs)) / _MAP_COLUMNS, (max(ys) - min(ys)) / _MAP_ROWS / 2) or 1.0
    spots: dict[tuple[int, int], list[str]] = {}
    for name, (x, y) in zip(names, found.points, strict=True):
        spot = round((max(ys) - y) / unit / 2), round((x - min(xs)) / unit)
        spots.setdefault(spot, []).append(name)
    letters = dict(zip(spots, ascii_lowercase, strict=False))
    height, width = (max(axis) + 1 for axis in zip(*spots, strict=True))
    edge = f"+{'-' * (width + 2)}+"
    rows = (
        "".join(letters.get((row, column), " ") for column in range(width)) for row in range(height)
    )
    legend = (f"{letters[spot]}  {', '.join(there)}" for spot, there in spots.items())
    return [edge, *(f"| {row} |" for row in rows), edge, *legend]
