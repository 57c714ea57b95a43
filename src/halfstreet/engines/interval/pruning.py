"""Making an equilibrium simpler, by taking choices away for as long as some equilibrium can do without them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import ceil, log2

import numpy as np

from halfstreet.engines.interval.form import IntervalForm
from halfstreet.engines.interval.program import FreeSpan, open_spans
from halfstreet.engines.interval.sketch import Estimate, Flags, Floats, Prices, Sketch
from halfstreet.games.positions import Decision
from halfstreet.seats import PLAYERS, Player, both

_EFFORT = 300_000  # programs × their choices, after which the rest is left as it is


class Pruner:
    """The equilibria on a row of free spans. Every program that it solves has a solution to start from."""

    def __init__(self, interval: IntervalForm, spans: Sequence[FreeSpan], widths: Floats) -> None:
        self.form = interval.form
        self.sketch = Sketch(interval, open_spans(interval, (span.fixed for span in spans)))
        self.allowed = np.array([s in spans[place].support[p] for place, p, s, *_ in self.sketch.program.choices])
        self.widths, self.least = widths, np.zeros(len(spans))  # the widths are those of one equilibrium
        self.tries = _EFFORT // len(self.allowed)

    def ends(self) -> list[int]:
        """The places of each player's weakest and strongest hands."""
        within = self.sketch.program.within
        held = both(lambda p: [i for i, fixed in enumerate(within) if self.widths[i] and p in fixed.holders])
        return sorted({indices[end] for indices in held if indices for end in (0, -1)})

    def keep(self, places: Iterable[int]) -> dict[int, int]:
        """Let these spans shrink only so far: to the width of their fixed span, halved as often as the result says."""
        halvings = {}
        for place in places:
            whole = float(self.sketch.program.within[place].span.width)
            halvings[place] = ceil(log2(whole / self.widths[place])) + 3
            self.least[place] = whole / 2 ** halvings[place]
        return halvings

    def cheapest(self, prices: Prices) -> Estimate | None:
        """The equilibrium with the cheapest widths."""
        if estimate := self._solve(self.allowed, self.allowed, widths=prices):
            self.widths = estimate.widths
        return estimate

    def drop(self, place: int) -> None:
        """Do without a span, if that can be."""
        if self.widths[place]:
            self._avoid(self.sketch.places == place, self.allowed)
        else:
            self.allowed &= self.sketch.places != place

    def smooth(self) -> None:
        """Give each island, a run of spans whose action is taken elsewhere too, to a neighbour if that can be."""
        if (estimate := self.cheapest(0)) is None:
            return
        for player in PLAYERS:
            for decision in self.form.decisions[player]:
                while better := self._without_an_island(estimate, player, decision):
                    estimate = better

    def _without_an_island(self, estimate: Estimate, player: Player, decision: Decision) -> Estimate | None:
        sketch = self.sketch
        onward = (sketch.players == player) & np.isin(sketch.sequences, self._onward(player, decision))
        for island, neighbour in self._islands(player, decision):
            here = onward & np.isin(sketch.places, island)
            copied = here & np.isin(sketch.sequences, sketch.sequences[onward & self._in(neighbour)])
            if not estimate.regrets[copied].any() and (found := self._avoid(here & ~copied, self.allowed | copied)):
                return found
        return None

    def _islands(self, player: Player, decision: Decision) -> Iterator[tuple[list[int], int]]:
        """The places of each, narrowest first, with the place on either side."""
        sketch = self.sketch
        taken = self.allowed & (sketch.players == player) & np.isin(sketch.sequences, decision.sequences)
        facing = np.unique(sketch.places[taken]).tolist()
        alike = groupby(facing, key=lambda place: tuple(sketch.sequences[taken & (sketch.places == place)]))
        runs = [(actions, list(run)) for actions, run in alike]
        uses = Counter(actions for actions, _ in runs)
        inner = [i for i in range(1, len(runs) - 1) if uses[runs[i][0]] > 1]
        for i in sorted(inner, key=lambda i: self.widths[runs[i][1]].sum()):
            yield runs[i][1], runs[i - 1][1][-1]
            yield runs[i][1], runs[i + 1][1][0]

    def _onward(self, player: Player, decision: Decision) -> list[int]:
        """The sequences of a decision and of all that it leads to."""
        found = set(decision.sequences)
        for later in self.form.decisions[player]:
            found.update(later.sequences if later.parent in found else ())
        return list(found)

    def _in(self, place: int) -> Flags:
        return np.where(self.sketch.places == place, self.allowed, False)

    def _avoid(self, unwanted: Flags, allowed: Flags) -> Estimate | None:
        """An equilibrium in which the unwanted choices have no mass. If there is one, they go for good."""
        if not self.tries:
            return None
        self.tries -= 1
        estimate = self._solve(allowed, allowed & ~unwanted, masses=unwanted.astype(np.float64))
        if estimate is None or estimate.masses[unwanted].any():
            return None
        self.allowed, self.widths = allowed & ~unwanted, estimate.widths
        return estimate

    def _solve(self, allowed: Flags, unregretted: Flags, masses: Prices = 0, widths: Prices = 0) -> Estimate | None:
        self.sketch.bound(self.sketch.widths, self.least, np.inf)
        self.sketch.allow(allowed)
        self.sketch.demand(unregretted)
        return self.sketch.minimize(masses=masses, widths=widths)

    def spans(self) -> dict[int, FreeSpan]:
        """Those that are left, by the places that they had at first."""
        sketch = self.sketch

        def span(place: int) -> FreeSpan:
            played = both(lambda player: sketch.sequences[self._in(place) & (sketch.players == player)].tolist())
            return FreeSpan(sketch.program.spans[place].fixed, both(lambda player: frozenset(played[player])))

        return {place: span(place) for place in np.union1d(sketch.places[self.allowed], self.widths.nonzero()).tolist()}
