"""Public cards to come: which may, with what weight, which hands they rule out, and how the hands then rank."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb, prod
from typing import NamedTuple, TypeAlias

from halfstreet.games.cards.ranked import Hand
from halfstreet.numbers.rationals import ONE, ZERO, Number

Dealt: TypeAlias = tuple[str, ...]  # the public cards that have come since the start, in order


@dataclass(frozen=True, eq=False)
class Runout:
    """In this one no card comes."""

    streets: tuple[int, ...] = ()  # by card: the street before which it comes

    def odds(self, dealt: Dealt) -> Mapping[str, Number]:
        """The chance of each card that may be next, given two hands that do not block it."""
        return {}

    def chances(self, place: int) -> Mapping[str, Number]:
        """Of the cards that may come in this place, if those depend on no hand and no other card."""
        return {}

    def count(self, dealt: Dealt, more: int) -> int:
        """In how many ways so many more cards can come."""
        return 1

    def hand(self, hand: Hand, dealt: Dealt) -> Hand:
        """With the strength and the weight that these cards leave it. If they rule it out, that weight is zero."""
        return hand

    def allows(self, hand: Hand, dealt: Dealt) -> bool:
        return all(dealt.count(card) < hand.copies for card in hand.cards)

    def key(self, dealt: Dealt) -> Dealt:
        """What it has in common with the other orders of the same cards, if they make the same board."""
        return dealt

    def spelled(self, written: str) -> str:
        return written


class NamedCard(NamedTuple):
    chance: Number
    strengths: Mapping[str, int] | None  # by hand, if it ranks them anew


@dataclass(frozen=True, kw_only=True, eq=False)
class NamedCards(Runout):
    """Each comes with its own chance, whatever the hands."""

    tables: Sequence[Mapping[str, NamedCard]]  # by card

    def odds(self, dealt: Dealt) -> Mapping[str, Number]:
        return self.chances(len(dealt))

    def chances(self, place: int) -> Mapping[str, Number]:
        return {name: card.chance for name, card in self.tables[place].items()}

    def count(self, dealt: Dealt, more: int) -> int:
        return prod(map(len, self.tables[len(dealt) :][:more]))

    def hand(self, hand: Hand, dealt: Dealt) -> Hand:
        orders = [order for table, name in zip(self.tables, dealt) if (order := table[name].strengths)]
        return hand._replace(strength=orders[-1][hand.name]) if orders else hand

    def allows(self, hand: Hand, dealt: Dealt) -> bool:
        return True


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Runout):
    """Cards from the deck that the hands come from. A hand that matches more of them beats one that matches fewer."""

    copies: Mapping[str, int]
    hidden: int = 2  # cards in the two hands

    def odds(self, dealt: Dealt) -> Mapping[str, Number]:
        left = self._left(dealt)
        each = ONE / (left.total() - self.hidden)
        return {card: each * copies for card, copies in left.items()}

    def count(self, dealt: Dealt, more: int) -> int:
        ways = [1] + [0] * more  # by length: the rows that the cards so far can make
        for copies in self._left(dealt).values() if more else ():
            ways = [sum(comb(n, k) * ways[n - k] for k in range(min(n, copies) + 1)) for n in range(more + 1)]
        return ways[more]

    def hand(self, hand: Hand, dealt: Dealt) -> Hand:
        if not (matches := dealt.count(hand.name)):
            return hand
        strength, left = hand.strength + matches * len(self.copies), hand.copies - matches
        if not left:
            return hand._replace(strength=strength, weight=ZERO)
        return hand._replace(strength=strength, weight=hand.weight * left / hand.copies, copies=left)

    def key(self, dealt: Dealt) -> Dealt:
        return tuple(sorted(dealt))

    def _left(self, dealt: Dealt) -> Counter[str]:
        return Counter(self.copies) - Counter(dealt)


NO_RUNOUT = Runout()
