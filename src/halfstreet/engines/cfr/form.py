"""A betting game's sequence form as arrays.

A table has a column for each of a player's hands, and a row for each of their actions in the public tree, after row 0
for the empty sequence. Behaviours, plans and payoffs are all tables.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from halfstreet.engines.cfr import hands, kernels
from halfstreet.engines.cfr.kernels import Array, Range, Scratch, Terms, Tree
from halfstreet.engines.cfr.lanes import WIDTH
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import PublicTree
from halfstreet.seats import PLAYERS, Pair, Player, both, seated

_CACHE_LINE = 64


class Term(NamedTuple):
    """A payment where two sequences meet. See `kernels.Terms`."""

    sequences: Pair[int]
    on_mass: Pair[float] = (0, 0)
    on_lead: Pair[float] = (0, 0)
    hands: Pair[int] = (-1, -1)


@dataclass(frozen=True, eq=False)
class Form:
    ranges: Pair[Range]
    terms: Pair[Terms]  # of the felt payoffs
    trees: Pair[Tree]
    rows: Sequence[int]  # by node: the row of its action
    sizes: Pair[int]  # how many rows each player has

    def table(self, player: Player, rows: int | None = None) -> Array:
        weights = self.ranges[player].weights
        return _aligned((rows or self.sizes[player], len(weights)), weights.dtype)

    def decisions(self, player: Player) -> list[tuple[int, slice]]:
        """Each decision as the row that leads to it and the rows of its actions, parents first."""
        return [(parent, slice(first, end)) for parent, first, end, _ in self.trees[player].decisions.tolist()]

    def plan(self, player: Player, behaviour: Array) -> Array:
        plan = self.table(player)
        plan[0] = 1
        for parent, actions in self.decisions(player):
            np.multiply(behaviour[actions], plan[parent], out=plan[actions])
        return plan

    def totals(self, player: Player, table: Array, combine: np.ufunc = np.add) -> Array:
        """In each action's row, the sum over its decision's actions."""
        totals = table.copy()
        for _, actions in self.decisions(player):
            totals[actions] = combine.reduce(table[actions])
        return totals

    def behaviour(self, player: Player, *odds: Array) -> Array:
        """The behaviour that keeps the fixed locks, and splits the rest by the first `odds` that are not all zero."""
        _, free, fixed = self.trees[player]
        locked, mix = len(free), np.zeros(odds[0].shape)
        undecided: Array | bool = True
        for table in (*odds, np.ones(mix.shape)):
            weights = (table * free if locked else table).astype(float)
            totals = self.totals(player, weights)
            np.divide(weights, totals, out=mix, where=undecided & (totals > 0))
            undecided = undecided & (totals == 0)
            if not np.any(undecided):
                break
        behaviour = fixed + mix * (1 - self.totals(player, fixed)).clip(0) if locked else mix
        behaviour[0] = 1
        return behaviour

    def payoffs(self, player: Player, opposing: Array, terms: Pair[Terms] | None = None, rows: int = 0) -> Array:
        """What each sequence earns at once against a plan: for a hand of weight one, times the weight that it meets."""
        other, terms, worth = 1 - player, terms or self.terms, self.table(player, rows)
        kernels.pay(self.ranges[player], terms[player], self.ranges[other], terms[other], opposing, worth, self.scratch)
        return worth

    def meetings(self, player: Player, opposing: Array) -> Pair[Array]:
        """By row of the opposing plan: the weight that each hand meets, and of that the weaker less the stronger."""
        count = len(opposing)
        terms = [Term(seated(player, row, row), on_mass=(1, 1)) for row in range(count)]
        terms += [Term(seated(player, count + row, row), on_lead=(1, 1)) for row in range(count)]
        found = self.payoffs(player, opposing, _batched(terms, opposing.dtype), 2 * count)
        return found[:count], found[count:]

    def best(self, player: Player, payoffs: Array) -> Array:
        """What each sequence earns with the best play after it that fixed locks allow. It overwrites `payoffs`."""
        kernels.back_up(self.trees[player], payoffs)
        return payoffs

    def played(self, player: Player, payoffs: Array, behaviour: Array) -> Array:
        """What each sequence earns when `behaviour` is played after it."""
        worth = payoffs.copy()
        for parent, actions in reversed(self.decisions(player)):
            worth[parent] += (behaviour[actions] * worth[actions]).sum(axis=0)
        return worth

    def bests(self, player: Player, worth: Array, slack: Array | float = 0) -> Array:
        """Which free actions earn within `slack` of the most that any does."""
        free = self.trees[player].free
        open_to = np.where(free, worth, -np.inf) if len(free) else worth
        return open_to >= self.totals(player, open_to, np.maximum) - slack

    def mean(self, player: Player, by_hand: Array) -> float:
        """The expectation of amounts that are weighed, like payoffs, by the opposing hands."""
        return float(by_hand @ self.ranges[player].weights) / self.mass

    def earned(self, player: Player, plan: Array, payoffs: Array) -> float:
        return self.mean(player, np.einsum("sh,sh->h", plan, payoffs))

    @cached_property
    def opposition(self) -> Pair[Array]:
        """The weight that each hand meets before anybody has acted."""
        return both(lambda player: hands.opposition(self.ranges[player], self.ranges[1 - player]))

    @cached_property
    def mass(self) -> float:
        """The weight of all deals together."""
        return float(self.opposition[0] @ self.ranges[0].weights)

    @cached_property
    def scratch(self) -> Scratch:
        most, blocks = max(len(side.weights) for side in self.ranges), self.ranges[0].blocks
        return Scratch(*(_aligned((rows, WIDTH), blocks.dtype) for rows in (most, most, len(blocks))))

    def locked(self, player: Player, free: Array, fixed: Array) -> "Form":
        """The form in which the player's probabilities are `fixed` wherever they are not `free`."""
        decisions = self.trees[player].decisions.copy()
        decisions[:, 3] = [not free[actions].all() for _, actions in self.decisions(player)]
        return replace(self, trees=seated(player, Tree(decisions, free.astype(float), fixed), self.trees[1 - player]))

    def unbiased(self, game: BettingGame) -> "Form":
        """The form in which only money counts."""
        return replace(self, terms=_batched(_endings(game.tree, self.rows)))

    def merged(self, unit: float, dtype: DTypeLike) -> tuple["Form", Pair[Array]]:
        """The form with each class of hands as one, ranges of weight 1 and money in `unit`s, and each hand's class."""
        ranges, classes, members = hands.merge(self.ranges, both(self._marks))
        totals = both(lambda player: ranges[player].weights.sum())

        def range_of(player: Player) -> Range:
            whole = ranges[player]
            return whole._replace(
                weights=(whole.weights / totals[player]).astype(dtype),
                blocks=whole.blocks.astype(dtype),
                twin_weights=(whole.twin_weights / totals[1 - player]).astype(dtype),
            )

        def terms_of(player: Player) -> Terms:
            whole = self.terms[player]
            return whole._replace(
                on_mass=(whole.on_mass / unit).astype(dtype),
                on_lead=(whole.on_lead / unit).astype(dtype),
                hands=np.where(whole.hands < 0, -1, classes[player][whole.hands.astype(int)]).astype(dtype),
            )

        def tree_of(player: Player) -> Tree:
            decisions, *locks = self.trees[player]
            return Tree(decisions, *(table.take(members[player], axis=1).astype(dtype) for table in locks))

        return replace(self, ranges=both(range_of), terms=both(terms_of), trees=both(tree_of)), classes

    def _marks(self, player: Player) -> Array:
        """Locks and biases tell hands apart."""
        marks, named = hands.marks(*self.trees[player][1:]), self.terms[player].hands
        named = named[named >= 0].astype(int)
        marks[named] = named + 1
        return marks


def form_of(game: BettingGame) -> Form:
    ranges, rows = hands.ranges(game.deal), [0] * len(game.tree.nodes)
    decisions: Pair[list[tuple[int, int, int, bool]]] = [], []
    sizes = [1, 1]
    for player in PLAYERS:
        for node in game.tree.turns(player):
            first, sizes[player] = sizes[player], sizes[player] + len(node.children)
            decisions[player].append((rows[node.last[player]], first, sizes[player], False))
            for row, action in enumerate(node.children, first):
                rows[action.index] = row

    def tree(player: Player) -> Tree:
        unlocked = np.zeros((0, len(ranges[player].weights)))
        return Tree(np.array(decisions[player], np.uint32).reshape(-1, 4), unlocked, unlocked)

    terms = _batched(_endings(game.tree, rows) + _biases(game, rows))
    return Form(ranges, terms, both(tree), rows, (sizes[0], sizes[1]))


def _endings(tree: PublicTree, rows: Sequence[int]) -> list[Term]:
    """The money. Folds come last, since a batch without a showdown is quicker."""
    showdowns, folds = [], []
    for node in tree.endings():
        sequences, won = (rows[node.last[0]], rows[node.last[1]]), float(tree.payoff(node, 0, showdown=1))
        if node.verb == "fold":
            folds.append(Term(sequences, on_mass=(won, -won)))
        else:
            showdowns.append(Term(sequences, on_lead=(won, won)))
    return showdowns + folds


def _biases(game: BettingGame, rows: Sequence[int]) -> list[Term]:
    return [
        Term(
            (rows[bias.node.last[0]], rows[bias.node.last[1]]),
            on_mass=seated(bias.player, float(bias.amount), 0),
            hands=(-1 if bias.hands[0] is None else bias.hands[0], -1 if bias.hands[1] is None else bias.hands[1]),
        )
        for bias in game.biases
    ]


def _batched(terms: list[Term], dtype: DTypeLike = float) -> Pair[Terms]:
    filled = terms + [Term((0, 0))] * (-len(terms) % WIDTH)
    numbers = np.fromiter(chain.from_iterable(chain.from_iterable(filled)), float)

    def of(player: Player) -> Terms:
        sequences, on_mass, on_lead, named = numbers[player::2].reshape(-1, 4).T.copy().reshape(4, -1, WIDTH)
        kinds = np.stack([on_lead.any(axis=1), named.max(axis=1) >= 0], axis=1)
        return Terms(
            sequences.astype(np.uint32), on_mass.astype(dtype), on_lead.astype(dtype), named.astype(dtype), kinds
        )

    return both(of)


def _aligned(shape: tuple[int, int], dtype: np.dtype) -> Array:
    """Zeros whose lanes do not straddle cache lines."""
    size = prod(shape) * dtype.itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)
