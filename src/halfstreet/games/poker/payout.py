"""What the end of a hand pays. A payout knows neither the line that led there nor the cards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from halfstreet.games.positions import Pays
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import Player


class Payout(ABC):
    @abstractmethod
    def pays(self, matched: Number, player: Player) -> Pays:
        """The player's net money, once each has put in `matched` beyond the starting pot. To fold is to lose."""

    @property
    @abstractmethod
    def zero_sum(self) -> bool:
        """Whether one player always wins just what the other loses."""


@dataclass(frozen=True)
class Chips(Payout):
    """The winner takes the pot, of which each put in half, and equal hands split it."""

    pot: Number

    def pays(self, matched: Number, player: Player) -> Pays:
        stake = self.pot / 2 + matched
        return Pays(-stake, ZERO, stake)

    @property
    def zero_sum(self) -> bool:
        return True
