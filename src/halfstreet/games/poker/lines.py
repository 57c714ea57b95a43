"""The public tree of a betting game: every line of actions, whatever the hands."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from halfstreet import limits
from halfstreet.games.names import Names
from halfstreet.games.poker.rules import Move, Rules, State, Verb
from halfstreet.numbers.rationals import Number
from halfstreet.result import Json
from halfstreet.seats import Pair, Player


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Node:
    """A line of actions. It also stands for its last action, whose `verb`, `label` and `actor` it holds."""

    index: int
    parent: "Node | None"
    line: str  # the labels from the start, with commas between
    depth: int  # how many they are
    verb: Verb | None
    label: str
    player: Player | None  # to act; nobody once the hand is over
    street: int
    put: Pair[Number]  # by each player, beyond the starting pot
    last: Pair[int]  # each player's latest action, as a node's index; 0 before their first
    children: list["Node"] = field(default_factory=list)

    @property
    def actor(self) -> Player:
        return 0 if self.last[0] == self.index else 1

    @property
    def is_wager(self) -> bool:
        return self.verb in ("bet", "raise")

    @property
    def to_call(self) -> Number:
        return self.put[self.actor] - self.put[1 - self.actor]

    def path(self) -> list["Node"]:
        """The actions of the line, from the first."""
        node, found = self, []
        while node.parent:
            found.append(node)
            node = node.parent
        return found[::-1]

    def __repr__(self) -> str:
        return f"<line {self.line}>"


class PublicTree:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        _count(rules)
        start = State()
        self.root = Node(0, None, "", 0, None, "", start.player, start.street, start.put, (0, 0))
        self.nodes = [self.root]  # depth first, so each comes before its children
        pending = [(self.root, move) for move in rules.moves(start)][::-1]
        while pending:
            parent, move = pending.pop()
            node = self._add(parent, move)
            pending += [(node, move) for move in rules.moves(move.after)][::-1]

    def _add(self, parent: Node, move: Move) -> Node:
        index, state = len(self.nodes), move.after
        line = f"{parent.line},{move.label}" if parent.line else move.label
        last = (index, parent.last[1]) if parent.player == 0 else (parent.last[0], index)
        node = Node(
            index, parent, line, parent.depth + 1, move.verb, move.label, state.player, state.street, state.put, last
        )
        parent.children.append(node)
        self.nodes.append(node)
        return node

    def turns(self, player: Player) -> Iterator[Node]:
        return (node for node in self.nodes if node.player == player)

    def choices(self) -> list[Node]:
        """The nodes that offer more than one action, the earliest in the play first."""
        return sorted((node for node in self.nodes if len(node.children) > 1), key=lambda node: node.depth)

    def endings(self) -> Iterator[Node]:
        return (node for node in self.nodes if node.player is None)

    def stake(self, ending: Node) -> Number:
        """What the loser loses and the winner wins."""
        return self.rules.pot / 2 + min(ending.put)

    def payoff(self, ending: Node, player: Player, showdown: int) -> Number:
        """The player's net money, where a `showdown` would go 1 (won), 0 (split) or -1 (lost)."""
        if ending.verb == "fold":
            showdown = -1 if ending.actor == player else 1
        return self.stake(ending) * showdown

    def pot_odds(self, wager: Node) -> Number:
        """The call over the pot after it: the equity that a call needs."""
        call = wager.to_call
        return call / (self.rules.pot + 2 * max(wager.put)) if call else call

    def find(self, line: str, prefix: str = "") -> Node:
        """The node of a line. If there is none, the error offers the nearest, behind `prefix`."""
        return self._names.find(line, prefix)

    def to_json(self) -> Json:
        lines = {
            node.line: {
                "player": None if node.player is None else node.player + 1,
                "street": node.street,
                "put": list(map(str, node.put)),
                "actions": [child.label for child in node.children],
            }
            for node in self.nodes
        }
        return {"pot": str(self.rules.pot), "tree": lines}

    @cached_property
    def _names(self) -> Names[Node]:
        return Names("address", {node.line: node for node in self.nodes[1:]})


def _count(rules: Rules) -> None:
    """Walk the tree without keeping it, and stop at the limit."""
    pending, count = [State()], 0
    while pending:
        if (count := count + 1) + len(pending) - 1 > limits.NODES.most:
            raise limits.NODES.error()
        pending += [move.after for move in rules.moves(pending.pop())]
