"""Exact sparse LU factors of a basis matrix, kept up to date as its columns are exchanged.

Pivots are singletons where possible, and otherwise the shortest row of the shortest column (after Markowitz, "The
elimination form of the inverse", 1957). Exact arithmetic needs no pivoting for stability, so fill is all that counts.
Each exchange adds one factor in product form.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from halfstreet.model.numbers import ZERO, Number, Row, dot

_MOST_EXCHANGES = 30  # After these, factoring afresh is cheaper than applying them all.


class SingularError(ArithmeticError):
    """The columns are no basis."""


class _Step(NamedTuple):
    row: int
    column: int
    pivot: Number
    upper: Row  # the rest of the pivot's row
    lower: Row  # the multiples of it taken from other rows


class Basis:
    def __init__(self, columns: Sequence[Row]) -> None:
        self.columns = list(columns)
        self._steps = _eliminate(self.columns)
        self._exchanges: list[tuple[int, Number, Row]] = []

    def solve(self, right: Row) -> list[Number]:
        """The combination of the columns that makes `right`."""
        rest, result = [ZERO] * len(self.columns), [ZERO] * len(self.columns)
        for row, value in right.items():
            rest[row] = value
        for row, _, _, _, lower in self._steps:
            if lower and (value := rest[row]):
                _subtract(rest, lower, value)
        for row, column, pivot, upper, _ in reversed(self._steps):
            if value := rest[row] - dot(upper, result) if upper else rest[row]:
                result[column] = value / pivot
        for position, pivot, others in self._exchanges:
            if value := result[position]:
                result[position] = value = value / pivot
                _subtract(result, others, value)
        return result

    def prices(self, costs: Sequence[Number]) -> list[Number]:
        """The weights on the rows under which each column is worth its cost."""
        rest, result = list(costs), [ZERO] * len(costs)
        for position, pivot, others in reversed(self._exchanges):
            rest[position] = (rest[position] - dot(others, rest)) / pivot
        for row, column, pivot, upper, _ in self._steps:
            if value := rest[column]:
                result[row] = value = value / pivot
                _subtract(rest, upper, value)
        for row, _, _, _, lower in reversed(self._steps):
            if lower:
                result[row] -= dot(lower, result)
        return result

    def exchange(self, position: int, column: Row, solved: Sequence[Number]) -> None:
        """Put `column` at `position`; `solved` is `solve(column)`."""
        self.columns[position] = column
        if len(self._exchanges) == _MOST_EXCHANGES:
            self._steps, self._exchanges = _eliminate(self.columns), []
        else:
            others = {index: value for index, value in enumerate(solved) if value and index != position}
            self._exchanges.append((position, solved[position], others))


def _subtract(vector: list[Number], row: Row, times: Number) -> None:
    for index, value in row.items():
        vector[index] -= value * times


def _eliminate(columns: Sequence[Row]) -> list[_Step]:
    rows: list[Row] = [{} for _ in columns]
    for column, entries in enumerate(columns):
        for row, value in entries.items():
            rows[row][column] = value
    holders = {column: set(entries) for column, entries in enumerate(columns)}
    shortest = [(len(entries), column) for column, entries in enumerate(columns)]
    heapify(shortest)
    singletons = [row for row, entries in enumerate(rows) if len(entries) == 1]

    def next_pivot() -> tuple[int, int]:
        while singletons:
            if len(rows[row := singletons.pop()]) == 1:
                return row, next(iter(rows[row]))
        while True:
            length, column = heappop(shortest)
            if column in holders and length == len(holders[column]):
                if not length:
                    raise SingularError
                return min(holders[column], key=lambda row: (len(rows[row]), row)), column

    steps = []
    for _ in columns:
        row, column = next_pivot()
        upper, rows[row] = rows[row], {}
        pivot, lower = upper.pop(column), {}
        for other in holders.pop(column) - {row}:
            target = rows[other]
            lower[other] = times = target.pop(column) / pivot
            for index, value in upper.items():
                if entry := target.get(index, ZERO) - times * value:
                    target[index] = entry
                    holders[index].add(other)
                else:
                    del target[index]
                    holders[index].remove(other)
            if len(target) == 1:
                singletons.append(other)
        for index in upper:
            holders[index].remove(row)
            heappush(shortest, (len(holders[index]), index))
        steps.append(_Step(row, column, pivot, upper, lower))
    return steps
