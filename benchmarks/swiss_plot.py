"""Draw tau against favour as an SVG, with a panel for each field."""

from dataclasses import dataclass
from math import ceil, floor

PANEL, HEIGHT = 460, 560
LEFT, RIGHT, TOP, BOTTOM = 62, 440, 36, 460
FAVOUR_STEP, TAU_STEP = 0.1, 0.02
LOWEST_TAU = 0.5  # a table below this is named, since drawing it would squash the rest
# These are told apart by the colour-blind.
COLOURS = ("#000000", "#0072b2", "#56b4e9", "#d55e00", "#009e73", "#cc79a7")
RANKINGS = {"points": "points, then Buchholz", "llsm": "LLSM"}


@dataclass(frozen=True)
class Axis:
    """Whole steps from `first` to `last`, drawn between two pixels."""

    step: float
    first: int
    last: int
    start: int
    end: int

    @classmethod
    def around(cls, values, step, start, end):
        first, last = floor(min(values) / step - 0.2), ceil(max(values) / step + 0.2)
        return cls(step, first, last, start, end)

    def __call__(self, value):
        share = (value / self.step - self.first) / (self.last - self.first)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self):
        return [number * self.step for number in range(self.first, self.last + 1)]


def plot(studies):
    width = PANEL * len(studies)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" width="{width}"'
        ' font-family="sans-serif" font-size="12">',
        "<title>Accuracy against favour for each Swiss system and ranking</title>",
        f'<rect width="{width}" height="{HEIGHT}" fill="white"/>',
    ]
    for place, (title, study) in enumerate(studies.items()):
        parts += [f'<g transform="translate({place * PANEL})">', *panel(title, study), "</g>"]
    return "\n".join([*parts, *legend(next(iter(studies.values())).systems), "</svg>", ""])


def panel(title, study):
    points = [
        (figures["favour"], figures["tau"], colour, ranking)
        for summary, colour in zip(study.systems.values(), COLOURS, strict=True)
        for ranking, figures in summary.tables.items()
        if figures["tau"].value > LOWEST_TAU
    ]
    baseline = study.ratings["tau"].value
    x = Axis.around([0, *(point[0].value for point in points)], FAVOUR_STEP, LEFT, RIGHT)
    y = Axis.around([baseline, *(point[1].value for point in points)], TAU_STEP, BOTTOM, TOP)
    yield from frame(title, x, y)
    yield line(LEFT, y(baseline), RIGHT, y(baseline), "#666", 'stroke-dasharray="4"')
    yield text(RIGHT - 4, y(baseline) - 5, "ratings alone, at favour 1", "end")
    below = [
        f"{name} by {ranking}, tau {figures['tau'].value:.2f}"
        for name, summary in study.systems.items()
        for ranking, figures in summary.tables.items()
        if figures["tau"].value <= LOWEST_TAU
    ]
    if below:
        yield text(LEFT + 4, TOP + 14, f"Too low to show: {'; '.join(below)}", "start")
    for favour, tau, colour, ranking in points:
        yield marker(x(favour.value), y(tau.value), colour, ranking)


def frame(title, x, y):
    middle = (LEFT + RIGHT) // 2
    yield text(middle, TOP - 14, title, "middle", 'font-weight="bold"')
    for tick in x.ticks():
        yield line(x(tick), TOP, x(tick), BOTTOM, "#ddd" if tick else "#666")
        yield text(x(tick), BOTTOM + 16, f"{tick:.1f}", "middle")
    for tick in y.ticks():
        yield line(LEFT, y(tick), RIGHT, y(tick), "#ddd")
        yield text(LEFT - 6, y(tick) + 4, f"{tick:.2f}", "end")
    yield text(middle, BOTTOM + 36, "Favour to the higher-rated (0 is fair)", "middle")
    upright = 'transform="rotate(-90)"'
    yield text(-(TOP + BOTTOM) // 2, 18, "Tau (higher is truer)", "middle", upright)


def legend(systems):
    entries = [
        [(name, colour, "points") for name, colour in zip(systems, COLOURS, strict=True)],
        [(label, "#888", ranking) for ranking, label in RANKINGS.items()],
    ]
    for row, labels in enumerate(entries):
        for column, (label, colour, ranking) in enumerate(labels):
            across, up = LEFT + 140 * column, HEIGHT - 38 + 22 * row
            yield marker(across, up, colour, ranking)
            yield text(across + 10, up + 4, label, "start")


def marker(x, y, colour, ranking):
    if ranking == "points":
        return f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>'
    box = f'x="{x - 4:g}" y="{y - 4:g}" width="8" height="8"'
    return f'<rect {box} fill="white" stroke="{colour}" stroke-width="2"/>'


def line(x1, y1, x2, y2, colour, style=""):
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" {style}/>'


def text(x, y, words, anchor, style=""):
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" {style}>{words}</text>'
