"""The players, and what comes one for each of them."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Player: TypeAlias = int  # 0 or 1; people say 1 or 2
Pair: TypeAlias = tuple[T, T]

PLAYERS: Pair[Player] = (0, 1)


def both(of: Callable[[Player], T]) -> Pair[T]:
    return of(0), of(1)


def seated(player: Player, own: T, other: T) -> Pair[T]:
    """The pair in which `player` has `own`."""
    return (own, other) if player == 0 else (other, own)
