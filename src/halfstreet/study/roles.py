"""A real range in the terms of the clairvoyance game: value, bluff-catchers and bluffs."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.rationals import ONE, Number
from halfstreet.strategy import ev, lines
from halfstreet.strategy.play import Play

Role: TypeAlias = Literal["value", "bluff-catcher", "bluff"]
ROLES: tuple[Role, ...] = get_args(Role)

_STRAYS = 0.1  # The weakest value bets and the strongest bluffs, which blockers explain, set no boundary.
_SELDOM = 0.005  # Nor do bets that are a smaller part of the range than this.


class Prediction(NamedTuple):
    bluff_share: Number
    defence: Number


def clairvoyance(tree: PublicTree, wager: Node) -> Prediction:
    """With the nuts or nothing against a bluff-catcher: the bluffs that make a call break even, and the reverse."""
    before = tree.rules.pot + sum(wager.parent.put if wager.parent else ())
    after = tree.rules.pot + sum(wager.put)
    return Prediction(tree.pot_odds(wager), before / after if after else ONE)


def roles(play: Play, node: Node) -> list[Role | None]:
    """By hand of the player to act. None where no opposing hand leads there."""
    equities = [None if e is None else float(e) for e in ev.equities(play, node, node.player or 0)]
    bluff, value = _facing(play, node) if node.is_wager else _leading(play, node, equities)

    def role(equity: float) -> Role:
        if equity >= value:
            return "value"
        return "bluff" if equity <= bluff else "bluff-catcher"

    return [None if equity is None else role(equity) for equity in equities]


def _facing(play: Play, wager: Node) -> tuple[float, float]:
    """Against a bet, value beats most of its value hands, and a bluff-catcher most of its bluffs."""
    bluffs = float(lines.line(play, wager).bluff_share or 0)
    return bluffs / 2, (1 + bluffs) / 2


def _leading(play: Play, node: Node, equities: list[float | None]) -> tuple[float, float]:
    """Otherwise, bluff-catchers lie between the hands that bluff and those that bet for value."""
    player = node.player or 0
    bluffs: list[tuple[float, float]] = []  # equity and weight
    value_bets: list[tuple[float, float]] = []
    for wager in (action for action in node.children if action.is_wager):
        for equity, weight, bluff in zip(equities, lines.presence(play, wager, player), lines.is_bluff(play, wager)):
            if equity is not None:
                (bluffs if bluff else value_bets).append((equity, float(weight)))
    least = _SELDOM * float(sum(lines.presence(play, node, player)))
    return _edge(sorted(bluffs, reverse=True), least, 1 / 3), _edge(sorted(value_bets), least, 2 / 3)


def _edge(bets: list[tuple[float, float]], least: float, otherwise: float) -> float:
    """The first equity after the strays."""
    whole, passed = sum(weight for _, weight in bets), 0.0
    if whole <= least:
        return otherwise
    for equity, weight in bets:
        if (passed := passed + weight) > _STRAYS * whole:
            return equity
    return otherwise
