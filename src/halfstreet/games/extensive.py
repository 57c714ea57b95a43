"""A game in extensive form: a tree of chance moves and choices, with information sets and perfect recall.

The nodes lie in one list, each before its children, so nothing here recurses however deep the tree is. A move with one
action is no choice: it has an address, but lies on no sequence, so it does not matter what its player recalls there.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from halfstreet import limits
from halfstreet.engines.exact.form import Decision
from halfstreet.errors import InputError
from halfstreet.numbers.expressions import derived
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.seats import Pair, Player, seated


@dataclass(frozen=True, eq=False, slots=True)
class InformationSet:
    """The nodes that their player cannot tell apart. Chance's sets have no player, and have `chances`."""

    player: Player | None
    number: int
    label: str
    actions: tuple[str, ...]
    chances: tuple[Number, ...] = ()

    @property
    def name(self) -> str:
        """A player's set as its addresses begin, and then as the file calls it."""
        return f"{(self.player or 0) + 1}.{self.number} {self.label}".strip()

    @property
    def is_choice(self) -> bool:
        return self.player is not None and len(self.actions) > 1


class Outcome(NamedTuple):
    payoffs: Pair[Number]
    name: str = ""


NOTHING = Outcome((ZERO, ZERO))


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Node:
    index: int
    at: InformationSet | None  # none where the play ends
    action: str  # that led here
    depth: int
    chance: Number  # that chance's moves lead here
    sequences: Pair[int]  # each player's own choices on the way
    payoffs: Pair[Number]  # collected up to and at this node
    outcome: str  # the name of what is paid here
    children: list["Node"] = field(default_factory=list)


class Tree:
    """Grows by `add`, one node after another in prefix order, until it is `complete`."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.decisions: Pair[dict[InformationSet, Decision]] = ({}, {})  # in the order of their first nodes
        self.sizes = [1, 1]  # each player's sequences
        self._open: list[Node] = []  # the nodes that lack a child, from the root down

    @property
    def complete(self) -> bool:
        return bool(self.nodes) and not self._open

    def add(self, at: InformationSet | None, paid: Outcome = NOTHING) -> None:
        """Add the next node. What is `paid` at an inner node counts in every play that passes it."""
        node = self._child(self._open[-1], at, paid) if self.nodes else Node(0, at, "", 0, ONE, (0, 0), *paid)
        self.nodes.append(node)
        if at:
            limits.TREE_DEPTH.check(node.depth + 1)
            self._open.append(node)
            if at.player is not None:
                self._recall(at, at.player, node.sequences[at.player] if at.is_choice else 0)

    def _child(self, parent: Node, at: InformationSet | None, paid: Outcome) -> Node:
        move, branch, chance, sequences = parent.at, len(parent.children), parent.chance, parent.sequences
        assert move
        if (player := move.player) is None:
            chance = derived(chance * move.chances[branch])
        elif move.is_choice:
            sequences = seated(player, self.decisions[player][move].first + branch, sequences[1 - player])
        payoffs = derived(parent.payoffs[0] + paid.payoffs[0]), derived(parent.payoffs[1] + paid.payoffs[1])
        node = Node(len(self.nodes), at, move.actions[branch], parent.depth + 1, chance, sequences, payoffs, paid.name)
        parent.children.append(node)
        if branch + 1 == len(move.actions):
            self._open.pop()
        return node

    def _recall(self, at: InformationSet, player: Player, parent: int) -> None:
        if (known := self.decisions[player].get(at)) is None:
            self.decisions[player][at] = Decision(f"{player + 1}.{at.number}:", at.actions, parent, self.sizes[player])
            self.sizes[player] += len(at.actions)
        elif known.parent != parent:
            raise InputError(
                f"player {player + 1} comes to information set {at.number} after different choices of their own, "
                "so the game lacks perfect recall. Split the set, so that nobody forgets what they saw or did."
            )

    def endings(self) -> Iterator[Node]:
        return (node for node in self.nodes if node.at is None)

    def below(self, node: Node) -> Sequence[Node]:
        """The node and all that follow from it."""
        last = node
        while last.children:
            last = last.children[-1]
        return self.nodes[node.index : last.index + 1]
