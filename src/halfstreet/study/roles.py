"""A real range in the terms of the clairvoyance game: value, bluff-catchers and bluffs."""

from typing import Literal, NamedTuple, TypeAlias, get_args

from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.rationals import ONE, Number
from halfstreet.strategy.poker_spot import PokerSpot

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


def roles(spot: PokerSpot) -> dict[int, Role]:
    """By hand of the player to act, where some opposing hand leads there."""
    equities = {hand: float(equity) for hand, equity in spot.equities().items()}
    bluff, value = _facing(spot) if spot.node.is_wager else _leading(spot, equities)

    def role(equity: float) -> Role:
        if equity >= value:
            return "value"
        return "bluff" if equity <= bluff else "bluff-catcher"

    return {hand: role(equity) for hand, equity in equities.items()}


def _facing(bet: PokerSpot) -> tuple[float, float]:
    """Against a bet, value beats most of its value hands, and a bluff-catcher most of its bluffs."""
    bluffs = float(bet.bluff_share or 0)
    return bluffs / 2, (1 + bluffs) / 2


def _leading(spot: PokerSpot, equities: dict[int, float]) -> tuple[float, float]:
    """Otherwise, bluff-catchers lie between the hands that bluff and those that bet for value."""
    bluffs: list[tuple[float, float]] = []  # equity and weight
    value_bets: list[tuple[float, float]] = []
    for bet in (child for child in spot.children if child.node.is_wager):
        weights = bet.presence(spot.seat)
        for hand, equity in equities.items():
            (bluffs if bet.bluffs[hand] else value_bets).append((equity, float(weights[hand])))
    least = _SELDOM * float(sum(spot.presence()))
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
