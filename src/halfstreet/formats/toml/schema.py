"""The keys of a poker game's file."""

from typing import Any

from pydantic import Field

from halfstreet.formats.documents import GameFile, Schema
from halfstreet.seats import Player


class Seat(Schema):
    name: str = ""
    range: Any = None
    bet: Any = Field(default=[])
    raises: Any = Field(default=[], alias="raise")


class FirstSeat(Seat):
    check: bool = True


class BiasTable(Schema):
    player: Any
    on: str
    against: str | None = None
    add: Any


class PokerFile(GameFile):
    pot: Any
    stack: Any = None
    streets: Any = 1
    max_raises: Any = None
    check_raise: bool = True
    fold: bool = True
    deck: Any = None
    hands: Any = None
    board: str | None = None
    p1: FirstSeat = Field(default_factory=FirstSeat)
    p2: Seat = Field(default_factory=Seat)
    bias: list[BiasTable] = Field(default=[])

    def seat(self, player: Player) -> Seat:
        return self.p2 if player else self.p1
