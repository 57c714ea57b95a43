"""Dealing one hand of any game against a fixed opponent, and valuing each choice that the player meets.

An action's value is its expected money given all that the player knows, with the best play afterwards. So what the
player's decisions lose adds up, on average, to how far they fall short of a best response.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import Figure, Number
from halfstreet.seats import Pair, Player
from halfstreet.strategy.solution import Solution
from halfstreet.strategy.spot import Spot
from halfstreet.strategy.spots import Spots

Weight = TypeVar("Weight", Number, Figure)
S = TypeVar("S", bound=Spots, covariant=True)


class Move(NamedTuple):
    player: Player | None  # or chance
    action: str


@dataclass(frozen=True)
class Situation:
    """A decision, as the player sees it."""

    spot: Spot
    decision: Decision
    hand: int  # its place in the balanced solution's range
    holding: str  # the hand, or the name of the information set
    moves: Sequence[Move]  # those that the player knows of
    values: Sequence[Figure]  # by action


@dataclass(frozen=True)
class Ending:
    moves: Sequence[Move]  # those that the player has not yet seen
    won: Figure
    hands: Pair[str] | None = None  # in a game with cards


Hand: TypeAlias = Generator[Situation, int, Ending]  # is sent the place of each action chosen


@dataclass(frozen=True, eq=False)
class Table(ABC, Generic[S]):
    seat: Player
    opponent: Solution  # the other player follows it
    balanced: Solution  # of the game without locks or biases
    spots: S  # of the opponent's strategy and the player's best response to it, in money

    @abstractmethod
    def hand(self, luck: Random) -> Hand: ...

    @property
    @abstractmethod
    def stakes(self) -> float:
        """The amount beside which the player's loss is large or small."""


def draw(luck: Random, weights: Iterable[Weight]) -> int:
    shares = list(weights)
    most = max(shares)
    return luck.choices(range(len(shares)), [float(share / most) for share in shares])[0]
