"""The equations of a [0,1] game: at each threshold, the actions on its two sides earn the same.

The solution lives on cells, within which everybody plays alike. A threshold is the top of one cell and the bottom of
the next, and the opposing hands that lead to an ending are stretches between thresholds, so each equation is linear.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.cards.ranked import Deal
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Number, fraction
from halfstreet.seats import PLAYERS, Pair, Player, both, seated
from halfstreet.strategy import lines
from halfstreet.strategy.ev import Convention, earnings
from halfstreet.strategy.play import Amounts, Play
from halfstreet.study.explain.algebra import Equation, Expression, Factor, Term, constant, difference, summed, unknown
from halfstreet.study.explain.choices import numbered, spare_letters
from halfstreet.study.explain.indifference import endings, is_biased, payment, solved
from halfstreet.study.explain.steps import Balance, Boundary, Indifference, Shape, Unknown

_MOST_THRESHOLDS = 30  # for equations
_MOST_BOUNDARIES = 16
_LETTERS = "xyuvstmn"


class _Cut(NamedTuple):
    node: Node
    cell: int  # the first above the threshold
    below: Node
    above: Node


def edges(play: Play, player: Player) -> Pair[Play]:
    """The same play, where the player holds the very bottom of each cell, and where they hold its very top."""

    def shifted(by: int) -> Play:
        own, other = play.game.deal.ranges[player], play.game.deal.ranges[1 - player]
        own = [hand._replace(strength=2 * hand.strength + by) for hand in own]
        other = [hand._replace(strength=2 * hand.strength) for hand in other]
        return Play(replace(play.game, deal=Deal(seated(player, own, other))), play.profile)

    return shifted(-1), shifted(1)


def bounds(game: UniformGame, play: Play, player: Player) -> list[Number]:
    """The ends of the player's cells, in rising order."""
    return list(accumulate((hand.weight for hand in play.game.deal.ranges[player]), initial=game.ranges[player].low))


def short(hand: Number) -> str:
    """A hand's name: a fraction that reads at a glance, or else a decimal."""
    return str(hand) if hand.q < 1000 else f"{float(hand):.4f}"


class Thresholds:
    def __init__(self, game: UniformGame, play: Play, ev: Convention) -> None:
        self.play, self.ev = play, ev
        self.bounds = both(lambda player: bounds(game, play, player))
        self.edges = both(lambda player: edges(play, player))
        decisions = game.tree.choices()
        self.decisions = [node for node in decisions if all(any(play.reach(node, player)) for player in PLAYERS)]
        self.cuts = [cut for node in reversed(self.decisions) for cut in self._cuts(node)]
        points = sorted({(cut.below.actor, cut.cell) for cut in self.cuts})
        letters = spare_letters(_LETTERS, game.arguments)
        self.names = dict(zip(points, numbered([letters[player] for player, _ in points])))

    def balance(self) -> Balance:
        if len(self.cuts) > _MOST_THRESHOLDS:
            likeliest = sorted(self.cuts, key=lambda cut: -lines.reach(self.play, cut.node))[:_MOST_BOUNDARIES]
            return Balance(boundaries=[self._boundary(cut) for cut in self.cuts if cut in likeliest])
        unknowns = [Unknown(name, p + 1, fraction(self.bounds[p][cell])) for (p, cell), name in self.names.items()]
        values = {each.name: each.value for each in unknowns}
        # Where a bias begins, a payoff jumps, and the hands on the two sides need not be indifferent.
        stated = (entry for entry in map(self._indifference, self.cuts) if entry.equation.holds(values))
        return replace(solved(unknowns, stated), shapes=[self._shape(node) for node in self.decisions])

    def _boundary(self, cut: _Cut) -> Boundary:
        player = cut.below.actor
        bottoms, tops = self.edges[player]
        below = earnings(tops, cut.node, cut.below, player, self.ev)[cut.cell - 1]
        above = earnings(bottoms, cut.node, cut.above, player, self.ev)[cut.cell]
        hand, actions = short(self.bounds[player][cut.cell]), (cut.below.label, cut.above.label)
        return Boundary(player + 1, cut.node.line, hand, actions, None, (fraction(below), fraction(above)))

    def _mixes(self, node: Node) -> list[tuple[Number, ...] | None]:
        """By cell: how often each action is taken, if the cell gets there."""
        mixes = zip(*(self.play.frequency(action) for action in node.children))
        return [mix if reach else None for mix, reach in zip(mixes, self.play.reach(node, node.player or 0))]

    def _cuts(self, node: Node) -> Iterator[_Cut]:
        mixes = self._mixes(node)
        for cell, (lower, upper) in enumerate(pairwise(mixes), 1):
            if lower and upper and lower != upper:
                rise = {action: after - before for action, before, after in zip(node.children, lower, upper)}
                yield _Cut(node, cell, min(rise, key=rise.__getitem__), max(rise, key=rise.__getitem__))

    def _shape(self, node: Node) -> Shape:
        player, regions = node.player or 0, []
        for mix, run in groupby(enumerate(self._mixes(node)), key=lambda pair: pair[1]):
            if mix:
                cells = [cell for cell, _ in run]
                low, high = (str(Expression([(self._point(player, end),)])) for end in (cells[0], cells[-1] + 1))
                regions.append((low, high, [action.label for action, chance in zip(node.children, mix) if chance]))
        return Shape(player + 1, node.line, regions)

    def _indifference(self, cut: _Cut) -> Indifference:
        player = cut.below.actor
        bottoms, tops = self.edges[player]
        equation = Equation(
            Expression(self._terms(tops, cut.below, cut.cell - 1, cut)),
            Expression(self._terms(bottoms, cut.above, cut.cell, cut)),
        )
        name = self.names[player, cut.cell]
        addresses = f"{name}:{cut.below.line}", f"{name}:{cut.above.line}"
        return Indifference(player + 1, addresses, True, equation, (), (), biased=is_biased(equation))

    def _terms(self, play: Play, action: Node, cell: int, cut: _Cut) -> Iterator[Term]:
        widths: dict[tuple[Number, Factor], list[Factor]] = defaultdict(list)
        for line in endings(action, lambda node: max(node.children, key=lambda child: play.frequency(child)[cell])):
            reach = play.reach(line[-1], 1 - action.actor)
            outcomes = [(chance, payment(play.game, line, cell, other, self.ev)) for other, chance in enumerate(reach)]
            for outcome, run in groupby(range(len(reach)), key=outcomes.__getitem__):
                others = list(run)
                low, high = self._end(cut, reach, others[0]), self._end(cut, reach, others[-1] + 1)
                widths[outcome].append(difference(high, low))
        return ((summed(parts), constant(fraction(chance)), pays) for (chance, pays), parts in widths.items())

    def _end(self, cut: _Cut, reach: Amounts, other: int) -> Factor:
        """The bottom of an opposing cell: their threshold if their play changes there, or else the cut's own."""
        player = cut.below.actor
        if not 0 < other < len(reach) or reach[other - 1] != reach[other]:
            return self._point(1 - player, other)
        at = self.bounds[1 - player][other]
        return self._point(player, cut.cell) if at == self.bounds[player][cut.cell] else constant(fraction(at))

    def _point(self, player: Player, cell: int) -> Factor:
        name = self.names.get((player, cell))
        return unknown(name) if name else constant(fraction(self.bounds[player][cell]))
