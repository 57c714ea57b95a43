"""Playing a matrix game or a tree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from random import Random

from halfstreet.engines.exact.form import Decision
from halfstreet.engines.exact.response import best_values, played_values
from halfstreet.games import extensive
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.tree import TreeGame
from halfstreet.numbers.rationals import ZERO, Figure, Number, figure
from halfstreet.seats import seated
from halfstreet.trainer.tables import Ending, Hand, Move, Spot, Table, draw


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
        return draw(luck, (self.opponent._profile[1 - self.seat][s] for s in decision.sequences))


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
                branch = draw(luck, at.chances)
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

    def _known(self, at: extensive.InformationSet) -> list[Move]:
        """The moves that lie on the way to every node of an information set."""
        first, *others = map(self._path, self._members[at])
        certain = Counter(first)
        for path in others:
            certain &= Counter(path)
        return [move for place, move in enumerate(first) if first[:place].count(move) < certain[move]]

    def _path(self, node: extensive.Node) -> list[Move]:
        moves = []
        while (parent := self._parents.get(node)) and parent.at:
            moves.append(Move(parent.at.player, node.action))
            node = parent
        return moves[::-1]

    @cached_property
    def _parents(self) -> dict[extensive.Node, extensive.Node]:
        return {child: node for node in self.game.tree.nodes for child in node.children}

    @cached_property
    def _members(self) -> dict[extensive.InformationSet | None, list[extensive.Node]]:
        members = defaultdict(list)
        for node in self.game.tree.nodes:
            members[node.at].append(node)
        return members
