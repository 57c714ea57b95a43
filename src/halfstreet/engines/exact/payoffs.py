"""A betting game's payoffs in sequence form, with as many nonzeros as hands × nodes.

At an ending, a hand earns the stake times a weight of opposing hands: all of them after a fold, the weaker less the
stronger at a showdown. Both are running sums over the opponent's plan, which `Payoff.sums` holds once for all hands.
"""

from collections.abc import Sequence
from functools import cache

from halfstreet.engines.exact.form import Payoff
from halfstreet.games.bias import Bias
from halfstreet.games.cards.ranked import Deal, Group
from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.rationals import ONE, Number, Row, add
from halfstreet.seats import Player, seated

_LONGEST_INLINE = 4  # A shorter sum costs the LP less written out than as a variable of its own.


class Ledger:
    """Writes down one player's payoffs."""

    def __init__(self, tree: PublicTree, deal: Deal, sequences: Sequence[Sequence[int]], player: Player) -> None:
        self.tree, self.deal, self.sequences, self.player = tree, deal, sequences, player
        self.own_size, self.other_size = (
            1 + len(deal.ranges[who]) * sum(len(node.children) for node in tree.turns(who))
            for who in (player, 1 - player)
        )
        self.chances = [hand.weight / deal.mass for hand in deal.ranges[player]]
        self.sums: list[Row] = []
        self._totals = cache(self._group_totals)

    def money(self) -> Payoff:
        rows: list[Row] = [{} for _ in range(self.own_size)]
        for ending in self.tree.endings():
            faced = self._everybody(ending) if ending.verb == "fold" else self._lead(ending)
            self._pay(rows, ending, self.tree.payoff(ending, self.player, showdown=1), faced)
        return Payoff(rows, tuple(self.sums))

    def felt(self, money: Payoff, biases: Sequence[Bias]) -> Payoff:
        if not (own := [bias for bias in biases if bias.player == self.player]):
            return money
        rows = [dict(row) for row in money.rows]
        for bias in own:
            hand, other = bias.hands[self.player], bias.hands[1 - self.player]
            faced = self._everybody(bias.node) if other is None else self._only(bias.node, other)
            self._pay(rows, bias.node, bias.amount, [term for term in faced if hand in (None, term[0])])
        return Payoff(rows, tuple(self.sums))

    def _pay(self, rows: list[Row], node: Node, amount: Number, faced: list[tuple[int, Row]]) -> None:
        """Credit each hand that reaches `node` with `amount` times the weights listed for it."""
        own = self.sequences[node.last[self.player]]
        worth = [amount * chance for chance in self.chances]
        for hand, weight in faced:
            add(rows[own[hand]], weight, worth[hand])

    def _everybody(self, node: Node) -> list[tuple[int, Row]]:
        return [
            (hand, whole)
            for group, whole in zip(self.deal.groups, self._totals(node.last[1 - self.player]))
            for level in group.levels
            for hand in level[self.player]
        ]

    def _lead(self, node: Node) -> list[tuple[int, Row]]:
        action, terms = node.last[1 - self.player], []
        for group, whole in zip(self.deal.groups, self._totals(action)):
            if len(group.levels) == 1:
                continue  # Equal hands split the pot.
            lead = {index: -weight for index, weight in whole.items()}
            for level in group.levels:
                # A level's hands go from stronger to tied, and then from tied to weaker.
                held = self._held(action, group, level[1 - self.player])
                add(lead, held)
                if level[self.player]:
                    lead = self._named(lead)
                    terms += [(hand, dict(lead)) for hand in level[self.player]]
                add(lead, held)
        return terms

    def _only(self, node: Node, other: int) -> list[tuple[int, Row]]:
        sequence = self.sequences[node.last[1 - self.player]][other]
        return [
            (index, {sequence: self.deal.ways(*seated(self.player, index, other)) / hand.weight})
            for index, hand in enumerate(self.deal.ranges[self.player])
        ]

    def _group_totals(self, action: int) -> list[Row]:
        return [
            self._named(self._held(action, group, [hand for level in group.levels for hand in level[1 - self.player]]))
            for group in self.deal.groups
        ]

    def _held(self, action: int, group: Group, hands: list[int]) -> Row:
        """The signed weight of the opposing `hands` that take `action`."""
        sequences, opposing = self.sequences[action], self.deal.ranges[1 - self.player]
        if action:
            return {sequences[hand]: group.sign * opposing[hand].weight for hand in hands}
        return {0: group.sign * sum(opposing[hand].weight for hand in hands)} if hands else {}

    def _named(self, row: Row) -> Row:
        """A short row that equals `row`."""
        if len(row) <= _LONGEST_INLINE:
            return row
        self.sums.append(row)
        return {self.other_size + len(self.sums) - 1: ONE}
