"""The keys of a poker game's file."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from halfstreet.formats.documents import GameFile, Schema
from halfstreet.keyboard import halfwidth
from halfstreet.seats import Player


def _narrowed(written: Any) -> Any:
    return halfwidth(written) if isinstance(written, str) else written


def _with_colon(address: str) -> str:
    return address if ":" in address else halfwidth(address)


class Seat(Schema):
    name: str = ""
    range: Annotated[Any, AfterValidator(_narrowed)] = None
    bet: Any = Field(default=[])
    raises: Any = Field(default=[], alias="raise")


class FirstSeat(Seat):
    check: bool = True


class BiasTable(Schema):
    player: Annotated[Any, AfterValidator(_narrowed)]
    on: Annotated[str, AfterValidator(_with_colon)]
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
    hands: Annotated[Any, AfterValidator(_narrowed)] = None
    board: str | None = None
    p1: FirstSeat = Field(default_factory=FirstSeat)
    p2: Seat = Field(default_factory=Seat)
    bias: list[BiasTable] = Field(default=[])

    def seat(self, player: Player) -> Seat:
        return self.p2 if player else self.p1
