"""The rules of Hi-Lo: what each guess pays, and the rule that needs no memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from halfstreet.numbers.rationals import Number
from halfstreet.wagers.cards import Card, Rank
from halfstreet.wagers.options import choice
from halfstreet.wagers.shoe import Shoe
from halfstreet.wagers.wager import Wager

Guess: TypeAlias = Literal["higher", "lower", "either"]

GUESSES: tuple[Guess, Guess] = "higher", "lower"


@dataclass(frozen=True)
class Rules:
    """The house rule, and the shoe before the up-card is dealt."""

    shoe: Shoe
    tie: str

    def up_cards(self) -> Iterator[Rank]:
        return (rank for rank, left in enumerate(self.shoe.left) if left)

    def behind(self, up: Rank) -> tuple[int, ...]:
        """How many of each rank are left once `up` is dealt."""
        return self.shoe.without([Card(up, "")]).left

    def pays(self, up: Rank, guess: Guess) -> list[int]:
        """What a guess wins if the next card has each rank. Where either will do, it is higher."""
        below, above = (1, -1) if guess == "lower" else (-1, 1)
        tie = -1 if self.tie == "lose" else 0
        return [below] * up + [tie] + [above] * (self.shoe.ranks - up - 1)

    def wager(self, up: Rank, guess: Guess) -> Wager:
        rest = self.shoe.size - 1
        return Wager.of((Number(left, rest), Number(pays)) for left, pays in zip(self.behind(up), self.pays(up, guess)))

    def best(self, up: Rank) -> Guess:
        return better(self.shoe.between(up, self.shoe.ranks), self.shoe.between(-1, up))

    def fresh(self) -> "Rules":
        """The game as a player sees it who has noted no card."""
        return Rules(self.shoe.full(), self.tie)

    def fixed_rule(self, up: Rank) -> Guess | None:
        """The guess that has an edge in a full shoe, if one has."""
        fresh = self.fresh()
        return fresh.best(up) if fresh.wager(up, fresh.best(up)).ev > 0 else None


def rules(shoe: Shoe, tie: str) -> Rules:
    """The game that a user describes."""
    return Rules(shoe, choice("tie", tie, ("push", "lose")))


def better(higher: Number | int, lower: Number | int) -> Guess:
    return "higher" if higher > lower else "lower" if lower > higher else "either"
