"""Mixed strategies as bars: one for a hand, or a strip of them from the weakest hand to the strongest."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from halfstreet.games.poker.lines import Node
from halfstreet.strategy import lines
from halfstreet.strategy.play import Amounts, Play
from halfstreet.views.figures import is_short, number, percent
from halfstreet.views.solutions.hands import bands, mean

_WAGERS = "small", "medium", "large", "huge"
_OTHERS = "check", "small", "fold", "large", "call", "medium", "huge"
_MOST_COLUMNS = 120


class Action(NamedTuple):
    label: str
    look: str  # a class of the style sheet, which gives it a colour and a pattern


class Share(NamedTuple):
    action: Action
    chance: Any


class Column(NamedTuple):
    width: float
    mix: list[Share]  # empty where these hands never get here


def actions_at(node: Node) -> list[Action]:
    wagers = [child for child in node.children if child.is_wager]
    looks = {wager: _WAGERS[rank % len(_WAGERS)] for rank, wager in enumerate(wagers)}
    return [Action(child.label, looks.get(child) or str(child.verb)) for child in node.children]


def actions_named(labels: Iterable[str]) -> list[Action]:
    return [Action(label, _OTHERS[rank % len(_OTHERS)]) for rank, label in enumerate(labels)]


def mix(actions: Sequence[Action], chances: Iterable[Any]) -> list[Share]:
    return list(map(Share, actions, chances))


def often(chance: Any) -> str:
    """In words that cannot be taken for the size of a bet."""
    return "always" if chance == 1 else number(chance) if is_short(chance) else percent(chance, 0)


def range_mix(play: Play, node: Node) -> list[Share]:
    """What the whole range does at a decision. Empty if that never comes up."""
    weights = lines.presence(play, node, node.player or 0)
    hands = range(len(weights))
    return mix(
        actions_at(node), (mean(play.frequency(a), weights, hands) for a in node.children) if any(weights) else ()
    )


def runs(play: Play, node: Node, most: int) -> list[Sequence[int]]:
    """The hands in stretches that play alike here or, if those are more than `most`, in stretches of one length."""
    reach, columns = play.reach(node, node.player or 0), [play.frequency(action) for action in node.children]
    hands = range(len(reach))
    alike: list[Sequence[int]] = [
        list(run) for _, run in groupby(hands, lambda h: (not reach[h], [c[h] for c in columns]))
    ]
    return alike if len(alike) <= most else bands(hands, most)


def averages(play: Play, node: Node, columns: Sequence[Amounts], stretches: Iterable[Sequence[int]]) -> list[list[Any]]:
    """By stretch, each column's mean. Hands count as often as they get here or, if none does, as they are dealt."""
    held, dealt = (lines.held(play, spot, node.player or 0) for spot in (node, play.game.tree.root))
    return [[mean(c, held if any(held[h] for h in run) else dealt, run) for c in columns] for run in stretches]


def mixes(play: Play, node: Node, stretches: Iterable[Sequence[int]]) -> list[list[Share]]:
    actions, columns = actions_at(node), [play.frequency(action) for action in node.children]
    return [mix(actions, chances) for chances in averages(play, node, columns, stretches)]


def strip(play: Play, node: Node) -> list[Column]:
    hands, reach = play.game.deal.ranges[player := node.player or 0], play.reach(node, player)
    stretches = runs(play, node, _MOST_COLUMNS)
    return [
        Column(float(sum(hands[hand].weight for hand in run)), shares if any(reach[hand] for hand in run) else [])
        for run, shares in zip(stretches, mixes(play, node, stretches))
    ]
