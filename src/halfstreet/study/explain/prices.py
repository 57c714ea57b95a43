"""Bluffs beside pot odds, and calls beside minimum defence, with the figures that account for any difference.

Pot odds fix the bluffs only for a hand that is indifferent, beats exactly the bluffs, and faces no more betting.
Minimum defence fixes the calls only for a bluff that is indifferent, and wins nothing unless everybody folds.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import figure
from halfstreet.seats import Player, seated
from halfstreet.strategy import ev as money
from halfstreet.strategy import lines
from halfstreet.strategy.play import Play
from halfstreet.study.explain import deals
from halfstreet.study.explain.ranges import likeliest, takers
from halfstreet.study.explain.steps import Bluffer, Catcher, Price

_MOST_WAGERS = 3

# The plays in which to look at a player's hands, each with the hands' names. A [0,1] game has two: its cells' ends.
Lenses: TypeAlias = Callable[[Player], Sequence[tuple[Play, Sequence[str]]]]


def prices(play: Play, lenses: Lenses) -> Iterator[Price]:
    tree = play.game.tree
    wagers = [node for node in tree.nodes if node.is_wager and node.children[0].verb == "fold"]
    for wager in reversed(likeliest(play, wagers, _MOST_WAGERS)):
        line, spot = lines.line(play, wager), wager.parent or wager
        pot, risk = tree.rules.pot + spot.put[0] + spot.put[1], wager.put[wager.actor] - spot.put[wager.actor]
        bluffs = lines.is_bluff(play, wager)
        catchers = (_catcher(lens, names, wager, bluffs) for lens, names in lenses(1 - wager.actor))
        bluffers = (_bluffer(lens, names, wager, bluffs) for lens, names in lenses(wager.actor))
        assert line.bluff_share is not None and line.defence is not None
        yield Price(
            wager.actor + 1,
            wager.line,
            line.bluff_share,
            figure(play.number(tree.pot_odds(wager))),
            line.defence,
            figure(play.number(pot / (pot + risk))),
            min(filter(None, catchers), key=lambda catcher: abs(float(catcher.surplus)), default=None),
            min(filter(None, bluffers), key=lambda bluffer: abs(float(bluffer.surplus)), default=None),
        )


def _catcher(play: Play, names: Sequence[str], wager: Node, bluffs: Sequence[bool]) -> Catcher | None:
    player, (fold, call, *_) = 1 - wager.actor, wager.children
    surplus, folds = money.earnings(play, wager, call, player, "share"), play.frequency(fold)
    if not (calling := takers(play, call, player)):
        return None
    hand = min(calling, key=lambda hand: (not folds[hand], abs(surplus[hand])))
    deal, reach = play.game.deal, play.reach(wager, wager.actor)
    met = [play.number(deal.ways(*seated(player, hand, other))) * chance for other, chance in enumerate(reach)]
    share = sum(weight * bluff for weight, bluff in zip(met, bluffs)) / sum(met)
    plays_on = any(len(node.children) > 1 for node in deals.below(call))
    return Catcher(
        names[hand], figure(share), figure(money.equities(play, wager, player)[hand]), figure(surplus[hand]), plays_on
    )


def _bluffer(play: Play, names: Sequence[str], wager: Node, bluffs: Sequence[bool]) -> Bluffer | None:
    player, spot = wager.actor, wager.parent or wager
    earned = {action: money.earnings(play, spot, action, player, "share") for action in spot.children}
    instead = {
        hand: max(earned[action][hand] for action in spot.children if not action.is_wager)
        for hand in takers(play, wager, player)
        if bluffs[hand]
    }
    if not instead:
        return None
    hand = min(instead, key=lambda hand: abs(earned[wager][hand] - instead[hand]))
    folded = play.mass(wager.children[0], player)[hand] / play.mass(wager, player)[hand]
    pot = play.number(play.game.tree.rules.pot + spot.put[0] + spot.put[1])
    risk = play.number(wager.put[player] - spot.put[player])
    recovered = (earned[wager][hand] - folded * pot) / (1 - folded) + risk if folded != 1 else 0 * risk
    surplus = earned[wager][hand] - instead[hand]
    return Bluffer(names[hand], figure(1 - folded), figure(instead[hand]), figure(recovered), figure(surplus))
