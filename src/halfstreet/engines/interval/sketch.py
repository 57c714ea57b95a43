"""The span program in floating point. It only suggests an order of spans: none of its numbers is kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from halfstreet.engines.interval.form import FixedSpan, IntervalForm, PlayedSpan
from halfstreet.engines.interval.program import FreeSpan, SpanProgram
from halfstreet.games.cards.interval import Span
from halfstreet.numbers.linear.highs import Guide
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, Vector, total
from halfstreet.seats import Pair, Player, both

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Prices: TypeAlias = Floats | float

TINY = 1e-9  # HiGHS's tolerance: anything smaller is zero
_MOST_PIVOTS = 10  # for each constraint: a solve that needs more is going in circles


class SketchedSpan(NamedTuple):
    """A free span with its width and masses in floating point."""

    fixed: int  # the index of the fixed span that it lies in
    width: float
    masses: Pair[Floats]  # by sequence

    @property
    def free(self) -> FreeSpan:
        """Without its numbers: only what it plays."""
        return FreeSpan(self.fixed, both(lambda player: frozenset(np.flatnonzero(self.masses[player] > TINY).tolist())))

    def choices(self, fixed: FixedSpan) -> Pair[Row]:
        """The behaviour in short exact numbers that keep the fixed span's locks."""

        def of(player: Player) -> Row:
            locked, found = fixed.form.locks[player].fixed, Row()
            for decision in fixed.form.decisions[player] if player in fixed.holders else ():
                odds = {s: _near(self.masses[player][s] / self.width) for s in decision.sequences if s not in locked}
                if whole := total(odds.values()):
                    left = 1 - total(locked.get(s, ZERO) for s in decision.sequences)
                    found |= {s: locked[s] if s in locked else left * odds[s] / whole for s in decision.sequences}
            return found

        return both(of)

    def split(self, parts: int) -> list["SketchedSpan"]:
        return [SketchedSpan(self.fixed, self.width / parts, both(lambda player: self.masses[player] / parts))] * parts


class Sketch:
    """Each solve starts from the basis before. Arrays of masses and regrets follow `program.choices`."""

    def __init__(self, interval: IntervalForm, spans: Sequence[FreeSpan]) -> None:
        self.program = program = SpanProgram(interval, spans)
        self._guide = guide = Guide(program.columns, program.signs, program.bounds, program.slacks)
        self._variables = np.array(guide.variables)
        guide.set(solver="simplex", simplex_iteration_limit=_MOST_PIVOTS * len(program.slacks))
        columns = np.array([(*choice[:4], *choice.regrets) for choice in program.choices]).T
        self.places, self.players, self.sequences, self.masses = columns[:4]
        self.widths, self.regrets = np.array(program.widths), columns[4:]

    def bound(self, variables: NDArray[np.int64], least: Floats | float, most: Floats | float) -> None:
        columns, first = np.unique(np.searchsorted(self._variables, variables), return_index=True)
        lower, upper = (np.broadcast_to(bound, variables.shape).ravel()[first].astype(float) for bound in (least, most))
        self._guide.bound(columns, lower, upper)

    def allow(self, chosen: Flags) -> None:
        """Allow mass for these choices alone."""
        self.bound(self.masses, 0, np.where(chosen, np.inf, 0))

    def demand(self, chosen: Flags) -> None:
        """Allow no regret for these choices, and any for the others."""
        self.bound(self.regrets, 0, np.inf)
        self.bound(self.regrets[:, chosen], 0, 0)

    def minimize(self, masses: Prices = 0, regrets: Prices = 0, widths: Prices = 0) -> "Estimate | None":
        """The cheapest estimate at these prices, if there is any."""
        costs = np.zeros(len(self.program.columns))
        costs[self.masses], costs[self.widths] = masses, widths
        for end in self.regrets:
            costs[end] += regrets
        self._guide.price(costs[self._variables] / (abs(costs).max() or 1))
        if not self._guide.run():
            return None
        levels = np.zeros(len(self.program.columns))
        levels[self._variables] = self._guide.point
        return Estimate(self, levels * (abs(levels) > TINY))

    def of(self, by_span: Sequence[Pair[Floats]]) -> Floats:
        """Numbers by span, player and sequence, in the order of the choices."""
        return np.array([by_span[place][player][sequence] for place, player, sequence, _, _ in self.program.choices])


@dataclass(frozen=True)
class Estimate:
    """One solution of a sketch: strategies in floating point, with their regrets."""

    sketch: Sketch
    levels: Floats  # by variable

    @property
    def widths(self) -> Floats:
        return self._at(self.sketch.widths)

    @property
    def masses(self) -> Floats:
        return self._at(self.sketch.masses)

    @property
    def regrets(self) -> Floats:
        """At both ends of the span together."""
        low, high = self._at(self.sketch.regrets)
        return np.array(low + high)

    @property
    def gaps(self) -> Floats:
        """By span, mass times regret. Their sum bounds what best responses gain."""
        return np.bincount(self.sketch.places, self.masses * self.regrets, len(self.widths)).astype(float)

    @property
    def gap(self) -> float:
        return float(self.gaps.sum())

    def spans(self) -> list[SketchedSpan]:
        """Those that hold any hands."""
        masses = both(self._table)
        spans = zip(self.sketch.program.spans, self.widths, *masses)
        return [SketchedSpan(span.fixed, width, (first, second)) for span, width, first, second in spans if width]

    def rounded(self) -> tuple[list[PlayedSpan], Pair[Vector]]:
        """Strategies in short exact numbers that come close to these, and their tolls."""
        program, spans = self.sketch.program, self.spans()
        exact = [played for fixed in program.interval.fixed_spans for played in _rounded(fixed, spans)]
        tolls = both(lambda player: [_near(self.levels[toll]) for toll in program.tolls[player]])
        return exact, tolls

    def _at(self, variables: NDArray[np.int64]) -> Floats:
        return np.array(self.levels[variables].clip(0))

    def _table(self, player: Player) -> Floats:
        sketch, own = self.sketch, self.sketch.players == player
        table = np.zeros((len(self.widths), sketch.program.interval.form.sizes[player]))
        table[sketch.places[own], sketch.sequences[own]] = self.masses[own]
        table[sketch.places[own], 0] = self.widths[sketch.places[own]]
        return table


def _rounded(fixed: FixedSpan, spans: Sequence[SketchedSpan]) -> list[PlayedSpan]:
    if not (parts := [part for part in spans if part.fixed == fixed.index]):
        return [PlayedSpan(fixed, fixed.span, ({}, {}))]  # It is too narrow for floating point to see.
    shares = np.cumsum([0] + [part.width for part in parts])
    cuts = [fixed.span.low + fixed.span.width * _near(share) for share in shares / shares[-1]]
    return [PlayedSpan(fixed, Span(a, b), part.choices(fixed)) for (a, b), part in zip(pairwise(cuts), parts) if a < b]


def _near(value: float) -> Number:
    return ONE * round(float(value) * 10**6) / 10**6
