"""Playing a betting game, with cards or with numbers from [0,1]."""

from bisect import bisect
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ZERO, Number, figure
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.play import Play
from halfstreet.trainer.tables import Ending, Hand, Move, Spot, Table, draw


class Held(NamedTuple):
    name: str
    strength: Number | int
    place: int  # in the range of the opponent's solution
    balanced_place: int
    edge: Number = ZERO  # on [0,1]: of the hands in its own cell, the share that it beats less that which beats it


class BettingTable(Table):
    @cached_property
    def play(self) -> Play:
        assert self.opponent._play
        return self.opponent._play

    @property
    def stakes(self) -> float:
        return float(self.play.game.tree.rules.pot or max(max(node.put) for node in self.play.game.tree.nodes))

    def hand(self, luck: Random) -> Hand:
        held, public = self._deal(luck), self.play.game.tree
        node, shown = public.root, 0
        while node.player is not None:
            if node.player != self.seat:
                mix = (self.play.frequency(action)[held[node.player].place] for action in node.children)
                node = node.children[draw(luck, mix)]
            elif len(node.children) == 1:
                node = node.children[0]
            else:
                node = node.children[(yield self._spot(node, held[self.seat]))]
                shown = node.depth
        own, other = held[self.seat].strength, held[1 - self.seat].strength
        won = public.payoff(node, self.seat, (own > other) - (own < other))
        return Ending(_line(node)[shown:], figure(won), both(lambda player: held[player].name))

    def _deal(self, luck: Random) -> Pair[Held]:
        deal = self.play.game.deal
        first = draw(luck, deal.chances[0])
        dealt = first, draw(luck, (deal.ways(first, second) for second in range(len(deal.ranges[1]))))
        return both(lambda p: Held((hand := deal.ranges[p][dealt[p]]).name, hand.strength, dealt[p], dealt[p]))

    def _spot(self, node: Node, held: Held) -> Spot:
        balanced, mass = self.balanced._played, self.play.mass(node, self.seat)[held.place]
        assert isinstance(balanced, BettingGame)
        worths = (self._worth(action, held) / mass for action in node.children)
        values = [figure(worth) if isinstance(worth, Number) else float(worth) for worth in worths]
        first = balanced.sequences[node.children[0].index][held.balanced_place]
        return Spot(held.name, _line(node), tuple(action.label for action in node.children), values, first, node)

    def _worth(self, node: Node, held: Held) -> Any:
        """The money that the hand ends with under the best play, times the weight of the hands that it meets here."""
        if node.player is not None:
            parts = [self._worth(action, held) for action in node.children]
            return max(parts) if node.player == self.seat else sum(parts)
        faced = self.play.mass(node, self.seat)[held.place] if node.verb == "fold" else self._lead(node, held)
        return self.play.number(self.play.game.tree.payoff(node, self.seat, showdown=1)) * faced

    def _lead(self, node: Node, held: Held) -> Any:
        return self.play.lead(node, self.seat)[held.place]


def _line(node: Node) -> list[Move]:
    return [Move(action.actor, action.label) for action in node.path()]


class UniformTable(BettingTable):
    """Hands are numbers of three digits, each valued for itself and not as the average of its cell."""

    def _deal(self, luck: Random) -> Pair[Held]:
        return both(lambda player: self._held(player, Number(luck.randint(1, 999), 1000)))

    def _held(self, player: Player, share: Number) -> Held:
        from halfstreet.engines.interval.engine import ContinuousSolution

        assert isinstance(self.opponent, ContinuousSolution) and isinstance(self.balanced, ContinuousSolution)
        whole, cells = self.opponent.game.ranges[player], self.opponent._spans(player)
        hand = whole.low + share * whole.width
        place, balanced = (
            bisect(row, hand, key=lambda cell: cell.high) for row in (cells, self.balanced._spans(player))
        )
        edge = 2 * (hand - cells[place].low) / cells[place].width - 1
        return Held(f"{float(hand):.6g}", hand, place, balanced, edge)

    def _spot(self, node: Node, held: Held) -> Spot:
        spot = super()._spot(node, held)
        return replace(spot, values=list(map(float, spot.values)))  # A hand in decimals is worth decimals.

    def _lead(self, node: Node, held: Held) -> Any:
        ranges, other = self.play.game.deal.ranges, 1 - self.seat
        own = ranges[self.seat][held.place]
        alike = (chance for hand, chance in zip(ranges[other], self.play.reach(node, other)) if hand == own)
        return super()._lead(node, held) + self.play.number(held.edge * own.weight) * sum(alike)
