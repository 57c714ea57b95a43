"""The search for a row of cells on which there is an equilibrium.

The gap, mass times regret, is zero just at equilibria. On cells of fixed width in a zero-sum game it is linear, so one
program finds the best strategies on a grid. With the widths set free it is quadratic, and each further program
minimises its tangent, at the prices of all steps so far added up. That shrinks each cell that hides a threshold to
nothing. Where a gap is left, a region is missing: the next grid keeps the cuts found so far and offers new cells.
"""

from collections.abc import Iterator
from math import ceil, inf, isclose

import numpy as np

from halfstreet import progress
from halfstreet.engines.interval.model import Continuum
from halfstreet.engines.interval.program import open_cells
from halfstreet.engines.interval.sketch import TINY, Flags, Floats, Point, Sketch
from halfstreet.numbers.linear.highs import FloatError

_FIRST_CELLS = 12
_MOST_CHOICES = 12_000  # cells × nodes in one grid, past which it takes too long to wait for
_PATIENCE = 5  # grids in a row that do not halve the gap
_STEPS = 8
_RELUCTANCE = 1e-3  # the most that it costs to take up an action that is neither played nor regretted


def approach(continuum: Continuum) -> Iterator[Point]:
    """Strategies that come ever closer to an equilibrium, in the end usually with no gap at all."""
    widths = np.array([float(zone.span.width) for zone in continuum.zones])
    borders = np.array([0, *widths.cumsum()])  # Cuts count only the hands that are dealt.
    cuts = _divided(widths, [max(2, ceil(_FIRST_CELLS * width / borders[-1])) for width in widths])
    record, stalls = inf, 0
    while stalls < _PATIENCE and (start := _on_grid(continuum, borders, cuts)):
        yield start
        steps = []
        for step in _with_free_widths(start):
            steps.append(step)
            yield step
        stepped = min(steps, key=lambda point: point.gap, default=start)
        best = min(start, stepped, key=lambda point: point.gap)
        stalls = 0 if best.gap < record / 2 else stalls + 1
        record = min(record, best.gap)
        if stalls:
            cuts = [*_refined(stepped), *_edges(stepped, _faulty_width(best) * 0.3 ** (stalls - 1))]
        else:
            cuts = _refined(best)
        if stalls > 1:
            cuts += list(start.widths.cumsum())
        if len(cuts) * len(continuum.game.tree.nodes) > _MOST_CHOICES:
            return


def _on_grid(continuum: Continuum, borders: Floats, cuts: list[float]) -> Point | None:
    """The strategies with the least gap on cells of fixed width."""
    ends = np.sort([*borders, *(cut for cut in cuts if abs(borders - cut).min() > 10 * TINY)])
    ends = ends[np.isin(ends, borders) | (np.diff(ends, prepend=0) > 10 * TINY)]
    zones = np.searchsorted(borders, ends[:-1], side="right") - 1
    progress.report(f"Looking for the thresholds among {len(zones)} cells")
    try:
        sketch = Sketch(continuum, open_cells(continuum, zones.tolist()))
    except (OverflowError, FloatError):
        return None
    sketch.bound(sketch.widths, np.diff(ends), np.diff(ends))
    anywhere = sketch.minimize()
    return anywhere and sketch.minimize(masses=anywhere.regrets, regrets=anywhere.masses)


def _with_free_widths(point: Point) -> Iterator[Point]:
    sketch, before = point.sketch, inf
    sketch.bound(sketch.widths, 0, inf)
    on_masses, on_regrets = np.zeros((2, len(point.masses)))
    for _ in range(_STEPS):
        on_masses += point.regrets + min(_RELUCTANCE, point.gap**0.5 / 10) * (point.masses == 0)
        on_regrets += point.masses
        if (step := sketch.minimize(on_masses, on_regrets)) is None:
            return
        yield step
        if isclose(step.gap, before, rel_tol=1e-3):
            return
        point, before = step, step.gap


def _refined(point: Point) -> list[float]:
    """The point's cells in halves, and those that hold much of its gap in sixths."""
    return _divided(point.widths, np.where(_faulty(point), 6, 2).tolist())


def _edges(point: Point, width: float) -> list[float]:
    """Narrow cells on both sides of each cut. A gap here may be the price of a cut that cannot move elsewhere."""
    ends = zip(point.widths.cumsum(), point.widths)
    return [cut for high, whole in ends if whole > 4 * width for cut in (high - whole + width, high - width)]


def _faulty_width(point: Point) -> float:
    return float(point.widths[_faulty(point)].sum())


def _faulty(point: Point) -> Flags:
    return point.gaps > float(point.gaps.max()) / 50


def _divided(widths: Floats, parts: list[int]) -> list[float]:
    """The cuts of a row of cells, each divided evenly."""
    cells = zip(widths.cumsum(), widths, parts)
    return [high - width * step / count for high, width, count in cells if width for step in range(count)]
