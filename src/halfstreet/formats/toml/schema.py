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


class Sizing(Schema):
    """The sizes that the file, a seat, a street, or a seat on one street may set."""

    bet: Any = None
    raises: Any = Field(default=None, alias="raise")
    donk: Any = None


class CardTable(Schema):
    chance: Any = None
    order: list[Any] | None = None


class StreetTable(Sizing):
    deal: Any = 0
    cards: dict[str, CardTable] | None = None
    max_raises: Any = None
    first: Annotated[Any, AfterValidator(_narrowed)] = 1
    p1: Sizing = Field(default_factory=Sizing)
    p2: Sizing = Field(default_factory=Sizing)

    def seat(self, player: Player) -> Sizing:
        return self.p2 if player else self.p1


class Seat(Sizing):
    name: str = ""
    range: Annotated[Any, AfterValidator(_narrowed)] = None


class FirstSeat(Seat):
    check: bool = True


class BiasTable(Schema):
    player: Annotated[Any, AfterValidator(_narrowed)]
    on: Annotated[str, AfterValidator(_with_colon)]
    against: str | None = None
    add: Any


class PokerFile(GameFile, Sizing):
    pot: Any
    stack: Any = None
    streets: Any = None
    street: list[StreetTable] | None = None
    flop: StreetTable | None = None
    turn: StreetTable | None = None
    river: StreetTable | None = None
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
