"""From any equilibrium to one that a player would copy.

Most [0,1] games have a continuum of equilibria, since hands that beat the same opposing hands can swap actions. First
each player in turn takes the one that earns most against an opponent who trembles, which sorts such hands by strength.
Then mixed cells give way to pure ones wherever they can, and every cell that is not needed is dropped.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil

import numpy as np

from halfstreet.engines.interval.model import Continuum
from halfstreet.engines.interval.program import Cell, Layout, open_cells
from halfstreet.engines.interval.pruning import Pruner
from halfstreet.engines.interval.sketch import TINY, Flags, Floats, Point, Sketch, Slice
from halfstreet.engines.interval.trembles import Trembler
from halfstreet.seats import Pair, Player, both

_CELLS = 24  # on which hands are sorted
_MOST_CHOICES = 25_000  # cells × nodes, past which mixed cells stay mixed
_MIXED_PRICE = 3  # of a mixed cell's width, where pure cells in order cost 0 and those out of order 1


def tidy(point: Point) -> Layout:
    continuum = point.sketch.program.continuum
    slices = _joined(_sorted(continuum, _coarse(point)))
    return _fewest(continuum, _purified(continuum, slices))


def _coarse(point: Point) -> list[Slice]:
    """The same equilibrium with each run of cells as one, as long as all that it plays is best at both its ends."""
    sketch, runs = point.sketch, list[list[Slice]]()
    low, high = point.levels[sketch.regrets] > 0
    played = first = np.zeros(0, bool)
    for index, part in zip(np.flatnonzero(point.widths), point.slices()):
        here = sketch.cells == index
        now = point.masses[here] > 0
        if runs and runs[-1][0].zone == part.zone and not ((played | now) & (first | high[here])).any():
            runs[-1].append(part)
            played = played | now
        else:
            runs.append([part])
            played, first = now, low[here]
    return list(map(_together, runs))


def _together(run: Sequence[Slice]) -> Slice:
    masses = both(lambda player: np.array(np.sum([part.masses[player] for part in run], axis=0)))
    return Slice(run[0].zone, sum(part.width for part in run), masses)


def _joined(slices: Sequence[Slice]) -> list[Slice]:
    return [_together(list(run)) for _, run in groupby(slices, key=lambda part: part.cell)]


def _sorted(continuum: Continuum, coarse: Sequence[Slice]) -> list[Slice]:
    whole = sum(part.width for part in coarse)
    slices = [piece for part in coarse for piece in part.split(ceil(_CELLS * part.width / whole))]
    sketch = Sketch(continuum, open_cells(continuum, (part.zone for part in slices)))
    widths, masses = np.array([part.width for part in slices]), sketch.of([part.masses for part in slices])
    earned = sketch.of(Trembler(continuum, slices).payoffs)
    sketch.bound(sketch.widths, widths, widths)
    sketch.allow(masses > 0)
    sketch.demand(masses > 0)
    point = sketch.minimize()
    for player in (1, 0, 1):
        if point is not None:
            point = _favourite(point, sketch.players == player, earned) or point
    return point.slices() if point else slices


def _favourite(point: Point, own: Flags, earned: Floats) -> Point | None:
    """One player's best choices against the trembler, of those that make an equilibrium with the other's."""
    sketch, masses = point.sketch, point.masses
    allowed = np.where(own, point.regrets == 0, masses > 0)
    sketch.allow(allowed)
    sketch.demand(allowed)
    return sketch.minimize(masses=-earned * np.where(own, 1, 1e-2))


def _purified(continuum: Continuum, slices: Sequence[Slice]) -> list[Slice]:
    """Each mixed cell is offered its pure plans in order of strength, and again in case they must go the other way."""
    cells, widths, mixed, prices = list[Cell](), list[float](), list[int](), list[float]()
    for part, slopes in zip(slices, Trembler(continuum, slices).slopes):
        if (count := len(pure := _pure_cells(continuum, part, slopes))) > 1:
            mixed.append(len(cells) + count)
            cells += [*pure, part.cell, *pure]
            widths += [0] * count + [part.width] + [0] * count
            prices += [0] * count + [_MIXED_PRICE] + [1] * count
        else:
            cells.append(part.cell)
            widths.append(part.width)
            prices.append(0)
    if not mixed or len(cells) * len(continuum.game.tree.nodes) > _MOST_CHOICES:
        return list(slices)
    pruner = Pruner(continuum, cells, np.array(widths))
    pruner.keep(end for end in pruner.ends() if end not in mixed)
    pruner.cheapest(np.array(prices))
    for index in sorted(mixed, key=widths.__getitem__):
        pruner.drop(index)
    point = pruner.cheapest(np.array(prices))
    return _joined(point.slices()) if point else list(slices)


def _pure_cells(continuum: Continuum, part: Slice, slopes: Pair[Floats]) -> list[Cell]:
    """A mixed cell as a row of pure ones, in which the plans that gain most from a strong hand come last."""
    chains = both(lambda player: list(_pure_plans(continuum, part, player, slopes[player])))
    cuts = sorted({0.0, *(round(end, 7) for chain in chains for end, _ in chain)})

    def plan(player: Player, share: float) -> frozenset[int]:
        return next((support for end, support in chains[player] if share < end), frozenset())

    middles = [(low + high) / 2 for low, high in pairwise(cuts)]
    return [Cell(part.zone, (plan(0, middle), plan(1, middle))) for middle in middles]


def _pure_plans(
    continuum: Continuum, part: Slice, player: Player, slopes: Floats
) -> Iterator[tuple[float, frozenset[int]]]:
    """Peel off the flattest plan that is left, again and again. Each comes with the share of the cell up to its end."""
    form, left = continuum.zones[part.zone].form, part.masses[player] / part.width
    fixed = form.locks[player].fixed
    while left[0] > 1e-6:
        slope, plan = slopes.copy(), np.ones(len(left))
        for decision in reversed(form.decisions[player]):
            free = [sequence for sequence in decision.sequences if sequence not in fixed]
            plan[decision.sequences] = [float(fixed.get(sequence, 0)) for sequence in decision.sequences]
            if free:
                best = min(free, key=lambda s: (left[s] <= TINY, slope[s]))
                plan[best] = 1 - plan[decision.sequences].sum()
            slope[decision.parent] += plan[decision.sequences] @ slope[decision.sequences]
        for decision in form.decisions[player]:
            plan[decision.sequences] *= plan[decision.parent]
        used = plan > TINY
        if (share := (left[used] / plan[used]).min()) <= TINY:
            return
        left = left - share * plan
        yield 1 - left[0], frozenset(np.flatnonzero(used).tolist())


def _fewest(continuum: Continuum, slices: Sequence[Slice]) -> Layout:
    """The narrowest cells go first. Those at the ends stay, so that air never calls and the nuts never fold."""
    widths = np.array([part.width for part in slices])
    pruner = Pruner(continuum, [part.cell for part in slices], widths)
    ends = pruner.keep(pruner.ends())
    pruner.smooth()
    for index in widths.argsort(kind="stable"):
        if index not in ends:
            pruner.drop(index)
    kept = pruner.cells()
    return Layout(list(kept.values()), {list(kept).index(end): halvings for end, halvings in ends.items()})
