"""HiGHS as a guide: it proposes a basis, and none of its numbers is kept."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import highspy
import numpy as np

from halfstreet.model.numbers import ZERO, Row
from halfstreet.solvers.simplex import Sign

_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
_LARGE = 10_000  # constraints. From here on, an interior point with crossover is the quicker way to a first basis.
_SLOW = 2_000  # constraints. From here on, a user may not want to wait.
_LEAST = {Sign.FREE: -np.inf, Sign.NONNEGATIVE: 0.0, Sign.ZERO: 0.0}
_MOST = {Sign.FREE: np.inf, Sign.NONNEGATIVE: np.inf, Sign.ZERO: 0.0}


class Guide:
    """One program in floating point. Each objective after the first starts from the basis before."""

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
        self.highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in _OPTIONS.items():
            self.highs.setOptionValue(option, value)
        self.highs.setOptionValue("solver", "ipx" if len(slacks) >= _LARGE else "simplex")
        self.highs.passModel(model)

    def basis(self, objective: Row) -> list[int] | None:
        costs = np.array([-float(objective.get(variable, ZERO)) for variable in self.variables])
        self.highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs / (abs(costs).max() or 1))
        self.run()
        self.highs.setOptionValue("solver", "simplex")
        if not self.highs.getBasis().valid:
            # Where presolve finds no room, rightly or by rounding, it leaves no basis. The simplex leaves a near one.
            self.highs.setOptionValue("presolve", "off")
            self.run()
        found = self.highs.getBasis()
        statuses = zip([*self.variables, *self.slacks], [*found.col_status, *found.row_status])
        basic = [variable for variable, status in statuses if status == highspy.HighsBasisStatus.kBasic]
        return basic if found.valid and len(basic) == len(self.slacks) else None

    def run(self) -> None:
        """Ctrl-C reaches only a thread that runs Python, so long work goes to another, which is then told to stop."""
        if len(self.slacks) < _SLOW:
            self.highs.run()
            return
        self.highs.HandleUserInterrupt = True
        with ThreadPoolExecutor(1) as pool:
            try:
                pool.submit(self.highs.run).result()
            except BaseException:
                self.highs.cancelSolve()  # type: ignore[no-untyped-call]
                raise
