"""Random numbers by the array, which a seed repeats in every release of NumPy."""

from typing import TypeAlias

import numpy as np
from numpy.random import PCG64, RandomState
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def seeded(seed: int) -> RandomState:
    """NumPy guarantees the streams of `PCG64` and `RandomState`, but not that of `Generator`."""
    return RandomState(PCG64(seed))
