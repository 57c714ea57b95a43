"""The search for a row of spans on which there is an equilibrium.

The gap, mass times regret, is zero just at equilibria. On spans of given widths in a zero-sum game it is linear, so one
program finds the best strategies on a grid. With the widths set free it is quadratic, and each further program
minimises its tangent, at the prices of all steps so far added up. That shrinks each span that hides a threshold to
nothing. Where a gap is left, a span is missing: the next grid keeps the cuts found so far and offers new ones.
"""

from collections.abc import Iterator
from math import ceil, inf, isclose

import numpy as np

from halfstreet import progress
from halfstreet.engines.interval.form import IntervalForm
from halfstreet.engines.interval.program import open_spans
from halfstreet.engines.interval.sketch import TINY, Estimate, Flags, Floats, Sketch
from halfstreet.numbers.linear.highs import FloatError

_FIRST_SPANS = 12
_MOST_CHOICES = 12_000  # spans × nodes in one grid, past which it takes too long to wait for
_PATIENCE = 5  # grids in a row that do not halve the gap
_STEPS = 8
_RELUCTANCE = 1e-3  # the most that it costs to take up an action that is neither played nor regretted


def approach(interval: IntervalForm) -> Iterator[Estimate]:
    """Strategies that come ever closer to an equilibrium, in the end usually with no gap at all."""
    widths = np.array([float(fixed.span.width) for fixed in interval.fixed_spans])
    borders = np.array([0, *widths.cumsum()])  # Cuts count only the hands that are dealt.
    cuts = _divided(widths, [max(2, ceil(_FIRST_SPANS * width / borders[-1])) for width in widths])
    record, stalls = inf, 0
    while stalls < _PATIENCE and (start := _on_grid(interval, borders, cuts)):
        yield start
        steps = []
        for step in _with_free_widths(start):
            steps.append(step)
            yield step
        stepped = min(steps, key=lambda estimate: estimate.gap, default=start)
        best = min(start, stepped, key=lambda estimate: estimate.gap)
        stalls = 0 if best.gap < record / 2 else stalls + 1
        record = min(record, best.gap)
        if stalls:
            cuts = [*_refined(stepped), *_edges(stepped, _faulty_width(best) * 0.3 ** (stalls - 1))]
        else:
            cuts = _refined(best)
        if stalls > 1:
            cuts += list(start.widths.cumsum())
        if len(cuts) * len(interval.game.tree.nodes) > _MOST_CHOICES:
            return


def _on_grid(interval: IntervalForm, borders: Floats, cuts: list[float]) -> Estimate | None:
    """The strategies with the least gap on spans of given widths."""
    ends = np.sort([*borders, *(cut for cut in cuts if abs(borders - cut).min() > 10 * TINY)])
    ends = ends[np.isin(ends, borders) | (np.diff(ends, prepend=0) > 10 * TINY)]
    within = np.searchsorted(borders[:-1], ends[:-1], side="right") - 1
    progress.report(f"Looking for the thresholds among {len(within)} spans")
    try:
        sketch = Sketch(interval, open_spans(interval, within.tolist()))
    except (OverflowError, FloatError):
        return None
    sketch.bound(sketch.widths, np.diff(ends), np.diff(ends))
    anywhere = sketch.minimize()
    return anywhere and sketch.minimize(masses=anywhere.regrets, regrets=anywhere.masses)


def _with_free_widths(estimate: Estimate) -> Iterator[Estimate]:
    sketch, before = estimate.sketch, inf
    sketch.bound(sketch.widths, 0, inf)
    on_masses, on_regrets = np.zeros((2, len(estimate.masses)))
    for _ in range(_STEPS):
        on_masses += estimate.regrets + min(_RELUCTANCE, estimate.gap**0.5 / 10) * (estimate.masses == 0)
        on_regrets += estimate.masses
        if (step := sketch.minimize(on_masses, on_regrets)) is None:
            return
        yield step
        if isclose(step.gap, before, rel_tol=1e-3):
            return
        estimate, before = step, step.gap


def _refined(estimate: Estimate) -> list[float]:
    """The estimate's spans in halves, and those that hold much of its gap in sixths."""
    return _divided(estimate.widths, np.where(_faulty(estimate), 6, 2).tolist())


def _edges(estimate: Estimate, width: float) -> list[float]:
    """Narrow spans on both sides of each cut. A gap here may be the price of a cut that cannot move elsewhere."""
    ends = zip(estimate.widths.cumsum(), estimate.widths)
    return [cut for high, whole in ends if whole > 4 * width for cut in (high - whole + width, high - width)]


def _faulty_width(estimate: Estimate) -> float:
    return float(estimate.widths[_faulty(estimate)].sum())


def _faulty(estimate: Estimate) -> Flags:
    return estimate.gaps > float(estimate.gaps.max()) / 50


def _divided(widths: Floats, parts: list[int]) -> list[float]:
    """The cuts of a row of spans, each divided evenly."""
    spans = zip(widths.cumsum(), widths, parts)
    return [high - width * step / count for high, width, count in spans if width for step in range(count)]
