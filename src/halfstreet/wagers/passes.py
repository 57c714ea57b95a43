"""What a count wins over one pass through a Hi-Lo shoe, by simulation.

Two things keep the error small. A guess is credited with its true edge in the shoe as it stands, not with its luck.
And the fixed rule and perfect memory play the same shuffles as control variates: their means are known exactly, so a
regression on them takes out most of the luck of the shuffle.
"""

from collections.abc import Callable
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from halfstreet.wagers import counts
from halfstreet.wagers.counts import Tags
from halfstreet.wagers.guesses import GUESSES, Guess, Rules
from halfstreet.wagers.luck import Array, seeded

_CARDS_DEALT = 500_000
_ROUNDING = 1e-9  # An estimate this near to zero is no edge.
_DIGITS = 10  # Beyond these there is only rounding.


class Passes:
    """Shuffles of the shoe, one to a row; always the same ones, so that the same input gives the same output."""

    def __init__(self, rules: Rules, basic: float, perfect: float) -> None:
        shoe = rules.shoe
        cards = np.repeat(np.arange(shoe.ranks), shoe.left)
        self.rules = rules
        self.orders = cards[seeded(0).random((_CARDS_DEALT // shoe.size, shoe.size)).argsort()]
        self.up = self.orders[:, :-1]
        self.edges = {guess: self._edges(guess) for guess in GUESSES}
        fixed = [rules.fixed_rule(rank) for rank in range(shoe.ranks)]
        by_rule = self._won(lambda guess: np.array([chosen == guess for chosen in fixed])[self.up])
        by_memory = self._won(lambda guess: self.edges[guess] > 0)
        self.controls = np.column_stack([np.ones(len(self.up)), by_rule - basic, by_memory - perfect])

    def winnings(self, tags: Tags) -> tuple[float, float]:
        """What a count wins over a pass, and the standard error of that."""
        least, spread = min(tags), max(tags) - min(tags)
        tags = tuple((tag - least) / (spread or 1) for tag in tags)  # the same count, in numbers that floats hold well
        mean_tag = _mean_behind(np.array(tags, float)[self.orders])

        def sees_an_edge(guess: Guess) -> NDArray[np.bool_]:
            lines = [counts.estimate(self.rules, tags, rank, guess) for rank in range(len(tags))]
            level, slope = np.array(lines, float).T
            return np.asarray(level[self.up] + slope[self.up] * mean_tag > _ROUNDING)

        won = self._won(sees_an_edge)
        fit = np.linalg.lstsq(self.controls, won)[0]
        error = np.std(won - self.controls @ fit, ddof=len(fit)) / sqrt(len(won))
        return round(float(fit[0]), _DIGITS), round(float(error), _DIGITS)

    def _won(self, bets: Callable[[Guess], NDArray[np.bool_]]) -> Array:
        return np.asarray(sum((self.edges[guess] * bets(guess)).sum(axis=1) for guess in GUESSES))

    def _edges(self, guess: Guess) -> Array:
        """The true edge of a guess on each up-card."""
        (passes, size), ranks = self.orders.shape, self.rules.shoe.ranks
        pays = np.array([self.rules.pays(up, guess) for up in range(ranks)], np.int16).T
        behind = np.zeros((passes, ranks), np.int16)  # what the cards behind would pay in all, on each up-card
        edges = np.empty(self.up.shape)
        for place in reversed(range(size - 1)):
            behind += pays[self.orders[:, place + 1]]
            edges[:, place] = behind[np.arange(passes), self.up[:, place]] / (size - 1 - place)
        return edges


def _mean_behind(values: Array) -> Array:
    """For each card but the last, the mean over the cards that follow it."""
    return np.cumsum(values[:, :0:-1], axis=1)[:, ::-1] / np.arange(values.shape[1] - 1, 0, -1)
