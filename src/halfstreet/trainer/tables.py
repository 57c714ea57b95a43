"""Dealing one hand of any game against a fixed opponent, and valuing each choice that the player meets.

An action's value is its expected money given all that the player knows, with the best play afterwards. So what the
player's decisions lose adds up, on average, to how far they fall short of a best response.
"""

from abc import ABC, abstractmethod
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeAlias

from halfstreet.analysis.solution import Solution
from halfstreet.model import tree
from halfstreet.model.betting import BettingGame
from halfstreet.model.lines import Node
from halfstreet.model.matrix import MatrixGame
from halfstreet.model.numbers import ZERO, Figure, Number, Pair, Player, both, figure, seated
from halfstreet.model.play import Play
from halfstreet.model.response import best_values, played_values
from halfstreet.model.sequence import Decision
from halfstreet.model.tree import TreeGame
from halfstreet.model.uniform import UniformGame


class Move(NamedTuple):
    player: Player | None  # or chance
    action: str


@dataclass(frozen=True)
class Spot:
    """A decision, as the player sees it."""

    holding: str  # the hand, or the name of the information set
    moves: Sequence[Move]  # those that the player knows of
    actions: tuple[str, ...]
    values: Sequence[Figure]
    first: int  # the first action's sequence in the balanced solution
    node: Node | None = None  # in a betting game


@dataclass(frozen=True)
class Ending:
    moves: Sequence[Move]  # those that the player has not yet seen
    won: Figure
    hands: Pair[str] | None = None  # in a betting game


Hand: TypeAlias = Generator[Spot, int, Ending]  # is sent the place of each action chosen


@dataclass(frozen=True, eq=False)
class Table(ABC):
    seat: Player
    opponent: Solution  # the other player follows it
    balanced: Solution  # of the game without locks or biases

    @abstractmethod
    def hand(self, luck: Random) -> Hand: ...

    @property
    @abstractmethod
    def stakes(self) -> float:
        """The amount beside which a loss is large or small."""


def table(seat: Player, opponent: Solution, balanced: Solution) -> Table:
    match opponent.game:
        case UniformGame():
            return UniformTable(seat, opponent, balanced)
        case BettingGame():
            return BettingTable(seat, opponent, balanced)
        case MatrixGame():
            return MatrixTable(seat, opponent, balanced)
    return TreeTable(seat, opponent, balanced)


def _draw(luck: Random, weights: Iterable[Any]) -> int:
    shares = list(weights)
    most = max(shares)
    return luck.choices(range(len(shares)), [float(share / most) for share in shares])[0]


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
                node = node.children[_draw(luck, mix)]
            elif len(node.children) == 1:
                node = node.children[0]
            else:
                node = node.children[(yield self._spot(node, held[self.seat]))]
                shown = len(node.path())
        own, other = held[self.seat].strength, held[1 - self.seat].strength
        won = public.payoff(node, self.seat, (own > other) - (own < other))
        return Ending(_line(node)[shown:], figure(won), both(lambda player: held[player].name))

    def _deal(self, luck: Random) -> Pair[Held]:
        deal = self.play.game.deal
        first = _draw(luck, deal.chances[0])
        dealt = first, _draw(luck, (deal.ways(first, second) for second in range(len(deal.ranges[1]))))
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
        from halfstreet.analysis.continuous import ContinuousSolution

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


class FormTable(Table):
    """A game that is valued on its sequence form."""

    @cached_property
    def _values(self) -> list[Figure]:
        """By sequence. A decision that the opponent never leads to has none, and shows 0."""
        form, seat, profile = self.opponent._played.form, self.seat, self.opponent._profile
        assert form.endings
        opposing = form.plan(1 - seat, profile[1 - seat])
        worths = best_values(form, seat, form.money[seat].against(opposing))
        chances = played_values(form, seat, form.endings[seat].against(opposing), profile[seat])
        return [figure(worth / chance if chance else ZERO) for worth, chance in zip(worths, chances)]

    def _spot(self, decision: Decision, holding: str, moves: Sequence[Move]) -> Spot:
        return Spot(holding, moves, decision.actions, [self._values[s] for s in decision.sequences], decision.first)

    def _reply(self, luck: Random, decision: Decision) -> int:
        return _draw(luck, (self.opponent._profile[1 - self.seat][s] for s in decision.sequences))


def _spread(payoffs: Iterable[Number]) -> float:
    return float(max(amounts := list(payoffs)) - min(amounts))


class MatrixTable(FormTable):
    @property
    def game(self) -> MatrixGame:
        assert isinstance(self.opponent.game, MatrixGame)
        return self.opponent.game

    @cached_property
    def stakes(self) -> float:
        return _spread(cell[self.seat] for row in self.game.money for cell in row)

    def hand(self, luck: Random) -> Hand:
        [own], [other] = self.game.decisions[self.seat], self.game.decisions[1 - self.seat]
        reply = self._reply(luck, other)
        row, column = seated(self.seat, (yield self._spot(own, "", ())), reply)
        return Ending([Move(1 - self.seat, other.actions[reply])], figure(self.game.money[row][column][self.seat]))


class TreeTable(FormTable):
    @property
    def game(self) -> TreeGame:
        assert isinstance(self.opponent.game, TreeGame)
        return self.opponent.game

    @cached_property
    def stakes(self) -> float:
        return _spread(ending.payoffs[self.seat] for ending in self.game.tree.endings())

    def hand(self, luck: Random) -> Hand:
        node, moves, known = self.game.tree.nodes[0], list[Move](), list[Move]()
        while at := node.at:
            if at.player is None:
                branch = _draw(luck, at.chances)
            elif at.player != self.seat:
                branch = self._reply(luck, self.game.tree.decisions[at.player][at])
            elif at.is_choice:
                known = self._known(at)
                branch = yield self._spot(self.game.tree.decisions[self.seat][at], at.label, known)
            else:
                branch = 0
            moves.append(Move(at.player, at.actions[branch]))
            node = node.children[branch]
        for move in known:
            moves.remove(move)
        return Ending([move for move in moves if move.player != self.seat], figure(node.payoffs[self.seat]))

    def _known(self, at: tree.InformationSet) -> list[Move]:
        """The moves that lie on the way to every node of an information set."""
        first, *others = map(self._path, self._members[at])
        certain = Counter(first)
        for path in others:
            certain &= Counter(path)
        return [move for place, move in enumerate(first) if first[:place].count(move) < certain[move]]

    def _path(self, node: tree.Node) -> list[Move]:
        moves = []
        while (parent := self._parents.get(node)) and parent.at:
            moves.append(Move(parent.at.player, node.action))
            node = parent
        return moves[::-1]

    @cached_property
    def _parents(self) -> dict[tree.Node, tree.Node]:
        return {child: node for node in self.game.tree.nodes for child in node.children}

    @cached_property
    def _members(self) -> dict[tree.InformationSet | None, list[tree.Node]]:
        members = defaultdict(list)
        for node in self.game.tree.nodes:
            members[node.at].append(node)
        return members
