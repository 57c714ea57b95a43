"""What hands are worth at any spot. Its own street is walked here; only later ones need the kernel."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from math import comb
from typing import TypeAlias

import numpy as np

from halfstreet.engines.cfr.streets.spec import CARDS, Array, Runout, Spec, fits, live, unblocked
from halfstreet.engines.cfr.streets.strategy import Strategy
from halfstreet.seats import PLAYERS, Pair, Player

# `responses.onward`, which the caller may put off importing until it is called.
Onward: TypeAlias = Callable[[Spec, Pair[Strategy], Player, Runout, bool], Array]

_REMEMBERED = 256  # runouts


class Reader:
    """`saved` is what `to_save` gave. With it, no spot as it is played needs the kernel."""

    def __init__(
        self, spec: Spec, strategies: Pair[Strategy], onward: Onward, saved: Mapping[str, Array] | None = None
    ) -> None:
        self.spec, self.strategies, self.layout = spec, strategies, strategies[0].layout
        self._onward, self._saved = onward, dict(saved or {})
        self._later = lru_cache(_REMEMBERED)(self._later_worths)
        self._outcomes = lru_cache(4)(self._count_outcomes)

    def to_save(self) -> dict[str, Array]:
        """What the spots before the river need of later streets. A best response is kept for the first street only."""
        found = {"outcomes": self._outcomes(())}
        for runout in filter(self.layout.goes_on, self.layout.runouts()):
            for player, best, felt in product(PLAYERS, {False, not runout}, {False, bool(self.spec.biases)}):
                found[_name(player, runout, best, felt)] = self._later(player, runout, best, felt)
        return found

    def reach(self, player: Player, node: int, runout: Runout = ()) -> Array:
        """By hand: its weight, times how often it gets here."""
        found: Array = self.spec.ranges[player].weights * self.strategies[player].reach(node, runout)
        return found

    def mass(self, player: Player, node: int, runout: Runout = ()) -> Array:
        """By hand: the opposing weight that it meets here."""
        return unblocked(self.spec, player, self.reach(1 - player, node, runout), runout)

    def worth(self, player: Player, node: int, runout: Runout = (), best: bool = False, felt: bool = False) -> Array:
        """What each hand ends with from here, times `mass`. If `best`, it responds at its best, whatever its locks."""
        least, swap = self.layout.suits.least(runout)
        felt = felt and bool(self.spec.biases)
        worth = self._walk(player, node, least, self.reach(1 - player, node, least), best, felt)
        return worth[self.layout.suits.images[swap][player]]

    def equity(self, player: Player, node: int, runout: Runout = ()) -> Array:
        """Each hand's share of the pot if all the cards came now, times `mass`."""
        reach = self.reach(1 - player, node, runout)
        wins, losses = self.meeting(player, runout, reach)
        found: Array = (unblocked(self.spec, player, reach, runout) + wins - losses) / 2
        return found

    def _walk(self, player: Player, node: int, runout: Runout, reach: Array, best: bool, felt: bool) -> Array:
        actor, children, rates = self.spec.nodes[node]
        if not children:
            on_mass, on_lead, on_tie = rates[player]
            worth: Array = (on_mass + on_tie) * unblocked(self.spec, player, reach, runout)
            if on_lead or on_tie:
                wins, losses = self.meeting(player, runout, reach)
                worth += on_lead * (wins - losses) - on_tie * (wins + losses)
        elif actor is None:
            worth = self._later(player, runout, best, felt)[self.spec.entries[len(runout) + 1].index(children[0])]
        elif actor == player:
            worths = np.array([self._walk(player, child, runout, reach, best, felt) for child in children])
            worth = worths.max(axis=0) if best else (self.strategies[actor].mix(node, runout) * worths).sum(axis=0)
        else:
            mix = self.strategies[actor].mix(node, runout)
            worth = np.sum(
                [self._walk(player, child, runout, reach * row, best, felt) for child, row in zip(children, mix)],
                axis=0,
            )
        for bias in self.spec.biases if felt else ():
            if (bias.node, bias.player) == (node, player) and fits(bias.cards, runout):
                met = unblocked(self.spec, player, reach * bias.hands[1 - player], runout)
                worth = worth + bias.amount * bias.hands[player] * met
        return worth

    def _later_worths(self, player: Player, runout: Runout, best: bool, felt: bool) -> Array:
        if (saved := self._saved.get(_name(player, runout, best, felt))) is not None:
            return saved
        return self._onward(self.spec if felt else replace(self.spec, biases=()), self.strategies, player, runout, best)

    def meeting(self, player: Player, runout: Runout, reach: Array) -> Pair[Array]:
        """By hand: the opposing reach that it beats and that beats it, over the cards to come."""
        dealt, outcomes = len(self.spec.board) + len(runout), self._outcomes(tuple(sorted(runout)))
        wins, losses = (reach @ outcomes)[::-1] if player else outcomes @ reach
        ways = comb(CARDS - dealt - 4, 5 - dealt)
        return wins / ways, losses / ways

    def _count_outcomes(self, runout: Runout) -> Array:
        """By the first player's hand and the second's: on how many boards it wins, and on how many it loses."""
        if not runout and "outcomes" in self._saved:
            return self._saved["outcomes"]
        ranges, shown = self.spec.ranges, self.spec.board + runout
        outcomes = np.zeros((2, *(len(hands.weights) for hands in ranges)), np.int16)
        for cards in combinations([card for card in range(CARDS) if card not in shown], 5 - len(shown)):
            one, two = (
                np.full(len(hands.weights), np.nan, np.float32) for hands in ranges
            )  # NaN neither wins nor loses.
            for hands, strengths in zip(ranges, (one, two)):
                there = live(hands, runout + cards)
                strengths[there] = self.layout.strengths.of(shown + cards, hands.combos[there])
            outcomes[0] += one[:, None] > two
            outcomes[1] += one[:, None] < two
        apart = (ranges[0].combos[:, None, :, None] != ranges[1].combos[None, :, None, :]).all(axis=(2, 3))
        found: Array = outcomes * apart
        return found


def _name(player: Player, runout: Runout, best: bool, felt: bool) -> str:
    name = f"worth.{player + 1}.{'best' if best else 'played'}.{'felt' if felt else 'money'}"
    return ".".join([name, *map(str, runout)])
