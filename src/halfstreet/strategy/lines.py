"""Each public line as a whole: how often it comes up, who holds what there, and what it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import mul
from typing import Any

from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure, figure
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.ev import equities
from halfstreet.strategy.play import Amounts, Play


@dataclass(frozen=True)
class Line:
    """Everything but `reach` and `pot_odds` is given the line, and so is None for a line that never comes up."""

    reach: Figure
    pot_share: Pair[Figure] | None = None
    equity: Pair[Figure] | None = None
    ranges: Pair[Mapping[str, Figure]] | None = None
    pot_odds: Figure | None = None  # this and the rest: only after a bet or raise
    bluff_share: Figure | None = None
    defence: Figure | None = None  # how often the bet is called or raised


def line(play: Play, node: Node) -> Line:
    tree, deal = play.game.tree, play.game.deal
    pot_odds = figure(play.number(tree.pot_odds(node))) if node.is_wager else None
    if not (mass := weigh(play, node, 0, play.mass(node, 0))):
        return Line(figure(mass), pot_odds=pot_odds)
    value = weigh(play, node, 0, play.worth(node, 0)) / mass
    lead = weigh(play, node, 0, play.lead(node, 0)) / mass
    half_pot = play.number(tree.rules.pot / 2)
    return Line(
        reach=figure(mass / play.number(deal.mass)),
        pot_share=(figure(half_pot + value), figure(half_pot - value)),
        equity=(figure((1 + lead) / 2), figure((1 - lead) / 2)),
        ranges=both(lambda p: {h.name: figure(w / mass) for h, w in zip(deal.ranges[p], presence(play, node, p))}),
        pot_odds=pot_odds,
        bluff_share=figure(_bluffs(play, node) / mass) if node.is_wager else None,
        defence=figure(1 - _folds(play, node) / mass) if node.is_wager else None,
    )


def reach(play: Play, node: Node) -> Figure:
    """How often a line comes up."""
    return figure(weigh(play, node, 0, play.mass(node, 0)) / play.number(play.game.deal.mass))


def held(play: Play, node: Node, player: Player) -> list[Any]:
    """By hand: its weight in the player's own range at `node`."""
    return list(map(mul, play.weights[player], play.reach(node, player)))


def presence(play: Play, node: Node, player: Player) -> list[Any]:
    """By hand: the weight of the deals in which it gets to `node`."""
    return list(map(mul, held(play, node, player), play.mass(node, player)))


def weigh(play: Play, node: Node, player: Player, amounts: Amounts) -> Any:
    """A sum over the player's own range at `node`."""
    return sum(map(mul, held(play, node, player), amounts))


def is_bluff(play: Play, wager: Node) -> list[bool]:
    """By hand: whether it is behind both the range that it bets into and the part of that range that goes on."""
    player = wager.actor
    going_on = [child for child in wager.children if child.verb != "fold"]
    leads = map(sum, zip(*(play.lead(child, player) for child in going_on)))
    masses = map(sum, zip(*(play.mass(child, player) for child in going_on)))
    return [
        equity is not None and 2 * equity < 1 and (lead < 0 or not mass)
        for equity, lead, mass in zip(equities(play, wager, player), leads, masses)
    ]


def _bluffs(play: Play, wager: Node) -> Any:
    return sum(weight for weight, bluff in zip(presence(play, wager, wager.actor), is_bluff(play, wager)) if bluff)


def _folds(play: Play, wager: Node) -> Any:
    return sum(weigh(play, child, 0, play.mass(child, 0)) for child in wager.children if child.verb == "fold")
