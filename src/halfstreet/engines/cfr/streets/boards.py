"""For each board, the order of both ranges and the places in the running sums that each hand needs."""

from collections.abc import Sequence

import numpy as np

from halfstreet.engines.cfr.compiler import kernel
from halfstreet.engines.cfr.lanes import WIDTH
from halfstreet.engines.cfr.streets import records
from halfstreet.engines.cfr.streets.layout import Layout
from halfstreet.engines.cfr.streets.records import (
    ALL,
    KIND,
    LINK,
    NO_STRONGER,
    NOBODY,
    QUERY,
    SHARES,
    SUMS,
    TWIN,
    WEAKER,
    Boards,
)
from halfstreet.engines.cfr.streets.spec import CARDS, Array, Runout, finder
from halfstreet.engines.cfr.streets.suits import Swap, deck
from halfstreet.seats import PLAYERS, Player


def boards_of(layout: Layout, runouts: Sequence[Runout]) -> Boards:
    spec, nowhere = layout.spec, layout.spec.width - 1
    boards = np.zeros((len(runouts), 2), records.BOARD)
    boards["columns"] = columns = np.array([[layout.columns(runout, p) for p in PLAYERS] for runout in runouts])
    boards["first"] = firsts = columns.cumsum().reshape(-1, 2) - columns
    boards["places"] = np.arange(boards.size).reshape(-1, 2) * spec.width
    picks = np.full(columns.sum(), nowhere, np.uint16)
    places = np.full((*boards.shape, spec.width), nowhere, np.uint16)
    links, queries = (np.full((len(picks), count), NOBODY, np.uint16) for count in (LINK, QUERY))
    links[:, -1] = queries[:, KIND] = 0
    kinds, last = _Kinds(layout), np.empty(CARDS, np.int64)
    twins = [finder(spec.ranges[1 - player])[tuple(spec.ranges[player].combos.T)] for player in PLAYERS]
    for board, runout in enumerate(runouts):
        swaps, orders = layout.suits.keeping(runout), [layout.order(runout, player) for player in PLAYERS]
        traits = [kinds.of(swaps, player)[orders[player].picks] for player in PLAYERS]
        for player, (own, other) in enumerate((orders, orders[::-1])):
            start, opposing = firsts[board, player], firsts[board, 1 - player]
            picks[start : start + len(own.picks)] = own.picks
            places[board, player, : len(own.places)] = np.where(own.places < 0, nowhere, own.places)
            twin = np.append(other.places, -1)[twins[player][own.picks]]
            _link(
                traits[player],
                own.strengths,
                twin,
                traits[1 - player],
                other.strengths,
                last,
                queries[start:],
                links[opposing:],
            )
    return Boards(boards, picks, places, links, queries, np.array(list(kinds.shares), np.float32))


class _Kinds:
    """Cards that the swaps make alike are held equally often, so they share one running sum."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.shares: dict[tuple[float, ...], int] = {(0, 0, 0, 0): 0}  # The first is for the columns that only fill up.
        self._found: dict[tuple[tuple[Swap, ...], Player], Array] = {}

    def of(self, swaps: tuple[Swap, ...], player: Player) -> Array:
        """By hand: the least cards that are like its two, and where its shares are."""
        if (swaps, player) not in self._found:
            least = np.min([deck(swap) for swap in swaps], axis=0)
            cards, sizes = least[self.layout.spec.ranges[player].combos], self.layout.suits.classes(swaps, player).sizes
            shares = np.column_stack([sizes, sizes[:, None] / np.bincount(least)[cards], 1 / sizes])
            kinds = [SHARES * self.shares.setdefault(tuple(row), len(self.shares)) for row in shares.tolist()]
            self._found[swaps, player] = np.column_stack([cards, kinds])
        return self._found[swaps, player]


def _note_places(
    own: Array, strengths: Array, twins: Array, other: Array, opposing: Array, last: Array, queries: Array, links: Array
) -> None:
    """Go through the opposing hands as `sums.admit` will, and note where the sums stand for each of one's own."""
    for card in range(len(last)):
        last[card] = NOBODY
    weak = equal = 0  # the player's hands whose weaker opponents are all in, and whose equal ones are too
    for column in range(len(other) + 1):
        total, done = (column + 1) * SUMS, column == len(other)
        while weak < len(own) and (done or strengths[weak] <= opposing[column]):
            queries[weak, WEAKER] = total
            queries[weak, WEAKER + 1], queries[weak, WEAKER + 2] = last[own[weak, 0]], last[own[weak, 1]]
            weak += 1
        while equal < len(own) and (done or strengths[equal] < opposing[column]):
            queries[equal, NO_STRONGER] = total
            queries[equal, NO_STRONGER + 1], queries[equal, NO_STRONGER + 2] = last[own[equal, 0]], last[own[equal, 1]]
            equal += 1
        if not done:
            links[column, 2] = other[column, 2]
            for card in range(2):
                links[column, card] = last[other[column, card]]
                last[other[column, card]] = total + SUMS + (card + 1) * WIDTH
    for hand in range(len(own)):
        queries[hand, ALL], queries[hand, ALL + 1] = last[own[hand, 0]], last[own[hand, 1]]
        queries[hand, TWIN] = (twins[hand] + 2) * SUMS
        queries[hand, KIND] = own[hand, 2]


_link = kernel(_note_places, records)
