"""Drawing by weight, and dealing hands with card removal, many rounds at once."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from halfstreet.games.cards.ranked import Cards
from halfstreet.numbers.rationals import Number, Vector, total
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.profile import ByHand
from halfstreet.wagers.luck import Array, Indices

Weights: TypeAlias = Sequence[Number] | Sequence[Vector] | Sequence[ByHand] | Array
Dealing: TypeAlias = Callable[[RandomState, int], Pair[Indices]]  # each player's hand in each round

_LISTED_DEALS = 2_000_000  # more than any hold'em river has
_GUIDE = 4096


def bounds(weights: Weights) -> Array:
    """Along the first axis, where each share of [0, 1) ends. The last that has any weight ends at exactly 1."""
    ends = np.cumsum(np.array(weights, float), axis=0)
    return np.asarray(ends / ends[-1])


class Lottery:
    """Draws indices by weight. A guide table answers nearly every draw without a search (Chen and Asau, 1974)."""

    def __init__(self, weights: Weights) -> None:
        self.ends = bounds(weights)
        slots = _GUIDE << (len(self.ends) // _GUIDE).bit_length()  # a power of two, so that scaling is exact
        self.guide = np.searchsorted(self.ends, np.arange(slots) / slots, side="right")

    def draw(self, random: RandomState, rounds: int) -> Indices:
        luck = random.random(rounds)
        drawn = self.guide.take((luck * len(self.guide)).astype(np.intp))
        further = np.flatnonzero(luck >= self.ends.take(drawn))
        drawn[further] = np.searchsorted(self.ends, luck[further], side="right")
        return drawn


def dealing(cards: Cards) -> Dealing:
    sizes = both(lambda player: len(cards.ranges[player]))
    return _from_all_deals(cards) if sizes[0] * sizes[1] <= _LISTED_DEALS else _one_after_the_other(cards)


def _weights(cards: Cards, player: Player) -> Array:
    whole = total(hand.weight for hand in cards.ranges[player])
    return np.array([hand.weight / whole for hand in cards.ranges[player]], float)


def _from_all_deals(cards: Cards) -> Dealing:
    first, second = both(lambda player: np.array([hand.cards for hand in cards.ranges[player]]).T)
    copies = np.array([[hand.copies] for hand in cards.ranges[0]])
    ways = np.outer(_weights(cards, 0), _weights(cards, 1))
    for ours in first:
        for theirs in second:
            ways *= 1 - (ours[:, None] == theirs) / copies
    lottery, hands = Lottery(ways.ravel()), np.indices(ways.shape).reshape(2, -1)

    def dealt(random: RandomState, rounds: int) -> Pair[Indices]:
        deals = lottery.draw(random, rounds)
        return both(lambda player: hands[player].take(deals))

    return dealt


def _one_after_the_other(cards: Cards) -> Dealing:
    """For hands of at most one card: player 2 draws from a range with the weight of player 1's card cut out."""
    lottery, weights = Lottery(cards.chances[0]), _weights(cards, 1)
    ends = np.cumsum(weights)
    holder = {hand.cards: index for index, hand in enumerate(cards.ranges[1]) if hand.cards}
    same = [holder.get(hand.cards, 0) for hand in cards.ranges[0]]
    cut = weights[same] * [(hand.cards in holder) / hand.copies for hand in cards.ranges[0]]
    start = ends[same] - cut

    def dealt(random: RandomState, rounds: int) -> Pair[Indices]:
        first = lottery.draw(random, rounds)
        luck = random.random(rounds) * (ends[-1] - cut[first])
        return first, np.searchsorted(ends[:-1], luck + cut[first] * (luck >= start[first]), side="right")

    return dealt
