"""Indifference in a game too large for equations: where the play changes, and what the two actions earn there."""

from collections.abc import Iterator
from itertools import pairwise

from halfstreet.numbers.rationals import Figure, magnitude
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.study.explain.freedom import Freedom
from halfstreet.study.explain.poker.ranges import TRACE, likeliest, takers
from halfstreet.study.explain.steps import Boundary

_MOST_BOUNDARIES = 3  # of a decision


def boundaries(start: PokerSpot, freedom: Freedom) -> list[Boundary]:
    decisions = [node for node in start.game.listed if node.decision and len(node.children) > 1]
    return [boundary for spot in likeliest(start, decisions) for boundary in _boundaries_at(spot, freedom)]


def _boundaries_at(spot: PokerSpot, freedom: Freedom) -> Iterator[Boundary]:
    assert spot.decision
    player, actions, mix, earned = spot.seat, spot.node.children, spot.mix, spot.action_earnings
    present, equities = takers(spot, player), spot.equities()
    free = {hand: [s - spot.decision.first for s in freedom.free(player, spot.decision, hand)] for hand in present}
    ranked = {hand: sorted(range(len(actions)), key=lambda action: -mix[action][hand]) for hand in present}
    found: dict[tuple[int, int, bool], tuple[Figure, Figure, int]] = {}

    def consider(hand: int, one: int, two: int) -> None:
        """Of the weak hands between two actions, and of the strong ones, keep the one that is most torn."""
        if one in free[hand] and two in free[hand]:
            key = min(one, two), max(one, two), actions[max(one, two)].is_wager and 2 * equities[hand] > 1
            doubt = -min(mix[one][hand], mix[two][hand]), magnitude(earned[one][hand] - earned[two][hand]), hand
            found[key] = min(found.get(key, doubt), doubt)

    for hand in present:
        if mix[ranked[hand][1]][hand] > TRACE:
            consider(hand, *ranked[hand][:2])
    for lower, upper in pairwise(present):
        if (one := ranked[lower][0]) != (two := ranked[upper][0]) and free[lower] == free[upper]:
            consider(lower, one, two)
            consider(upper, one, two)
    chosen = [(found[key][-1], *key[:2]) for key in sorted(found, key=found.__getitem__)[:_MOST_BOUNDARIES]]
    for hand, one, two in sorted(chosen, key=lambda each: (present.index(each[0]), each), reverse=True):
        name, labels = spot.game.cards.ranges[player][hand].name, (actions[one].label, actions[two].label)
        often, earns = (mix[one][hand], mix[two][hand]), (earned[one][hand], earned[two][hand])
        yield Boundary(player + 1, spot.line, name, labels, often, earns)
