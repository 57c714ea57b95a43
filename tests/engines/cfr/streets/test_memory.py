import tracemalloc

import numpy as np

from halfstreet.engines.cfr.streets.memory import PROCESS, cell_for, needed
from halfstreet.engines.cfr.streets.search import Problem, search
from tests.streets import POT, spec_of

PROBLEM = Problem(spec_of("Qh 9h 4h", ("22+, A2s+, KTo+", "88+, K9s+, AJo+, 98s"), ((3,), (6,), (8, 20))))


def test_the_bytes_counted_beforehand_are_those_that_a_solve_takes():
    search(Problem(spec_of("Qs 9h 4h 2c", ("AA", "KK"))), POT, POT)  # Loading the kernel is part of the process.
    tracemalloc.start()
    try:
        search(PROBLEM, POT, POT)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.9 < peak / (needed(PROBLEM.layout()) - PROCESS) < 1.1


def test_cells_are_wide_only_for_a_fine_accuracy_and_where_they_fit():
    layout = PROBLEM.layout()
    wide = needed(layout, np.float32)
    assert cell_for(layout, 1e-5, wide) is np.float32
    assert cell_for(layout, 1e-5, wide - 1) is np.uint16
    assert cell_for(layout, 1e-3, wide) is np.uint16
