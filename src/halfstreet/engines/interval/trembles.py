"""An opponent who takes every action with every hand, but mostly bets strong hands and folds weak ones.

Where an equilibrium lets hands swap actions, what they earn against this opponent puts them in a natural order: the
weakest bluff, the best of those that would fold bluff-raise, and the strongest bet for value.
"""

from collections.abc import Sequence

import numpy as np

from halfstreet.engines.interval.model import Continuum
from halfstreet.engines.interval.sketch import TINY, Flags, Floats, Slice
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Row
from halfstreet.seats import PLAYERS, Pair, Player, both

_SLIP = 1e-4  # the odds that a weak hand calls, or a strong one folds
_RAISES = 0.03  # for each fold or call
_BETS = 0.11, 3  # for each check: with most hands, and with the best quarter
_PHANTOMS = 1e-2  # the weight of hands outside the range, which sort the hands that the range cannot tell apart


class Trembler:
    """`payoffs` are those of each cell's middle hand, and `slopes` how fast they rise: by cell, player and sequence."""

    def __init__(self, continuum: Continuum, equilibrium: Sequence[Slice]) -> None:
        self.continuum, self.zones = continuum, [continuum.zones[part.zone] for part in equilibrium]
        self.widths = np.array([part.width for part in equilibrium])
        self.masses = both(lambda player: np.array([part.masses[player] for part in equilibrium]))
        payoffs, slopes = zip(*map(self._against, PLAYERS))
        self.payoffs: list[Pair[Floats]] = list(zip(*payoffs))
        self.slopes: list[Pair[Floats]] = list(zip(*slopes))

    def _against(self, player: Player) -> Pair[Floats]:
        continuum, other = self.continuum, 1 - player
        weights = self.widths * [1 if other in zone.holders else _PHANTOMS for zone in self.zones]
        plans = self._plans(other, ranks=(weights.cumsum() - weights / 2) / weights.sum())
        masses, size = plans * weights[:, None], continuum.form.sizes[other]
        floor = _matrix(continuum.floor(player, self.zones[0], self.zones[0], False), size)
        climb = _matrix(continuum.climb[player], size)
        return floor @ masses.sum(axis=0) + (masses.cumsum(axis=0) - masses / 2) @ climb.T, plans @ climb.T

    def _plans(self, player: Player, ranks: Floats) -> Floats:
        form = self.continuum.form
        plans = np.ones((len(ranks), form.sizes[player]))
        for node, decision in zip(self.continuum.game.tree.turns(player), form.decisions[player]):
            calls = np.where(self._defends(node, player), 1, _SLIP)
            odds = {"fold": _SLIP / calls, "call": calls, "bet": np.where(ranks < 3 / 4, *_BETS)}
            odds |= {"check": np.ones(len(ranks)), "raise": np.full(len(ranks), _RAISES)}
            mix = np.array([odds[str(action.verb)] for action in node.children])
            plans[:, decision.sequences] = (plans[:, decision.parent] * mix / mix.sum(axis=0)).T
        return plans

    def _defends(self, node: Node, player: Player) -> Flags:
        """The best hands, as many as in the equilibrium. Off its path all, so that no bluff is invented there."""
        masses = self.masses
        reach = both(lambda who: masses[who][:, node.sequences[who]])
        if node.children[0].verb != "fold" or not all(held.any() for held in reach):
            return np.ones(len(self.widths), bool)
        folded = masses[player][:, node.children[0].sequence].sum()
        return np.array(reach[player].cumsum() > folded + TINY)


def _matrix(rows: Sequence[Row], size: int) -> Floats:
    matrix = np.zeros((len(rows), size))
    for dense, row in zip(matrix, rows):
        dense[list(row)] = list(map(float, row.values()))
    return matrix
