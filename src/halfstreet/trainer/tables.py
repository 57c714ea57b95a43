"""Dealing one hand of any game against a fixed opponent, and valuing each choice that the player meets.

An action's value is its expected money given all that the player knows, with the best play afterwards. So what the
player's decisions lose adds up, on average, to how far they fall short of a best response.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, TypeAlias

from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import Pair, Player
from halfstreet.strategy.solution import Solution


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


def draw(luck: Random, weights: Iterable[Any]) -> int:
    shares = list(weights)
    most = max(shares)
    return luck.choices(range(len(shares)), [float(share / most) for share in shares])[0]
