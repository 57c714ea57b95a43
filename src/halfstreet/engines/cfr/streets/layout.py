"""Where each number of a strategy lies in its table. Nothing here needs numba, or ranks a board before it is asked for.

A player's table has a block for each least runout. A block holds, for each forest of its street, for each sixteen
hands, a row for each sequence. Its hands are the classes of those that the board leaves, on the river weakest first.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from halfstreet.engines.cfr.streets.forest import forests, rows
from halfstreet.engines.cfr.streets.spec import CARDS, WIDTH, Array, Runout, Spec, padded
from halfstreet.engines.cfr.streets.strength import Strengths
from halfstreet.engines.cfr.streets.suits import Suits, Swap
from halfstreet.seats import Pair, Player, both

_ORDERS = 16  # that are remembered, since a spot asks for the same few again and again


class Order(NamedTuple):
    """A range as a block holds it."""

    picks: Array  # by column: the hand that stands for its class
    places: Array  # by hand: its column, or -1 if the board has one of its cards
    strengths: Array  # by column


class Layout:
    def __init__(self, spec: Spec, swaps: Sequence[Swap]) -> None:
        self.spec, self.suits = spec, Suits(spec, swaps)
        self.forests = [forests(spec, street) for street in range(spec.streets)]
        self.rows = [rows(street) for street in self.forests]
        self.strengths = Strengths()
        self.order = lru_cache(_ORDERS)(self._order)
        self._counts = cache(self._count)
        self._firsts = cache(self._first_hands)

    def goes_on(self, runout: Runout) -> bool:
        """Whether some line gets to another card."""
        return len(runout) + 1 < self.spec.streets and bool(self.forests[len(runout) + 1])

    def runouts(self, start: Runout = ()) -> Iterator[Runout]:
        """The least ones that begin so and that some line gets to, each before those that continue it."""
        yield start
        if self.goes_on(start):
            for card in self.suits.next_cards(start):
                yield from self.runouts((*start, card))

    def columns(self, runout: Runout, player: Player) -> int:
        """Of a block, in whole vectors."""
        total, holding = self._counts(self.suits.keeping(runout), player)
        both_cards = holding[runout[0]][runout[1]] if len(runout) == 2 else 0
        return padded(max(total - sum(holding[card][card] for card in runout) + both_cards, 1))

    @cached_property
    def starts(self) -> Pair[dict[Runout | None, int]]:
        """By least runout: where its block begins. Under None, where the table ends."""
        runouts = list(self.runouts())

        def of(player: Player) -> dict[Runout | None, int]:
            sizes = (self.rows[len(runout)][player] * self.columns(runout, player) for runout in runouts)
            return dict(zip([*runouts, None], accumulate(sizes, initial=0)))

        return both(of)

    def size(self, player: Player) -> int:
        return self.starts[player][None]

    def _order(self, runout: Runout, player: Player) -> Order:
        swaps, combos = self.suits.keeping(runout), self.spec.ranges[player].combos
        free = np.ones(CARDS, bool)
        free[list(runout)] = False
        picks = self._firsts(swaps, player)
        picks = picks[free[combos[picks, 0]] & free[combos[picks, 1]]]
        strengths = np.zeros(len(picks), np.int16)
        if len(runout) == self.spec.streets - 1:
            strengths = self.strengths.of(self.spec.board + runout, combos[picks])
            ranked = np.argsort(strengths, kind="stable")
            picks, strengths = picks[ranked], strengths[ranked]
        places = np.full(len(combos), -1)
        places[picks] = np.arange(len(picks))
        return Order(picks, places[self.suits.classes(swaps, player).firsts], strengths)

    def block(self, table: Array, runout: Runout, player: Player) -> list[Array]:
        """Views of the table: for each forest, by vector, row and lane."""
        start, columns, views = self.starts[player][runout], self.columns(runout, player), []
        for forest in self.forests[len(runout)]:
            end = start + forest.rows[player] * columns
            views.append(table[start:end].reshape(columns // WIDTH, forest.rows[player], WIDTH))
            start = end
        return views

    def cells(self, table: Array, runout: Runout, node: int) -> Array:
        """A view of a decision's numbers in its player's table, by vector, action and lane."""
        player, forest, rows = self._homes[node]
        return self.block(table, runout, player)[forest][:, rows]

    @cached_property
    def _homes(self) -> dict[int, tuple[Player, int, slice]]:
        """By decision: its player, its forest's place in the street, and its rows there."""
        return {
            choice.node: (player, place, slice(first, first + choice.actions))
            for street in self.forests
            for place, forest in enumerate(street)
            for player, choices in enumerate(forest.choices)
            for choice in choices
            for first in [choice.first - len(forest.entries)]
        }

    def _first_hands(self, swaps: tuple[Swap, ...], player: Player) -> Array:
        """Neighbours share no card if it can be helped, so that one's sums need not wait for the other's."""
        hands = np.unique(self.suits.classes(swaps, player).firsts)
        one, two = self.spec.ranges[player].combos[hands].T
        found: Array = hands[np.lexsort((one % 4, two // 4, one // 4, (one - two) % 4))]
        return found

    def _count(self, swaps: tuple[Swap, ...], player: Player) -> tuple[int, list[list[int]]]:
        """The classes; and by two cards that the swaps keep, or by one twice, how many of them hold these."""
        combos = self.spec.ranges[player].combos[self._firsts(swaps, player)]
        holds = (combos[:, :, None] == np.arange(CARDS)).sum(axis=1)
        return len(combos), (holds.T @ holds).tolist()
