"""What a search along a parameter tells `infer`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from halfstreet.numbers.algebraic import Point
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair
from halfstreet.strategy.solution import Solution


class Fits(ABC):
    """Where some equilibrium keeps within bounds."""

    exact: ClassVar[bool]
    intervals: Sequence[Pair[Point]]  # closed, and in rising order

    @abstractmethod
    def nearest(self, own: Number) -> tuple[Point, Solution]:
        """The fit nearest to a value, and the equilibrium there, whose notes say how far the fits can be trusted."""

    @abstractmethod
    def shares(self, index: int) -> list[Point]:
        """Values of one bounded frequency, among them the least and the greatest that were met."""

    @property
    @abstractmethod
    def tried(self) -> str:
        """The equilibria that `shares` come from, in words."""
