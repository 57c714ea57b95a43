"""Lemke's algorithm, exact, with lexicographic ties (Lemke, "Bimatrix equilibrium points and mathematical
programming", 1965).

Variables come in complementary pairs, of which one must be zero. An artificial variable makes the starting basis
feasible. Then the partner of each variable that leaves enters, until the artificial one has left. Ties are broken as
if the right-hand side were moved by ever smaller vectors, so no basis can come up twice.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from random import Random
from time import process_time

from halfstreet import limits, progress
from halfstreet.numbers.linear.basis import Basis
from halfstreet.numbers.linear.simplex import Sign
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, add, dot


def lemke(
    columns: Sequence[Row],
    signs: Sequence[Sign],
    partners: Mapping[int, int],
    rights: Sequence[Row],
    start: Sequence[int],
    covered: Sequence[int],
) -> list[Number]:
    """A complementary point at which the columns, weighed by the variables, add up to `rights[0]`.

    Further `rights` are its first perturbations. `start` is a complementary basis in which only the `covered`
    variables may be negative; the artificial variable raises them all alike.
    """
    deadline = process_time() + limits.GENERAL_SECONDS.most  # No size bounds the path: it can be exponentially long.
    cover: Row = {}
    for variable in covered:
        add(cover, columns[variable], -ONE)
    path = _Path([*columns, cover], [*signs, Sign.NONNEGATIVE], rights, start)
    artificial = len(columns)
    rates = path.basis.solve(cover)
    position = path.least({position: -rate for position, rate in enumerate(rates) if rate})
    if position is not None and path.is_negative(position):
        left = path.exchange(position, artificial, rates)
        for pivots in count(1):
            if (left := path.enter(partners[left])) == artificial:
                break
            if process_time() > deadline:
                raise limits.GENERAL_SECONDS.error()
            if pivots % 100 == 0:
                progress.report(f"Following Lemke's path: {pivots:,} steps")
    point = [ZERO] * len(columns)
    for variable, level in zip(path.basic, path.levels[0]):
        point[variable] = level
    return point


class _Path:
    """A basis, with its variables' levels under the right-hand side and under each perturbation of it."""

    def __init__(self, columns: list[Row], signs: list[Sign], rights: Sequence[Row], start: Sequence[int]) -> None:
        self.columns, self.signs, self.basic = columns, signs, list(start)
        self.basis = Basis([columns[variable] for variable in start])
        self.first = [columns[variable] for variable in start if signs[variable] is Sign.NONNEGATIVE]
        # One arbitrary perturbation settles nearly every tie, far more cheaply than the rows of the inverse do.
        draw = Random(0).randrange
        arbitrary = [ONE * draw(1, 2**16) if signs[variable] is Sign.NONNEGATIVE else ZERO for variable in start]
        self.levels = [*map(self.basis.solve, rights), arbitrary]

    def enter(self, variable: int) -> int:
        """Raise a variable until another is zero, and return that one."""
        rates = self.basis.solve(self.columns[variable])
        basic, signs = self.basic, self.signs
        falling = {p: rate for p, rate in enumerate(rates) if rate and signs[basic[p]] is Sign.NONNEGATIVE and rate > 0}
        if (position := self.least(falling)) is None:
            raise AssertionError("Lemke's path cannot end in a ray, since plans are bounded")
        return self.exchange(position, variable, rates)

    def exchange(self, position: int, variable: int, rates: list[Number]) -> int:
        moving = [(index, rate) for index, rate in enumerate(rates) if rate]
        for levels in self.levels:
            if step := levels[position] / rates[position]:
                for index, rate in moving:
                    levels[index] -= step * rate
            levels[position] = step
        self.basis.exchange(position, self.columns[variable], rates)
        left, self.basic[position] = self.basic[position], variable
        return left

    def least(self, rates: Row) -> int | None:
        """The position whose level, over its rate, is lexicographically least."""
        tied = list(rates)
        for levels in self.levels:
            if len(tied) > 1:
                ratios = [levels[position] / rates[position] for position in tied]
                smallest = min(ratios)
                tied = [position for position, ratio in zip(tied, ratios) if ratio == smallest]
        if len(tied) > 1:
            return min(tied, key=lambda position: [entry / rates[position] for entry in self._last(position)])
        return tied[0] if tied else None

    def is_negative(self, position: int) -> bool:
        return next(level for levels in self.levels if (level := levels[position])) < 0

    def _last(self, position: int) -> list[Number]:
        """A level under the last perturbations: one for each column of the starting basis."""
        inverse = self.basis.prices([ONE if index == position else ZERO for index in range(len(self.basic))])
        return [dot(column, inverse) for column in self.first]
