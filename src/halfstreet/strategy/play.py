"""A betting game played out under one profile: who reaches each line, and what each hand makes from there."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from halfstreet.engines.exact.form import Profile
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ONE, Number
from halfstreet.seats import Pair, Player, both

Amounts = Sequence[Any]  # by hand: exact numbers, or floats throughout in an approximate play


class Play:
    """`mass`, `lead` and `worth` are weighed by the opposing hands that get there, not by the player's own reach."""

    def __init__(self, game: BettingGame, profile: Profile) -> None:
        self.game, self.profile = game, profile
        self._reach = cache(self._reach_of)
        self._meeting = cache(self._meeting_of)

    def number(self, value: Number) -> Any:
        """One of the game's numbers, as this play counts."""
        return value

    @cached_property
    def weights(self) -> Pair[Amounts]:
        """Each hand's weight in its range."""
        return both(lambda player: [self.number(hand.weight) for hand in self.game.deal.ranges[player]])

    def frequency(self, action: Node) -> Amounts:
        """How often each of the actor's hands takes this action, once it faces the choice."""
        behaviour = self.profile[action.actor]
        return [behaviour[sequence] for sequence in self.game.sequences[action.index]]

    def reach(self, node: Node, player: Player) -> Amounts:
        """How often the player's own choices lead each hand to this node."""
        return self._reach(node.last[player], player)

    def mass(self, node: Node, player: Player) -> Amounts:
        """The weight of the opposing hands that each hand meets here."""
        return self._meeting(node.last[1 - player], player)[0]

    def lead(self, node: Node, player: Player) -> Amounts:
        """Of that weight, the weaker hands less the stronger."""
        return self._meeting(node.last[1 - player], player)[1]

    def worth(self, node: Node, player: Player) -> Amounts:
        """The net money that each hand ends with, times `mass`."""
        return self._worth[player][node.index]

    def _reach_of(self, action: int, player: Player) -> Amounts:
        node = self.game.tree.nodes[action]
        if node.parent is None:
            return [ONE] * len(self.game.deal.ranges[player])
        return [before * now for before, now in zip(self.reach(node.parent, player), self.frequency(node))]

    def _meeting_of(self, action: int, player: Player) -> Pair[Amounts]:
        meeting = self.game.deal.meet(player, self._reach(action, 1 - player))
        return meeting.mass, [weaker - stronger for weaker, stronger in zip(meeting.weaker, meeting.stronger)]

    @cached_property
    def _worth(self) -> Pair[dict[int, Amounts]]:
        return both(self._worth_of)

    def _worth_of(self, player: Player) -> dict[int, Amounts]:
        tree, worth = self.game.tree, dict[int, Amounts]()
        for node in reversed(tree.nodes):
            if node.player is None:
                faced = self.mass(node, player) if node.verb == "fold" else self.lead(node, player)
                stake = tree.payoff(node, player, showdown=1)
                worth[node.index] = [stake * weight for weight in faced]
                continue
            parts = [worth[child.index] for child in node.children]
            if node.player == player:
                parts = [[f * w for f, w in zip(self.frequency(c), part)] for c, part in zip(node.children, parts)]
            worth[node.index] = [sum(amounts) for amounts in zip(*parts)]
        return worth
