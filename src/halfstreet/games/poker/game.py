"""A betting game with finitely many hands: a public tree, a deal, and the players' biases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from halfstreet import limits
from halfstreet.engines.exact.form import Decision, SequenceForm
from halfstreet.engines.exact.payoffs import Ledger
from halfstreet.errors import InputError, at, quote
from halfstreet.games.bias import Bias, cancel
from halfstreet.games.cards.ranked import Deal
from halfstreet.games.game import FiniteGame, Kind
from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.expressions import check_denominators
from halfstreet.result import Json
from halfstreet.seats import PLAYERS, Pair, Player, both


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BettingGame(FiniteGame):
    tree: PublicTree
    deal: Deal
    biases: Sequence[Bias] = ()

    _view = "games.poker:page"

    def __post_init__(self) -> None:
        limits.CELLS.check(self.cells)
        check_denominators([*(node.put[0] for node in self.tree.nodes), *(bias.amount for bias in self.biases)])

    @property
    def cells(self) -> int:
        """Hands × nodes: the measure of a game's size."""
        return max(map(len, self.deal.ranges)) * len(self.tree.nodes)

    @property
    def kind(self) -> Kind:
        hidden = any(len(hands) > 1 for hands in self.deal.ranges)
        return Kind(dynamic=True, private_information=hidden, zero_sum=cancel(self.biases, self.deal))

    @cached_property
    def sequences(self) -> list[Sequence[int]]:
        """By node, and then by its actor's hand, the sequence that ends in that action. At the root: the empty one."""
        found: list[Sequence[int]] = [[0] * max(map(len, self.deal.ranges))] * len(self.tree.nodes)
        for player in PLAYERS:
            first = 1
            for node in self.tree.turns(player):
                step = len(node.children)
                end = first + step * len(self.deal.ranges[player])
                for offset, child in enumerate(node.children):
                    found[child.index] = range(first + offset, end, step)
                first = end
        return found

    @cached_property
    def decisions(self) -> Pair[Sequence[Decision]]:
        return both(lambda player: [d for node in self.tree.turns(player) for d in self._decisions_at(node, player)])

    def _decisions_at(self, node: Node, player: Player) -> list[Decision]:
        line, actions = f"{node.line}," if node.line else "", tuple(child.label for child in node.children)
        parents, firsts = self.sequences[node.last[player]], self.sequences[node.children[0].index]
        return [
            Decision(f"{hand.name}:{line}", actions, parent, first)
            for hand, parent, first in zip(self.deal.ranges[player], parents, firsts)
        ]

    @cached_property
    def form(self) -> SequenceForm:
        limits.EXACT_CELLS.check(self.cells)
        ledgers = both(lambda player: Ledger(self.tree, self.deal, self.sequences, player))
        money = both(lambda player: ledgers[player].money())
        felt = both(lambda player: ledgers[player].felt(money[player], self.biases))
        return SequenceForm(self.decisions, money, felt, self.kind.zero_sum)

    def locate(self, address: str) -> tuple[Node, int | None]:
        """The action that an address names, and the hand that takes it unless it means the whole range."""
        return locate(self.tree, self.deal, address)

    def find(self, address: str) -> tuple[Player, int]:
        node, hand = self.locate(address)
        if hand is None:
            example = f"{self.deal.ranges[node.actor][-1].name}:{node.line}"
            raise InputError(f"{quote(address)} needs a hand, like {quote(example)}.")
        return node.actor, self.sequences[node.index][hand]

    def to_json(self) -> Json:
        hands = [{hand.name: str(hand.weight) for hand in hands} for hands in self.deal.ranges]
        return super().to_json() | {"ranges": hands} | self.tree.to_json()


def locate(tree: PublicTree, deal: Deal, address: str) -> tuple[Node, int | None]:
    hand, colon, line = address.rpartition(":")
    node = tree.find(line, hand + colon)
    with at(quote(address)):
        return node, deal.find(node.actor, hand) if colon else None
