"""What a solved betting game shows on its likeliest lines: the ranges, and the hands at which the play changes."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from halfstreet.analysis import ev as money
from halfstreet.analysis import lines
from halfstreet.analysis.explain import deals
from halfstreet.analysis.explain.steps import Boundary, Range
from halfstreet.model.lines import Node
from halfstreet.model.numbers import Player, figure
from halfstreet.model.play import Play

_MOST_LINES = 6
_MOST_RUNS = 3
_MOST_BOUNDARIES = 4  # of a decision

Namer = Callable[[Player, Sequence[int]], str]  # of a run of hands


def likeliest(play: Play, nodes: Sequence[Node], most: int = _MOST_LINES) -> list[Node]:
    """Those that come up most often, the latest in the play first."""
    reaches = {node: reach for node in nodes if (reach := lines.reach(play, node))}
    kept = set(sorted(reaches, key=lambda node: -reaches[node])[:most])
    return sorted((node for node in nodes if node in kept), key=lambda node: -len(node.path()))


def ranges(play: Play, name: Namer, by_hand: bool) -> list[Range]:
    """For the bets, and the other actions that tell of a hand and that somebody then answers."""
    tree, deal = play.game.tree, play.game.deal
    telling = [
        node
        for node in tree.nodes[1:]
        if (node.is_wager or len(node.children) > 1) and len(deal.ranges[node.actor]) > 1
        if node.parent and len(node.parent.children) > 1
    ]

    def of(node: Node) -> Range:
        player, whole = node.actor, play.number(deal.mass)
        weights = [weight / whole for weight in lines.presence(play, node, player)]
        held, reach = [hand for hand, weight in enumerate(weights) if weight], sum(weights)
        runs = [[hand] for hand in held] if by_hand else deals.runs(held)
        if not by_hand and (len(runs) > _MOST_RUNS or (len(runs) == 1 and isinstance(reach, float))):
            runs = [held[len(held) * k // _MOST_RUNS : len(held) * (k + 1) // _MOST_RUNS] for k in range(_MOST_RUNS)]
        joint = {name(player, run): sum(weights[hand] for hand in run) for run in reversed(runs) if run}
        given = {hands: figure(weight / reach) for hands, weight in joint.items()}
        return Range(player + 1, node.line, figure(reach), {hands: figure(w) for hands, w in joint.items()}, given)

    return [of(node) for node in likeliest(play, telling)]


def boundaries(play: Play, ev: money.Convention) -> list[Boundary]:
    decisions = [node for node in play.game.tree.nodes if len(node.children) > 1]
    return [boundary for node in likeliest(play, decisions) for boundary in _boundaries_at(play, node, ev)]


def _boundaries_at(play: Play, node: Node, ev: money.Convention) -> Iterator[Boundary]:
    player = node.player or 0
    mixes = list(zip(*(play.frequency(action) for action in node.children)))
    earned = list(zip(*(money.earnings(play, node, action, player, ev) for action in node.children)))
    present = [hand for hand, weight in enumerate(lines.presence(play, node, player)) if weight]
    ranked = {hand: sorted(range(len(node.children)), key=lambda a: -mixes[hand][a]) for hand in present}
    found: dict[tuple[int, int, bool], tuple[Any, int]] = {}
    equities = money.equities(play, node, player)

    def consider(hand: int, one: int, two: int) -> None:
        """Of the weak hands between two actions, and of the strong ones, keep the one that is most torn."""
        key = min(one, two), max(one, two), node.children[max(one, two)].is_wager and 2 * equities[hand] > 1
        doubt = -min(mixes[hand][one], mixes[hand][two]), abs(earned[hand][one] - earned[hand][two])
        found[key] = min(found.get(key, (doubt, hand)), (doubt, hand))

    for hand in present:
        if 20 * mixes[hand][ranked[hand][1]] > 1:
            consider(hand, *ranked[hand][:2])
    for lower, upper in pairwise(present):
        if (one := ranked[lower][0]) != (two := ranked[upper][0]):
            consider(lower, one, two)
            consider(upper, one, two)
    chosen = sorted(found, key=found.__getitem__)[:_MOST_BOUNDARIES]
    for hand, one, two in sorted(((found[key][1], *key[:2]) for key in chosen), reverse=True):
        yield Boundary(
            player + 1,
            node.line,
            play.game.deal.ranges[player][hand].name,
            (node.children[one].label, node.children[two].label),
            (figure(mixes[hand][one]), figure(mixes[hand][two])),
            (figure(earned[hand][one]), figure(earned[hand][two])),
        )
