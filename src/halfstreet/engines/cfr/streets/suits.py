"""The swaps of suits that change nothing, and the hands and cards that they make alike."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple, TypeAlias

import numpy as np

from halfstreet.engines.cfr.streets.spec import CARDS, Array, Card, Lock, Quota, Range, Runout, Spec, finder
from halfstreet.seats import PLAYERS, Pair, Player, both

Swap: TypeAlias = tuple[int, ...]  # by suit, the suit that it becomes

SAME: Swap = (0, 1, 2, 3)


class Classes(NamedTuple):
    """A range's hands as a group of swaps sorts them. Each class goes by its first hand."""

    firsts: Array  # by hand
    sizes: Array  # by hand: of its class


def swapped(swap: Swap, card: Card) -> Card:
    return card - card % 4 + swap[card % 4]


@cache
def deck(swap: Swap) -> Array:
    return np.array([swapped(swap, card) for card in range(CARDS)])


def images(hands: Range, swap: Swap) -> Array:
    """By hand: the one that it becomes, or -1."""
    found: Array = finder(hands)[tuple(deck(swap)[hands.combos].T)]
    return found


def symmetries(spec: Spec, locks: Iterable[Lock] = (), quotas: Iterable[Quota] = ()) -> tuple[Swap, ...]:
    """Those that leave the board, both ranges, and each bias, lock and quota as it is."""
    named: set[Card | None] = {card for quota in quotas for card in quota.cards}
    marks = both(lambda player: [spec.ranges[player].weights])
    for lock in locks:
        named.update(lock.cards)
        marks[spec.nodes[lock.node].player or 0].extend(lock.chances)
    for bias in spec.biases:
        named.update(bias.cards)
        for player in PLAYERS:
            marks[player].append(bias.hands[player])

    def keeps_hands(swap: Swap, player: Player) -> bool:
        moved = images(spec.ranges[player], swap)
        return moved.min() >= 0 and all(np.array_equal(mark, mark[moved]) for mark in marks[player])

    return tuple(
        swap
        for swap in permutations(SAME)
        if {swapped(swap, card) for card in spec.board} == set(spec.board)
        and all(card is None or swapped(swap, card) == card for card in named)
        and all(keeps_hands(swap, player) for player in PLAYERS)
    )


class Suits:
    """A group of swaps. Of the runouts that it maps onto each other, the least stands for all."""

    def __init__(self, spec: Spec, swaps: Sequence[Swap]) -> None:
        self.spec, self.swaps = spec, tuple(swaps)
        self.images: dict[Swap, Pair[Array]] = {
            swap: (images(spec.ranges[0], swap), images(spec.ranges[1], swap)) for swap in swaps
        }
        self.classes = cache(self._classes)

    def keeping(self, runout: Runout) -> tuple[Swap, ...]:
        return tuple(swap for swap in self.swaps if all(swap[card % 4] == card % 4 for card in runout))

    def least(self, runout: Runout) -> tuple[Runout, Swap]:
        """The runout that stands for this one, and a swap that leads there."""
        return min((tuple(swapped(swap, card) for card in runout), swap) for swap in self.swaps)

    def next_cards(self, runout: Runout) -> dict[Card, int]:
        """After a least runout: the cards that make another, each with the number that it stands for."""
        swaps, seen = self.keeping(runout), {*self.spec.board, *runout}
        alike = [{swap[suit] for swap in swaps} for suit in SAME]
        return {
            card: len(alike[card % 4]) for card in range(CARDS) if card not in seen and card % 4 == min(alike[card % 4])
        }

    def _classes(self, swaps: tuple[Swap, ...], player: Player) -> Classes:
        firsts = np.min([self.images[swap][player] for swap in swaps], axis=0)
        return Classes(firsts, np.bincount(firsts)[firsts])
