"""The public tree of a betting game: every line of actions, whatever the hands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from halfstreet import limits
from halfstreet.errors import InputError, listed, quote
from halfstreet.games.names import Names
from halfstreet.games.poker.rules import Move, Rules, State, Verb
from halfstreet.games.positions import Decision
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.rationals import ONE, Number
from halfstreet.result import Json
from halfstreet.seats import Pair, Player, seated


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
    sequences: Pair[int]
    decision: Decision | None
    children: list["Node"] = field(default_factory=list)

    @property
    def odds(self) -> Sequence[Number]:
        return ()

    @property
    def chance(self) -> Number:
        return ONE

    @property
    def actor(self) -> Player:
        return 0 if self.last[0] == self.index else 1

    @property
    def sequence(self) -> int:
        """The actor's, which ends in this action."""
        return self.sequences[self.actor]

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
        self._sizes = [1, 1]  # each player's sequences so far
        start = rules.start
        moves = list(rules.moves(start))
        self.root = Node(0, None, "", 0, None, "", *start[:3], (0, 0), (0, 0), self._decision(start, "", (0, 0), moves))
        self.nodes = [self.root]  # depth first, so each comes before its children
        pending = [(self.root, move) for move in reversed(moves)]
        while pending:
            parent, move = pending.pop()
            node = self._add(parent, move, moves := list(rules.moves(move.after)))
            pending += [(node, move) for move in reversed(moves)]

    def _add(self, parent: Node, move: Move, onward: Sequence[Move]) -> Node:
        assert parent.decision and parent.player is not None
        index, state, actor = len(self.nodes), move.after, parent.player
        line = parent.decision.prefix + move.label
        last = seated(actor, index, parent.last[1 - actor])
        sequences = seated(actor, parent.decision.first + len(parent.children), parent.sequences[1 - actor])
        decision = self._decision(state, f"{line},", sequences, onward)
        node = Node(index, parent, line, parent.depth + 1, move.verb, move.label, *state[:3], last, sequences, decision)
        parent.children.append(node)
        self.nodes.append(node)
        return node

    def _decision(self, state: State, prefix: str, sequences: Pair[int], moves: Sequence[Move]) -> Decision | None:
        if (player := state.player) is None:
            return None
        first, self._sizes[player] = self._sizes[player], self._sizes[player] + len(moves)
        return Decision(prefix, tuple(move.label for move in moves), sequences[player], first)

    def turns(self, player: Player) -> Iterator[Node]:
        return (node for node in self.nodes if node.player == player)

    def choices(self) -> list[Node]:
        """The nodes that offer more than one action, the earliest in the play first."""
        return sorted((node for node in self.nodes if len(node.children) > 1), key=lambda node: node.depth)

    def endings(self) -> Iterator[Node]:
        return (node for node in self.nodes if node.player is None)

    def pot(self, node: Node) -> Number:
        """All chips in the middle."""
        return self.rules.pot + node.put[0] + node.put[1]

    def pot_odds(self, wager: Node) -> Number:
        """The call over the pot after it: the equity that a call needs."""
        call = wager.to_call
        return call / (self.rules.pot + 2 * max(wager.put)) if call else call

    def find(self, line: str, prefix: str = "") -> Node:
        """The node of a line. If there is none, the error offers the nearest, behind `prefix`."""
        return self._names.find(line, prefix)

    def walk(self, line: str) -> Node:
        """The node of a line, which may be empty. If there is none, the error offers the actions where it strays."""
        node = self.root
        for label in halfwidth(line).split(",") if line.strip() else ():
            where = f"after {quote(node.line)}" if node.line else "at the start"
            if not node.children:
                raise InputError(f"nothing follows {quote(node.line)}: the hand is over. Leave out {quote(label)}.")
            try:
                node = Names("action", {child.label: child for child in node.children}).find(label)
            except InputError:
                actions = listed((quote(child.label) for child in node.children), "or", most=20)
                raise InputError(f"there is no {quote(label)} {where}. Use {actions}.") from None
        return node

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
    pending, count = [rules.start], 0
    while pending:
        if (count := count + 1) + len(pending) - 1 > limits.NODES.most:
            raise limits.NODES.error()
        pending += [move.after for move in rules.moves(pending.pop())]
