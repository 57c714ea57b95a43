"""From any equilibrium to one that a player would copy.

Most [0,1] games have a continuum of equilibria, since hands that beat the same opposing hands can swap actions. First
each player in turn takes the one that earns most against an opponent who trembles, which sorts such hands by strength.
Then mixed cells give way to pure ones wherever they can, and every cell that is not needed is dropped.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil, log2

import numpy as np

from halfstreet.model.continuum import Continuum
from halfstreet.model.lines import Node
from halfstreet.model.numbers import PLAYERS, Pair, Player, Row, both
from halfstreet.solvers.continuous.program import Cell, Layout, open_cells
from halfstreet.solvers.continuous.sketch import TINY, Flags, Floats, Point, Sketch, Slice

_CELLS = 24  # on which hands are sorted
_SLIP = 0.02  # how often the trembler does what the book does not
_ODDS = {"check": 1, "bet": 0.11, "raise": 0.07}
_PHANTOMS = 1e-2  # the weight of hands outside the trembler's range, which sort the hands that it cannot tell apart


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
    earned = sketch.of(_Trembler(continuum, slices).payoffs)
    sketch.bound(sketch.widths, widths, widths)
    sketch.bound(sketch.masses, 0, np.where(masses > 0, np.inf, 0))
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
    sketch.bound(sketch.masses, 0, np.where(allowed, np.inf, 0))
    sketch.demand(allowed)
    return sketch.minimize(masses=-earned * np.where(own, 1, 1e-2))


class _Trembler:
    """An opponent who takes every action with every hand, but mostly checks, and defends as the pot odds demand."""

    def __init__(self, continuum: Continuum, slices: Sequence[Slice]) -> None:
        self.continuum, self.zones = continuum, [continuum.zones[part.zone] for part in slices]
        self.widths = np.array([part.width for part in slices])
        payoffs, slopes = zip(*map(self._against, PLAYERS))
        self.payoffs: list[Pair[Floats]] = list(zip(*payoffs))  # by cell, player and sequence, for the middle hand
        self.slopes: list[Pair[Floats]] = list(zip(*slopes))  # how fast they rise with the hand

    def _against(self, player: Player) -> Pair[Floats]:
        continuum, other = self.continuum, 1 - player
        size = continuum.form.sizes[other]
        weights = self.widths * [1 if other in zone.holders else _PHANTOMS for zone in self.zones]
        plans = self._plans(other, (weights.cumsum() - weights / 2) / weights.sum())
        masses, climb = plans * weights[:, None], _matrix(continuum.climb[player], size)
        floor = _matrix(continuum.floor(player, self.zones[0], self.zones[0], False), size)
        return floor @ masses.sum(axis=0) + (masses.cumsum(axis=0) - masses / 2) @ climb.T, plans @ climb.T

    def _plans(self, player: Player, ranks: Floats) -> Floats:
        game = self.continuum.game
        plans = np.ones((len(ranks), self.continuum.form.sizes[player]))
        for node, decision in zip(game.tree.turns(player), self.continuum.form.decisions[player]):
            defends = np.where(ranks > 1 - self._defence(node), 1, _SLIP)
            odds = _ODDS | {"fold": _SLIP / defends, "call": defends, "raise": _ODDS["raise"] * defends}
            mix = np.array([np.broadcast_to(odds[str(action.verb)], len(ranks)) for action in node.children])
            plans[:, decision.sequences] = (plans[:, decision.parent] * mix / mix.sum(axis=0)).T
        return plans

    def _defence(self, node: Node) -> float:
        """The share of a range that is left if each wager of the line folds out just enough to make a bluff even."""
        odds = [float(self.continuum.game.tree.pot_odds(step)) for step in node.path() if step.is_wager]
        return float(np.prod([(1 - 2 * price) / (1 - price) for price in odds]))


def _matrix(rows: Sequence[Row], size: int) -> Floats:
    matrix = np.zeros((len(rows), size))
    for dense, row in zip(matrix, rows):
        dense[list(row)] = list(map(float, row.values()))
    return matrix


def _purified(continuum: Continuum, slices: Sequence[Slice]) -> list[Slice]:
    """Each mixed cell is offered its pure plans in order of strength, and again in case they must go the other way."""
    cells, prices, mixed, widths = list[Cell](), list[int](), list[int](), list[float]()
    for part, slopes in zip(slices, _Trembler(continuum, slices).slopes):
        pure = _pure_cells(continuum, part, slopes)
        pure *= len(pure) > 1
        mixed += [len(cells) + len(pure)] * bool(pure)
        cells += [*pure, part.cell, *pure]
        prices += [0] * len(pure) + [3 * bool(pure)] + [1] * len(pure)
        widths += [0] * len(pure) + [part.width] + [0] * len(pure)
    if not mixed:
        return list(slices)
    row = _Row(continuum, cells, np.array(prices, float))
    row.keep([end for end in _ends(continuum, cells, np.array(widths)) if end not in mixed], np.array(widths))
    for index in sorted(mixed, key=lambda index: widths[index]):
        row.drop(index)
    return _joined(row.point.slices()) if row.point else list(slices)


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
        slope, plan, flattest = slopes.copy(), np.ones(len(left)), {}
        for decision in reversed(form.decisions[player]):
            free = [sequence for sequence in decision.sequences if sequence not in fixed]
            plan[decision.sequences] = [float(fixed.get(sequence, 0)) for sequence in decision.sequences]
            if free:
                flattest[decision] = best = min(free, key=lambda s: (left[s] <= TINY, slope[s]))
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
    cells, widths = [part.cell for part in slices], np.array([part.width for part in slices])
    ends = _ends(continuum, cells, widths)
    row = _Row(continuum, cells, -np.isin(range(len(cells)), ends).astype(float))
    halvings = row.keep(ends, widths)
    for index in widths.argsort(kind="stable"):
        if index not in ends:
            row.drop(index)
    kept = np.flatnonzero(row.alive).tolist()
    return Layout([cells[index] for index in kept], {kept.index(end): halvings[end] for end in ends})


def _ends(continuum: Continuum, cells: Sequence[Cell], widths: Floats) -> list[int]:
    """The cells of each player's weakest and strongest hands. While they stay, air never calls nor the nuts fold."""
    held = both(lambda p: [i for i, c in enumerate(cells) if widths[i] and p in continuum.zones[c.zone].holders])
    return sorted({indices[end] for indices in held if indices for end in (0, -1)})


class _Row:
    """Equilibria on a row of cells with free widths, from which cells are dropped one by one."""

    def __init__(self, continuum: Continuum, cells: Sequence[Cell], prices: Floats) -> None:
        self.sketch, self.prices = Sketch(continuum, cells), prices
        self.alive, self.least = np.ones(len(cells), bool), np.zeros(len(cells))
        self.point: Point | None = None

    def keep(self, indices: Sequence[int], widths: Floats) -> dict[int, int]:
        """Let these cells shrink only so far. The result is how often each one's zone may be halved to get there."""
        program, halvings = self.sketch.program, {}
        for index in indices:
            zone = float(program.zones[index].span.width)
            halvings[index] = ceil(log2(zone / widths[index])) + 3
            self.least[index] = zone / 2 ** halvings[index]
        return halvings

    def drop(self, index: int) -> None:
        """Do without a cell, if some equilibrium can."""
        self.alive[index] = False
        if self.point and not self.point.widths[index]:
            return
        self.sketch.bound(self.sketch.widths, self.least, np.where(self.alive, np.inf, 0))
        self.sketch.demand(self.alive[self.sketch.cells])
        if point := self.sketch.minimize(widths=self.prices):
            self.point = point
        else:
            self.alive[index] = True
