"""The betting tree: every line of actions that the rules allow. It has no cards in it."""

from dataclasses import dataclass, field

from halfstreet import limits
from halfstreet.games.poker.rules import Rules, Verb
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair, Player


@dataclass(eq=False, repr=False, slots=True)
class Betting:
    """A line of actions, with the `verb` and `label` of its last."""

    index: int
    verb: Verb | None
    label: str
    player: Player | None  # to act, once this street's cards have come; nobody when the betting is over
    street: int
    put: Pair[Number]  # by each player, beyond the starting pot
    children: list["Betting"] = field(default_factory=list)


def betting_tree(rules: Rules) -> list[Betting]:
    """Depth first, so each comes before its children."""
    nodes = [Betting(0, None, "", *rules.start[:3])]
    pending = [(nodes[0], move) for move in reversed(list(rules.moves(rules.start)))]
    while pending:
        if len(nodes) + len(pending) > limits.NODES.most:
            raise limits.NODES.error()
        parent, (verb, label, state) = pending.pop()
        nodes.append(node := Betting(len(nodes), verb, label, *state[:3]))
        parent.children.append(node)
        pending += [(node, move) for move in reversed(list(rules.moves(state)))]
    return nodes
