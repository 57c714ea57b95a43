"""Making an equilibrium simpler, by taking choices away for as long as some equilibrium can do without them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, log2

import numpy as np

from halfstreet.engines.interval.model import Continuum
from halfstreet.engines.interval.program import Cell, open_cells
from halfstreet.engines.interval.sketch import Flags, Floats, Point, Prices, Sketch
from halfstreet.games.positions import Decision
from halfstreet.seats import PLAYERS, Player, both

_EFFORT = 300_000  # programs × their choices, after which the rest is left as it is


class Pruner:
    """The equilibria on a row of cells with free widths. Every program that it solves has a solution to start from."""

    def __init__(self, continuum: Continuum, cells: Sequence[Cell], widths: Floats) -> None:
        self.form = continuum.form
        self.sketch = Sketch(continuum, open_cells(continuum, (cell.zone for cell in cells)))
        self.allowed = np.array([s in cells[cell].support[p] for cell, p, s, *_ in self.sketch.program.choices])
        self.widths, self.least = widths, np.zeros(len(cells))  # the widths are those of one equilibrium
        self.tries = _EFFORT // len(self.allowed)

    def ends(self) -> list[int]:
        """The cells of each player's weakest and strongest hands."""
        zones = self.sketch.program.zones
        held = both(lambda p: [i for i, zone in enumerate(zones) if self.widths[i] and p in zone.holders])
        return sorted({indices[end] for indices in held if indices for end in (0, -1)})

    def keep(self, cells: Iterable[int]) -> dict[int, int]:
        """Let these cells shrink only so far. The result is how often each one's zone may be halved to get there."""
        halvings = {}
        for cell in cells:
            zone = float(self.sketch.program.zones[cell].span.width)
            halvings[cell] = ceil(log2(zone / self.widths[cell])) + 3
            self.least[cell] = zone / 2 ** halvings[cell]
        return halvings

    def cheapest(self, prices: Prices) -> Point | None:
        """The equilibrium with the cheapest widths."""
        if point := self._solve(self.allowed, self.allowed, widths=prices):
            self.widths = point.widths
        return point

    def drop(self, cell: int) -> None:
        """Do without a cell, if that can be."""
        if self.widths[cell]:
            self._avoid(self.sketch.cells == cell, self.allowed)
        else:
            self.allowed &= self.sketch.cells != cell

    def smooth(self) -> None:
        """Give each island, a region whose action is taken elsewhere too, to a neighbour if that can be."""
        if (point := self.cheapest(0)) is None:
            return
        for player in PLAYERS:
            for decision in self.form.decisions[player]:
                while better := self._without_an_island(point, player, decision):
                    point = better

    def _without_an_island(self, point: Point, player: Player, decision: Decision) -> Point | None:
        sketch = self.sketch
        onward = (sketch.players == player) & np.isin(sketch.sequences, self._onward(player, decision))
        for island, neighbour in self._islands(player, decision):
            here = onward & np.isin(sketch.cells, island)
            copied = here & np.isin(sketch.sequences, sketch.sequences[onward & self._in(neighbour)])
            if not point.regrets[copied].any() and (found := self._avoid(here & ~copied, self.allowed | copied)):
                return found
        return None

    def _islands(self, player: Player, decision: Decision) -> Iterator[tuple[list[int], int]]:
        """The cells of each, narrowest first, with the cell on either side."""
        sketch = self.sketch
        taken = self.allowed & (sketch.players == player) & np.isin(sketch.sequences, decision.sequences)
        facing = np.unique(sketch.cells[taken]).tolist()
        runs = groupby(facing, key=lambda cell: tuple(sketch.sequences[taken & (sketch.cells == cell)]))
        regions = [(actions, list(run)) for actions, run in runs]
        uses = Counter(actions for actions, _ in regions)
        inner = [place for place in range(1, len(regions) - 1) if uses[regions[place][0]] > 1]
        for place in sorted(inner, key=lambda place: self.widths[regions[place][1]].sum()):
            yield regions[place][1], regions[place - 1][1][-1]
            yield regions[place][1], regions[place + 1][1][0]

    def _onward(self, player: Player, decision: Decision) -> list[int]:
        """The sequences of a decision and of all that it leads to."""
        found = set(decision.sequences)
        for later in self.form.decisions[player]:
            found.update(later.sequences if later.parent in found else ())
        return list(found)

    def _in(self, cell: int) -> Flags:
        return np.where(self.sketch.cells == cell, self.allowed, False)

    def _avoid(self, unwanted: Flags, allowed: Flags) -> Point | None:
        """An equilibrium in which the unwanted choices have no mass. If there is one, they go for good."""
        if not self.tries:
            return None
        self.tries -= 1
        point = self._solve(allowed, allowed & ~unwanted, masses=unwanted.astype(np.float64))
        if point is None or point.masses[unwanted].any():
            return None
        self.allowed, self.widths = allowed & ~unwanted, point.widths
        return point

    def _solve(self, allowed: Flags, unregretted: Flags, masses: Prices = 0, widths: Prices = 0) -> Point | None:
        self.sketch.bound(self.sketch.widths, self.least, np.inf)
        self.sketch.allow(allowed)
        self.sketch.demand(unregretted)
        return self.sketch.minimize(masses=masses, widths=widths)

    def cells(self) -> dict[int, Cell]:
        """Those that are left, by their first numbers."""
        sketch = self.sketch

        def cell(index: int) -> Cell:
            played = both(lambda player: sketch.sequences[self._in(index) & (sketch.players == player)].tolist())
            return Cell(sketch.program.cells[index].zone, both(lambda player: frozenset(played[player])))

        return {index: cell(index) for index in np.union1d(sketch.cells[self.allowed], self.widths.nonzero()).tolist()}
