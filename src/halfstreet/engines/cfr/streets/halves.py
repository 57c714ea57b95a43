"""Numbers between 2⁻³¹ and 2 in sixteen bits: the low five of a float32's exponent, and the top eleven of its fraction.

Regrets and averages are never negative, and only their ratios at one decision matter. So this keeps three digits for
a rare line as for a common one, with no scale to look up. The least number stands for zero.
"""

import numpy as np

from halfstreet.engines.cfr.streets.spec import Array

SHIFT = 12
LEAST_BITS = 0x3000_0000
LEAST = 2.0**-31
MOST = 1.999


def decoded(cells: Array) -> Array:
    """What a table of either width holds, with zero for the least."""
    if cells.dtype == np.uint16:
        cells = (cells.astype(np.uint32) << SHIFT | LEAST_BITS).view(np.float32)
    found: Array = np.maximum(cells.astype(float) - LEAST, 0)
    return found


def encoded(numbers: Array, like: Array) -> Array:
    floats: Array = (numbers + LEAST).clip(max=MOST).astype(np.float32)
    if like.dtype == np.uint16:
        return ((floats.view(np.uint32) + (1 << SHIFT - 1)) >> SHIFT).astype(np.uint16)
    return floats
