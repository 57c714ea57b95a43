"""Drawing by weight, and dealing hands with card removal, many rounds at once."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import RandomState

from halfstreet.games.cards.ranked import Deal
from halfstreet.numbers.rationals import total
from halfstreet.seats import Pair, Player, both
from halfstreet.wagers.luck import Array, Indices

Weights: TypeAlias = Sequence[Any] | Array  # exact numbers or floats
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


def dealing(deal: Deal) -> Dealing:
    sizes = both(lambda player: len(deal.ranges[player]))
    return _from_all_deals(deal) if sizes[0] * sizes[1] <= _LISTED_DEALS else _one_after_the_other(deal)


def _weights(deal: Deal, player: Player) -> Array:
    whole = total(hand.weight for hand in deal.ranges[player])
    return np.array([hand.weight / whole for hand in deal.ranges[player]], float)


def _from_all_deals(deal: Deal) -> Dealing:
    first, second = both(lambda player: np.array([hand.cards for hand in deal.ranges[player]]).T)
    copies = np.array([[hand.copies] for hand in deal.ranges[0]])
    ways = np.outer(_weights(deal, 0), _weights(deal, 1))
    for ours in first:
        for theirs in second:
            ways *= 1 - (ours[:, None] == theirs) / copies
    lottery, hands = Lottery(ways.ravel()), np.indices(ways.shape).reshape(2, -1)

    def dealt(random: RandomState, rounds: int) -> Pair[Indices]:
        deals = lottery.draw(random, rounds)
        return both(lambda player: hands[player].take(deals))

    return dealt


def _one_after_the_other(deal: Deal) -> Dealing:
    """For hands of at most one card: player 2 draws from a range with the weight of player 1's card cut out."""
    lottery, weights = Lottery(deal.chances[0]), _weights(deal, 1)
    ends = np.cumsum(weights)
    holder = {hand.cards: index for index, hand in enumerate(deal.ranges[1]) if hand.cards}
    same = [holder.get(hand.cards, 0) for hand in deal.ranges[0]]
    cut = weights[same] * [(hand.cards in holder) / hand.copies for hand in deal.ranges[0]]
    start = ends[same] - cut

    def dealt(random: RandomState, rounds: int) -> Pair[Indices]:
        first = lottery.draw(random, rounds)
        luck = random.random(rounds) * (ends[-1] - cut[first])
        return first, np.searchsorted(ends[:-1], luck + cut[first] * (luck >= start[first]), side="right")

    return dealt
