"""Ranges in a solved betting game: what each line stands for, and what each hand is worth."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure, figure
from halfstreet.seats import Player
from halfstreet.strategy import ev as money
from halfstreet.strategy import lines
from halfstreet.strategy.play import Play
from halfstreet.study.explain import deals
from halfstreet.study.explain.steps import Holding, Range

_MOST_LINES = 6
_MOST_RUNS = 3
_BANDS = 5
TRACE = 0.05  # A frequency below this is no real mix.

Namer: TypeAlias = Callable[[Player, Sequence[int]], str]  # of a run of hands


def likeliest(play: Play, nodes: Sequence[Node], most: int = _MOST_LINES) -> list[Node]:
    """Those that come up most often, the latest in the play first."""
    reaches = {node: reach for node in nodes if (reach := lines.reach(play, node))}
    kept = set(sorted(reaches, key=lambda node: -reaches[node])[:most])
    return sorted((node for node in nodes if node in kept), key=lambda node: -node.depth)


def takers(play: Play, node: Node, player: Player) -> list[int]:
    """The player's hands that get to a node. CFR leaves a trace of every action, which does not count."""
    weights, reach = lines.presence(play, node, player), play.reach(node, player)
    return [hand for hand, w in enumerate(weights) if w and not (isinstance(w, float) and reach[hand] < TRACE)]


def ranges(play: Play, name: Namer, by_hand: bool) -> list[Range]:
    """For the bets, and the other actions that tell of a hand and that somebody then answers."""
    telling = [
        node
        for node in play.game.tree.nodes[1:]
        if (node.is_wager or len(node.children) > 1) and len(play.game.deal.ranges[node.actor]) > 1
        if node.parent and len(node.parent.children) > 1
    ]
    return [_range(play, node, name, by_hand) for node in likeliest(play, telling)]


def holdings(play: Play, player: Player, name: Namer, ev: money.Convention) -> list[Holding]:
    """Each hand, or each fifth of many, strongest first; and last the whole range."""
    root = play.game.tree.root
    chances, hands = lines.presence(play, root, player), range(len(play.game.deal.ranges[player]))
    equities, values = money.equities(play, root, player), money.earnings(play, root, root, player, ev)

    def mean(column: Sequence[Any], run: Sequence[int]) -> Figure:
        return figure(sum(column[hand] * chances[hand] for hand in run) / sum(chances[hand] for hand in run))

    count = len(hands) if len(hands) <= deals.FEW_HANDS else _BANDS
    runs = [hands[len(hands) * band // count : len(hands) * (band + 1) // count] for band in reversed(range(count))]
    named = [(name(player, run), run) for run in runs]
    if count > 1:
        named.append(("all", hands))
    return [Holding(title, mean(equities, run), mean(values, run)) for title, run in named]


def _range(play: Play, node: Node, name: Namer, by_hand: bool) -> Range:
    player, whole = node.actor, play.number(play.game.deal.mass)
    weights = [weight / whole for weight in lines.presence(play, node, player)]
    held, reach = [hand for hand, weight in enumerate(weights) if weight], sum(weights)
    runs = [[hand] for hand in held] if by_hand else deals.runs(held)
    if by_hand or (len(runs) <= _MOST_RUNS and not isinstance(reach, float)):
        parts = {name(player, run): run for run in reversed(runs)}
    else:
        parts = _halves(play, node, held)
    joint = {title: sum(weights[hand] for hand in part) for title, part in parts.items() if part}
    given = {title: figure(weight / reach) for title, weight in joint.items()}
    return Range(player + 1, node.line, figure(reach), {title: figure(w) for title, w in joint.items()}, given)


def _halves(play: Play, node: Node, held: Sequence[int]) -> dict[str, list[int]]:
    """A range too scattered to name by its hands."""
    if node.is_wager:
        strong, weak, is_weak = "value", "bluffs", lines.is_bluff(play, node)
    else:
        strong, weak, is_weak = "hands ahead", "hands behind", [lead < 0 for lead in play.lead(node, node.actor)]
    return {strong: [hand for hand in held if not is_weak[hand]], weak: [hand for hand in held if is_weak[hand]]}
