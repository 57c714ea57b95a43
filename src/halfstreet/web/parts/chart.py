"""A line chart that fills any width with text of one size, and takes its colours from the style sheet."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from halfstreet.web.parts.sliders import round_below
from halfstreet.web.templating import render

Coordinates = tuple[float, float]


class Series(NamedTuple):
    name: str
    points: Sequence[Coordinates]
    band: Sequence[Coordinates] = ()  # the outline of an area around it


class Axis(NamedTuple):
    title: str
    label: Callable[[float], str] = lambda value: f"{value:.6g}".replace("-", "−")
    least_step: float = 0


class _Scale:
    """From the least of some values to the greatest, with round ticks between."""

    def __init__(self, axis: Axis, values: Sequence[float], margin: float) -> None:
        low, high = min(values), max(values)
        if not high - low > 1e-12 * abs(high):
            low, high = low - (abs(low) or 1), high + (abs(high) or 1)
        self.low, self.high = low - margin * (high - low), high + margin * (high - low)
        step = max(float(round_below(Fraction(high - low) / 3)), axis.least_step)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1)
        self.title, self.ticks = axis.title, [(self(k * step), axis.label(k * step)) for k in steps]

    def __call__(self, value: float) -> float:
        """In percent of the axis."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def chart(across: Axis, up: Axis, series: Sequence[Series], marks: Sequence[tuple[str, Coordinates]] = ()) -> str:
    xs, ys = zip(*(point for line in series for point in (*line.points, *line.band)), *(point for _, point in marks))
    x, y = _Scale(across, xs, 0), _Scale(up, ys, 0.08)

    def path(points: Sequence[Coordinates]) -> str:
        return " ".join(f"{x(point[0])},{100 - y(point[1]):.2f}" for point in points)

    return render(
        "parts/chart",
        x=x,
        y=y,
        series=[(line.name, path(line.points), path(line.band)) for line in series],
        marks=[(words, x(point[0]), 100 - y(point[1])) for words, point in marks],
    )
