"""Indifference in a game too large for equations: where the play changes, and what the two actions earn there."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Any

from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import figure
from halfstreet.seats import PLAYERS
from halfstreet.strategy import ev as money
from halfstreet.strategy.play import Play
from halfstreet.study.explain.choices import Choices
from halfstreet.study.explain.ranges import TRACE, likeliest, takers
from halfstreet.study.explain.steps import Boundary

_MOST_BOUNDARIES = 3  # of a decision
_MOST_DECISIONS = 12  # of a matrix or a tree


def boundaries(play: Play, ev: money.Convention) -> list[Boundary]:
    decisions = [node for node in play.game.tree.nodes if len(node.children) > 1]
    return [boundary for node in likeliest(play, decisions) for boundary in _boundaries_at(play, node, ev)]


def _boundaries_at(play: Play, node: Node, ev: money.Convention) -> Iterator[Boundary]:
    player = node.player or 0
    mixes = list(zip(*(play.frequency(action) for action in node.children)))
    earned = list(zip(*(money.earnings(play, node, action, player, ev) for action in node.children)))
    present = takers(play, node, player)
    ranked = {hand: sorted(range(len(node.children)), key=lambda a: -mixes[hand][a]) for hand in present}
    found: dict[tuple[int, int, bool], tuple[Any, int]] = {}
    equities = money.equities(play, node, player)

    def consider(hand: int, one: int, two: int) -> None:
        """Of the weak hands between two actions, and of the strong ones, keep the one that is most torn."""
        key = min(one, two), max(one, two), node.children[max(one, two)].is_wager and 2 * equities[hand] > 1
        doubt = -min(mixes[hand][one], mixes[hand][two]), abs(earned[hand][one] - earned[hand][two])
        found[key] = min(found.get(key, (doubt, hand)), (doubt, hand))

    for hand in present:
        if float(mixes[hand][ranked[hand][1]]) > TRACE:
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


def mixed_decisions(choices: Choices) -> list[Boundary]:
    """In a matrix or a tree, which has no order of hands."""
    return list(islice(_mixed_decisions(choices), _MOST_DECISIONS))


def _mixed_decisions(choices: Choices) -> Iterator[Boundary]:
    for player in PLAYERS:
        for decision, taken in choices.live(player):
            if len(taken) > 1:
                behaviour, chance = choices.profile[player], choices.chance(player, decision)
                one, two = sorted(sorted(taken, key=behaviour.__getitem__)[-2:])
                actions = decision.actions[one - decision.first], decision.actions[two - decision.first]
                earns = figure(choices.worths[player][one] / chance), figure(choices.worths[player][two] / chance)
                often = figure(behaviour[one]), figure(behaviour[two])
                yield Boundary(player + 1, decision.prefix, "", actions, often, earns)
