"""The search for a row of cells on which there is an equilibrium.

The gap, mass times regret, is zero just at equilibria. On cells of fixed width in a zero-sum game it is linear, so one
program finds the best strategies on a grid. With the widths set free it is quadratic, and each further program
minimises its tangent, with the prices of all steps so far added up (after Mangasarian, "The linear complementarity
problem as a separable bilinear program", 1995). That shrinks each cell that hides a threshold to nothing. Where the
grid was too coarse to show the order of the thresholds, it is refined.
"""

from collections.abc import Iterator
from itertools import count
from math import ceil

import numpy as np

from halfstreet import progress
from halfstreet.model.continuum import Continuum
from halfstreet.solvers.continuous.program import open_cells
from halfstreet.solvers.continuous.sketch import Floats, Point, Sketch

Grid = list[tuple[int, float]]  # each cell's zone and width

_FIRST_CELLS = 12
_MOST_ROUNDS = 14
_MOST_CHOICES = 12_000  # cells × nodes, past which a round takes too long to wait for
_STEPS = 8
_RELUCTANCE = 1e-3  # the price of taking up an action that is neither played nor regretted


def approach(continuum: Continuum) -> Iterator[Point]:
    """Ever better strategies, some of which have no gap."""
    grid = _first_grid(continuum)
    for done in count(1):
        progress.report(f"Looking for the thresholds among {len(grid)} cells")
        sketch = Sketch(continuum, open_cells(continuum, (zone for zone, _ in grid)))
        if (point := _on_grid(sketch, np.array([width for _, width in grid]))) is None:
            return
        yield point
        yield from _with_free_widths(point)
        grid = _refined(grid, point.gaps, widest=sum(width for _, width in grid) / _FIRST_CELLS / 1.4 ** (done - 1))
        if done == _MOST_ROUNDS or len(grid) * len(continuum.game.tree.nodes) > _MOST_CHOICES:
            return


def _first_grid(continuum: Continuum) -> Grid:
    widths = [float(zone.span.width) for zone in continuum.zones]
    counts = [max(2, ceil(_FIRST_CELLS * width / sum(widths))) for width in widths]
    return [(zone, width / parts) for zone, (width, parts) in enumerate(zip(widths, counts)) for _ in range(parts)]


def _on_grid(sketch: Sketch, widths: Floats) -> Point | None:
    sketch.bound(sketch.widths, widths, widths)
    start = sketch.minimize()
    return start and sketch.minimize(masses=start.regrets, regrets=start.masses)


def _with_free_widths(start: Point) -> Iterator[Point]:
    sketch, point = start.sketch, start
    sketch.bound(sketch.widths, 0, np.inf)
    on_masses, on_regrets = np.zeros((2, len(point.masses)))
    for _ in range(_STEPS):
        on_masses += point.regrets + _RELUCTANCE * (point.masses == 0)
        on_regrets += point.masses
        if (found := sketch.minimize(on_masses, on_regrets)) is None:
            return
        yield (point := found)


def _refined(grid: Grid, gaps: Floats, widest: float) -> Grid:
    """Halve the cells around the gaps. A wide cell can hold a threshold back without any gap, so halve those too."""
    near = np.convolve(gaps > gaps.max() / 50, [1, 1, 1])[1:-1]
    parts = [2 if hot or width > widest * 1.01 else 1 for (_, width), hot in zip(grid, near)]
    return [(zone, width / count) for (zone, width), count in zip(grid, parts) for _ in range(count)]
