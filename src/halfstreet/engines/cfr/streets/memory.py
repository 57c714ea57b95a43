"""The bytes that a solve will take, counted before any is taken."""

from typing import TypeAlias

import numpy as np

from halfstreet.engines.cfr.streets.forest import room
from halfstreet.engines.cfr.streets.layout import Layout
from halfstreet.engines.cfr.streets.records import LINK, QUERY, SUMS
from halfstreet.engines.cfr.streets.spec import CARDS, WIDTH
from halfstreet.seats import PLAYERS

Cell: TypeAlias = type[np.uint16] | type[np.float32]

PROCESS = 260 * 10**6  # Python, its libraries, and what compiling the kernel leaves behind
_FINE = 2e-4  # of the pot: an accuracy that the rounding of sixteen bits begins to slow


def needed(layout: Layout, cell: Cell = np.uint16, threads: int = 1, spare_tables: int = 0) -> int:
    """At the peak of the whole process. Barred actions take a spare table, and so does each known strategy."""
    spec, sizes = layout.spec, [layout.size(player) for player in PLAYERS]
    tables = (2 * sum(sizes) + spare_tables * max(sizes)) * np.dtype(cell).itemsize
    shown = {tuple(sorted(runout)) for runout in layout.runouts()}
    columns = sum(layout.columns(runout, player) for runout in shown for player in PLAYERS)
    boards = 2 * (columns * (1 + LINK + QUERY) + 2 * len(shown) * spec.width)
    batches = sum(max((len(forest.endings) // WIDTH + 1 for forest in street), default=0) for street in layout.forests)
    rooms = [room(street) for street in layout.forests]
    vectors = threads * (batches * SUMS + 5 * max(rooms)) + (CARDS + 2) * rooms[1]
    return PROCESS + tables + boards + 4 * spec.width * vectors


def cell_for(layout: Layout, accuracy: float, memory: int, threads: int = 1, spare_tables: int = 0) -> Cell:
    """`accuracy` is a share of the pot. The narrow cell is also the quicker, so it is the usual one."""
    return np.float32 if accuracy < _FINE and needed(layout, np.float32, threads, spare_tables) <= memory else np.uint16
