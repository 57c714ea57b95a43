"""HiGHS, with every status heeded. Its answers are guesses that exact arithmetic or a best response then judges."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import TypeAlias

import highspy
import numpy as np
from highspy import HighsBasisStatus, HighsModelStatus, HighsStatus
from numpy.typing import NDArray

from halfstreet.numbers.linear.simplex import Sign
from halfstreet.numbers.rationals import ZERO, Row

Floats: TypeAlias = NDArray[np.float64]

_OPTIONS = {"output_flag": False, "threads": 1}
_TOLERANCE = 1e-9
_LARGE = 10_000  # constraints. From here on, an interior point with crossover is the quicker way to a first basis.
_SLOW = 2_000  # constraints. From here on, a user may not want to wait.
_LEAST = {Sign.FREE: -np.inf, Sign.NONNEGATIVE: 0.0, Sign.ZERO: 0.0}
_MOST = {Sign.FREE: np.inf, Sign.NONNEGATIVE: np.inf, Sign.ZERO: 0.0}


class FloatError(ArithmeticError):
    """HiGHS refused a program's numbers, or found no optimum where there is one."""


class FloatProgram:
    """A program to minimise in floating point. Each run after the first starts from the basis before."""

    def __init__(self, model: highspy.HighsLp, tolerance: float = _TOLERANCE, **options: float | str) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.set(primal_feasibility_tolerance=tolerance, dual_feasibility_tolerance=tolerance, **_OPTIONS, **options)
        _heed(self._highs.passModel(model), "the program")
        self._highs.HandleUserInterrupt = model.num_row_ >= _SLOW

    def set(self, **options: float | str) -> None:
        for option, value in options.items():
            if self._highs.setOptionValue(option, value) != HighsStatus.kOk:
                raise RuntimeError(f"this HiGHS has no option {option} = {value}")

    def price(self, costs: Floats) -> None:
        _heed(self._highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs), "the costs")

    def bound(self, columns: NDArray[np.intp], least: Floats, most: Floats) -> None:
        _heed(self._highs.changeColsBounds(len(columns), columns.astype(np.int32), least, most), "the bounds")

    def add_column(self, cost: float, entries: Floats) -> None:
        rows = np.arange(len(entries), dtype=np.int32)
        _heed(self._highs.addCol(cost, 0, np.inf, len(entries), rows, entries), "a column")

    def run(self) -> bool:
        """Whether it finds an optimum.

        HiGHS keeps one pool of workers for each thread that calls it, and refuses any later run there that asks for
        another size. In a thread of its own a run neither meets nor leaves one, and Ctrl-C still reaches the caller.
        """
        with ThreadPoolExecutor(1) as pool:
            try:
                status = pool.submit(self._highs.run).result()
            except BaseException:
                self._highs.cancelSolve()  # type: ignore[no-untyped-call]
                raise
        return status != HighsStatus.kError and self._highs.getModelStatus() == HighsModelStatus.kOptimal

    def solve(self) -> None:
        """Run a program that has an optimum. Rounding may stall it at a tight tolerance, so it gets looser ones."""
        for tolerance in 1e-8, 1e-7, 1e-6:
            if self.run():
                return
            _heed(self._highs.clearSolver(), "to start again")
            self.set(primal_feasibility_tolerance=tolerance, dual_feasibility_tolerance=tolerance)
        if not self.run():
            raise FloatError("HiGHS found no optimum")

    @property
    def value(self) -> float:
        return self._highs.getObjectiveValue()

    @property
    def point(self) -> Floats:
        return np.array(self._highs.getSolution().col_value)

    @property
    def prices(self) -> Floats:
        return np.array(self._highs.getSolution().row_dual)

    @property
    def basic(self) -> list[bool] | None:
        """By column and then by row, whether it is in the last run's basis. None if that left none."""
        basis = self._highs.getBasis()
        statuses, inside = map(int, [*basis.col_status, *basis.row_status]), int(HighsBasisStatus.kBasic)
        return [status == inside for status in statuses] if basis.valid else None


def _heed(status: HighsStatus, what: str) -> None:
    """A warning only says that numbers too small to matter were dropped."""
    if status == HighsStatus.kError:
        raise FloatError(f"HiGHS refused {what}")


def equations(totals: Sequence[float]) -> highspy.HighsLp:
    """A program with a row for each total, and no columns yet."""
    model = highspy.HighsLp()
    model.num_row_ = len(totals)
    model.row_lower_ = model.row_upper_ = np.array(totals, float)
    return model


class Guide(FloatProgram):
    """An exact program in floating point. Raises `OverflowError` or `FloatError` if its numbers do not fit."""

    def __init__(self, columns: Sequence[Row], signs: Sequence[Sign], bounds: Row, slacks: Sequence[int]) -> None:
        self.slacks = slacks
        self.variables = sorted(set(range(len(columns))).difference(slacks))
        kept = [columns[variable] for variable in self.variables]
        right = np.array([float(bounds.get(row, ZERO)) for row in range(len(slacks))])

        model = highspy.HighsLp()
        model.num_col_, model.num_row_ = len(kept), len(slacks)
        model.col_cost_ = np.zeros(len(kept))
        model.col_lower_ = np.array([_LEAST[signs[variable]] for variable in self.variables])
        model.col_upper_ = np.array([_MOST[signs[variable]] for variable in self.variables])
        model.row_lower_ = right - [_MOST[signs[slack]] for slack in slacks]
        model.row_upper_ = right
        model.a_matrix_.start_ = [0, *accumulate(map(len, kept))]
        model.a_matrix_.index_ = [row for column in kept for row in column]
        model.a_matrix_.value_ = [float(value) for column in kept for value in column.values()]
        super().__init__(model, solver="ipx" if len(slacks) >= _LARGE else "simplex")

    def basis(self, objective: Row) -> list[int] | None:
        """A basis at or near the maximum. One from a run that fell short is still a good place to start."""
        costs = np.array([-float(objective.get(variable, ZERO)) for variable in self.variables])
        self.price(costs / (abs(costs).max() or 1))
        optimal = self.run()
        self.set(solver="simplex")
        if not optimal or (found := self.basic) is None:
            # Where presolve finds no room, rightly or by rounding, it leaves no basis. The simplex leaves a near one.
            self.set(presolve="off")
            self.run()
            found = self.basic
        basic = [variable for variable, inside in zip([*self.variables, *self.slacks], found or ()) if inside]
        return basic if len(basic) == len(self.slacks) else None
