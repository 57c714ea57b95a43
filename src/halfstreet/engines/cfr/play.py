"""A `Play` in floating point, for games of a thousand hands and as many nodes."""

from array import array
from functools import cached_property

import numpy as np

from halfstreet.engines.cfr.form import Form
from halfstreet.engines.cfr.hands import floats
from halfstreet.engines.cfr.kernels import Array
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.play import Amounts, Play

_ROUNDING = 1e-13  # What is left of a range, as a share of it, once a hand has blocked it all.


class FloatPlay(Play):
    """It keeps tables, and hands out lists of plain floats."""

    def __init__(self, game: BettingGame, form: Form, behaviours: Pair[Array], plans: Pair[Array]) -> None:
        self.game, self.form, self.behaviours, self.plans = game, form, behaviours, plans
        self.profile = both(lambda player: by_sequence(game, form, player, behaviours[player]))

    def number(self, value: Number) -> float:
        return float(value)

    def frequency(self, action: Node) -> Amounts:
        return self._listed(self.behaviours[action.actor][self.form.rows[action.index]], action.actor)

    def reach(self, node: Node, player: Player) -> Amounts:
        return self._listed(self.plans[player][self._row(node, player)], player)

    def mass(self, node: Node, player: Player) -> Amounts:
        return self._listed(self._meetings[player][0][self._row(node, 1 - player)], player)

    def lead(self, node: Node, player: Player) -> Amounts:
        return self._listed(self._meetings[player][1][self._row(node, 1 - player)], player)

    def worth(self, node: Node, player: Player) -> Amounts:
        return self._listed(self._worths[player][node.index], player)

    def _row(self, node: Node, player: Player) -> int:
        return self.form.rows[node.last[player]]

    def _listed(self, by_hand: Array, player: Player) -> Amounts:
        found: list[float] = by_hand[: len(self.game.deal.ranges[player])].tolist()
        return found

    @cached_property
    def _meetings(self) -> Pair[Pair[Array]]:
        def of(player: Player) -> Pair[Array]:
            opposing = self.plans[1 - player]
            mass, lead = self.form.meetings(player, opposing)
            mass[mass < _ROUNDING * (opposing * self.form.ranges[1 - player].weights).sum(axis=1, keepdims=True)] = 0
            mass[0, : len(self.game.deal.masses[player])] = floats(self.game.deal.masses[player])
            return mass, lead.clip(-mass, mass, out=lead)

        return both(of)

    @cached_property
    def _worths(self) -> Pair[Array]:
        def of(player: Player) -> Array:
            tree, (mass, lead) = self.game.tree, self._meetings[player]
            worth = self.form.table(player, len(tree.nodes))
            for node in reversed(tree.nodes):
                if node.player is None:
                    faced = (mass if node.verb == "fold" else lead)[self._row(node, 1 - player)]
                    worth[node.index] += float(tree.payoff(node, player, showdown=1)) * faced
                if node.parent:
                    chance = self.behaviours[player][self._row(node, player)] if node.actor == player else 1
                    worth[node.parent.index] += chance * worth[node.index]
            return worth

        return both(of)


def by_sequence(game: BettingGame, form: Form, player: Player, table: Array) -> Amounts:
    """A table in the order of the game's sequences: by decision, then by hand, then by action."""
    hands = len(game.deal.ranges[player])
    found = array("d", [1]) * (1 + hands * (len(table) - 1))
    for actions, part in _parts(form, player, np.frombuffer(found), hands):
        part[:] = table[actions, :hands]
    return found


def by_row(game: BettingGame, form: Form, player: Player, sequences: Array) -> Array:
    """The opposite of `by_sequence`."""
    hands, table = len(game.deal.ranges[player]), form.table(player)
    table[0] = sequences[0]
    for actions, part in _parts(form, player, sequences, hands):
        table[actions, :hands] = part
    return table


def _parts(form: Form, player: Player, sequences: Array, hands: int) -> list[tuple[slice, Array]]:
    return [
        (actions, sequences[1 + hands * (actions.start - 1) : 1 + hands * (actions.stop - 1)].reshape(hands, -1).T)
        for _, actions in form.decisions(player)
    ]
