"""Lemke's path in floating point. Where it ends is a guess, which exact arithmetic then judges.

SuperLU factors the basis, and each exchange adds one factor in product form. Levels that differ by no more than
rounding count as tied, so that the perturbations decide between them as they do on the exact path.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array
from scipy.sparse.linalg import splu

from halfstreet.numbers.linear.simplex import Sign
from halfstreet.numbers.rationals import Row

Floats: TypeAlias = NDArray[np.float64]

_MOST_EXCHANGES = 40  # After these, factoring afresh is cheaper than applying them all, and sheds their rounding.
_LEAST_RATE = 1e-11  # of the largest. A smaller one is taken for a rounded zero.
_TIE = 1e-12  # of the largest level


class FloatPath:
    """Raises an `ArithmeticError` where the numbers do not fit, or rounding has led it astray."""

    def __init__(
        self, columns: Sequence[Row], signs: Sequence[Sign], rights: Sequence[Row], start: Sequence[int]
    ) -> None:
        self._columns = _matrix(columns, len(start))
        self._rights = _matrix(rights, len(start)).toarray()
        self._bounded = np.array([sign is Sign.NONNEGATIVE for sign in signs])
        self._basic = np.array(start)
        self._visited: set[int] = set()
        self._factor()

    @property
    def basic(self) -> list[int]:
        return list(map(int, self._basic))

    @np.errstate(all="raise", under="ignore")
    def enter(self, variable: int) -> int:
        """Raise a variable until another is zero, and return that one."""
        rates = self._rates(variable)
        position = self._leaving(rates)
        left, self._basic[position] = int(self._basic[position]), variable
        steps = self._levels[:, position] / rates[position]
        self._levels -= np.outer(steps, rates)
        self._levels[:, position] = steps
        self._exchanges.append((position, rates))
        if len(self._exchanges) == _MOST_EXCHANGES:
            self._factor()
        return left

    def _factor(self) -> None:
        if (basis := hash(np.sort(self._basic).tobytes())) in self._visited:
            raise FloatingPointError("the path runs in a circle")
        self._visited.add(basis)
        try:
            self._factors = splu(self._columns[:, self._basic], relax=1)  # Padding sparse columns only adds fill.
        except RuntimeError:
            raise FloatingPointError("the basis is singular") from None
        self._exchanges: list[tuple[int, Floats]] = []
        self._levels: Floats = np.ascontiguousarray(self._factors.solve(self._rights).T)

    def _rates(self, variable: int) -> Floats:
        """How fast each basic variable falls as this one rises."""
        entries, column = slice(*self._columns.indptr[variable : variable + 2]), np.zeros(len(self._basic))
        column[self._columns.indices[entries]] = self._columns.data[entries]
        rates: Floats = self._factors.solve(column)
        for position, earlier in self._exchanges:
            if step := rates[position] / earlier[position]:
                rates -= step * earlier
                rates[position] = step
        rates[abs(rates) < _LEAST_RATE * abs(rates).max()] = 0
        return rates

    def _leaving(self, rates: Floats) -> int:
        """The position whose level, over its rate, is lexicographically least."""
        tied = np.flatnonzero(self._bounded[self._basic] & (rates > 0))
        for levels in self._levels:
            if len(tied) > 1:
                furthest = ((levels[tied] + _TIE * abs(levels).max()) / rates[tied]).min()
                tied = tied[levels[tied] / rates[tied] <= furthest]
        if not len(tied):
            raise FloatingPointError("the path ends in a ray")
        return int(tied[rates[tied].argmax()])


def _matrix(columns: Sequence[Row], rows: int) -> csc_array:
    values = [float(value) for column in columns for value in column.values()]
    places = [row for column in columns for row in column]
    return csc_array((values, places, [0, *accumulate(map(len, columns))]), shape=(rows, len(columns)))
