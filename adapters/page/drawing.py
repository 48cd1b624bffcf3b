"""Axes and marks for the charts. The template turns them into SVG, and escapes every label."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import ceil, floor, log, log10

WIDTH = 420
_LONGEST_NAME = 21
_LINE = 13  # the height that a label needs
LEFT = 44  # left of the plot, for the ticks of y
_LETTER = 6.4  # the width that a letter usually needs

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Mark:
    tag: str
    attributes: Mapping[str, object]
    text: str = ""


@dataclass(frozen=True, slots=True)
class Scale:
    """Maps the values from `first` to `last` on to the coordinates from `start` to `end`."""

    first: float
    last: float
    start: float
    end: float
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        first, last, value = map(log if self.logarithmic else float, (self.first, self.last, value))
        share = (value - first) / (last - first) if last != first else 0.5
        return self.start + share * (self.end - self.start)

    def ticks(self, most: int = 5) -> list[float]:
        """Round values within the range: whole numbers, unless the scale is logarithmic."""
        low, high = sorted((self.first, self.last))
        if self.logarithmic:
            powers = range(floor(log10(low)), ceil(log10(high)) + 1)
            every = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
            inside = [tick for tick in every if low <= tick <= high]
            return inside[:: ceil(len(inside) / (most + 3)) or 1]
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if (high - low) / step <= most)
        ticks = [at * step for at in range(ceil(low / step), floor(high / step) + 1)]
        return [1, *ticks] if low == 1 and step > 2 else [*ticks]  # ranks begin at 1


@dataclass
class Chart:
    title: str
    caption: str
    height: float = 300
    marks: list[Mark] = field(default_factory=list)
    legend: dict[str, str] = field(default_factory=dict)  # what its labels mean

    def path(self, points: Iterable[Point], style: str) -> None:
        self.shape("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points), style)

    def dots(self, points: Iterable[Point], style: str) -> None:
        """One path of empty strokes, whose caps are the dots: a tenth of the size of circles."""
        self.shape("".join(dict.fromkeys(f"M{x:.1f} {y:.1f}h0" for x, y in points)), style)

    def box(self, corner: Point, width: float, height: float, style: str) -> None:
        x, y = corner
        self.shape(f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}z", style)

    def squares(
        self, cells: Iterable[Sequence[int]], corner: Point, side: float, style: str
    ) -> None:
        """Fill cells of a grid, each by a stroke one unit long and one wide."""
        placed = f"translate({corner[0]} {corner[1] + side / 2:.2f}) scale({side:.4f})"
        self.shape("".join(f"M{x} {y}h1" for x, y in cells), style, transform=placed)

    def shape(self, outline: str, style: str, **more: str) -> None:
        self.marks.append(Mark("path", {"class": style, "d": outline, **more}))

    def label(self, at: Point, text: str, style: str = "") -> None:
        """`style` may hold "end" or "middle" to anchor it, and "quiet"."""
        place = {"x": round(at[0], 1), "y": round(at[1] + 4, 1), "class": style or None}
        self.marks.append(Mark("text", place, text))

    def axes(self, x: Scale, y: Scale, titles: tuple[str, str], unit: str = "") -> None:
        """The x axis below, and a labelled line across for each tick of y."""
        for tick in y.ticks():
            self.path([(x.start, y(tick)), (x.end, y(tick))], "grid")
            self.label((x.start - 8, y(tick)), f"{tick:g}{unit}", "end quiet")
        self.label((0, 8), titles[1], "quiet")
        self.x_axis(x, max(y.start, y.end), titles[0])

    def x_axis(self, x: Scale, level: float, title: str) -> None:
        for tick in x.ticks(10 if abs(x.last - x.first) <= 10 else 6):
            self.label((x(tick), level + 16), f"{tick:g}", "middle quiet")
        self.label(((x.start + x.end) / 2, level + 33), title, "middle quiet")

    def name_points(self, named: Sequence[tuple[Point, str]], lean: float = 0) -> None:
        """Label points as near as there is room, facing away from a line through the middle.

        The line is upright, or leans right by `lean` for each unit upwards.
        """
        taken = [(x - 4, x + 4, y) for (x, y), _ in named]
        for (x, y), text in named:
            width = len(text) * _LETTER
            on_the_right = x > WIDTH / 2 + lean * (self.height / 2 - y)
            sides = sorted((x + 10, x - 10 - width), reverse=on_the_right)
            near = (y + sign * step * _LINE / 2 for step in count() for sign in (-1, 1))
            left, level = next(
                (left, level)
                for level in near
                for left in sides
                if level > _LINE
                and LEFT <= left <= WIDTH - width
                and not any(
                    start < left + width and end > left and abs(level - other) < _LINE
                    for start, end, other in taken
                )
            )
            taken.append((left, left + width, level))
            leftwards = left < x
            anchor = left + width if leftwards else left
            self.path([(x, y), (anchor + (2 if leftwards else -2), level)], "leader")
            self.label((anchor, level), text, "end" if leftwards else "")


def spaced(levels: Sequence[float], foot: float) -> list[float]:
    """Rising levels, moved apart so that a label fits at each, and none is below `foot`."""
    moved: list[float] = []
    for at, level in enumerate(levels):
        level = min(level, foot - (len(levels) - 1 - at) * _LINE)
        moved.append(max(level, moved[-1] + _LINE) if moved else level)
    return moved


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rstrip()}…"
