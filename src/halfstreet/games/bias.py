"""Biases: payoffs that a player feels and that are no money."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from halfstreet.games.cards.ranked import Deal
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Number, total
from halfstreet.seats import Pair, Player, both


class Bias(NamedTuple):
    """`player` feels `amount` once in every play that passes `node` with these hands."""

    player: Player
    node: Node
    hands: Pair[int | None]  # by player; None is any hand
    amount: Number

    def covers(self, hands: Pair[int | None]) -> bool:
        return all(wanted in (None, held) for wanted, held in zip(self.hands, hands))


def cancel(biases: Sequence[Bias], deal: Deal) -> bool:
    """Whether one player always feels the opposite of the other, so that the game stays zero-sum."""
    by_node: dict[Node, list[Bias]] = defaultdict(list)
    for bias in biases:
        by_node[bias.node].append(bias)
    return not any(
        total(bias.amount for bias in here if bias.covers(hands))
        for here in by_node.values()
        for hands in _cases(here, deal)
    )


def _cases(biases: Sequence[Bias], deal: Deal) -> list[Pair[int | None]]:
    """The deals that these biases can tell apart, with None for the hands that none of them names."""

    def distinct(player: Player) -> list[int | None]:
        named = {bias.hands[player] for bias in biases} - {None}
        return [*named, None] if len(named) < len(deal.ranges[player]) else [*named]

    return [(one, two) for one, two in product(*both(distinct)) if one is None or two is None or deal.ways(one, two)]
