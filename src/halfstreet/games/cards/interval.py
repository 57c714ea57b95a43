"""Hands in [0,1]: each is a real number, drawn evenly from a span, and the higher one wins.

The line is cut into spans, and each span is one ranked hand. Two hands from one span win equally often, so strategies
that treat each span alike earn just what they earn with real hands. Whoever needs to tell more apart cuts finer.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple, Self

from halfstreet.errors import InputError, quote
from halfstreet.games.cards.ranked import Cards, Hand
from halfstreet.games.positions import Pays
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import Parameters, saved_share
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.seats import Pair, Player, both


class Span(NamedTuple):
    """The hands between two numbers. A single hand is never dealt, so it does not matter who owns an end."""

    low: Number
    high: Number

    @property
    def name(self) -> str:
        return f"{self.low}..{self.high}"

    @property
    def width(self) -> Number:
        return self.high - self.low

    def covers(self, other: "Span") -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: "Span") -> bool:
        return self.low < other.high and other.low < self.high


EVERY_HAND = Span(ZERO, ONE)


def span(written: object, parameters: Parameters) -> Span:
    """A span as users write it: `1/4..1`."""
    low, dots, high = halfwidth(str(written)).partition("..")
    if not (isinstance(written, str) and dots and low.strip() and high.strip()):
        raise InputError(f'{quote(written)} is no span of hands. Write both ends, like "1/4..1".')
    found = Span(saved_share(low, parameters), saved_share(high, parameters))
    if not EVERY_HAND.covers(found):
        raise InputError(f"the span {found.name} leaves [0,1]. Keep both ends between 0 and 1.")
    if found.high <= found.low:
        raise InputError(f"the span {found.name} holds no hand. Write the weaker end first, and a stronger one last.")
    return found


def cut(spans: Iterable[Span]) -> list[Span]:
    """What the ends of all these spans cut the line into, weakest first."""
    cuts = [end for end, _ in groupby(sorted(end for span in spans for end in span))]
    return [Span(low, high) for low, high in pairwise(cuts)]


def across(spans: Sequence[Span]) -> Span:
    """Neighbours, weakest first, as one."""
    return Span(spans[0].low, spans[-1].high)


@dataclass(frozen=True, kw_only=True, eq=False)
class Interval(Cards):
    held: Pair[Span]  # each player's range
    spans: Sequence[Span]  # all that are dealt, weakest first. A hand's strength is its span's place here.

    continuous = True

    @classmethod
    def of(cls, held: Pair[Span], marked: Iterable[Span] = ()) -> Self:
        """The ranges, cut at each other's ends and at those of the `marked` spans."""
        spans = [part for part in cut([*held, *marked]) if any(whole.covers(part) for whole in held)]
        ranges = both(lambda p: [Hand(s.name, place, s.width) for place, s in enumerate(spans) if held[p].covers(s)])
        return cls(ranges, held=held, spans=spans)

    @cached_property
    def hands(self) -> Pair[list[Span]]:
        """Each player's spans, weakest first."""
        return both(lambda player: [self.spans[hand.strength] for hand in self.ranges[player]])

    def span(self, player: Player, hands: Collection[int] | None) -> Span:
        """Of neighbouring hands, or of the whole range."""
        return across([self.hands[player][end(hands)] for end in (min, max)]) if hands else self.held[player]

    def read(self, player: Player, written: object, parameters: Parameters) -> Span:
        """The part of a player's range that lies in a span as users write it."""
        named, held = span(written, parameters), self.held[player]
        if not named.meets(held):
            raise InputError(f"player {player + 1} holds no hand in {named.name}. Their range is {held.name}.")
        return Span(max(named.low, held.low), min(named.high, held.high))

    def find(self, player: Player, name: str, parameters: Parameters) -> Sequence[int]:
        """The hands that the span meets."""
        low, high = self.read(player, name, parameters)
        return range(self.hand_at(player, low), bisect_left(self.hands[player], high, key=lambda part: part.low))

    def hand_at(self, player: Player, point: Number) -> int:
        """The hand that holds the numbers just above a point."""
        return bisect_right(self.hands[player], point, key=lambda part: part.low) - 1

    def name(self, player: Player, hands: Collection[int]) -> str:
        return self.span(player, hands).name

    def addressed(self, player: Player, key: Callable[[int], object]) -> list[tuple[str, Sequence[int]]]:
        """Each span is as wide as it can be."""
        return [(self.name(player, run), run) for run in self.runs(player, key)]

    def to_json(self) -> list[dict[str, str]]:
        return [{held.name: "1"} for held in self.held]

    def resolving(self, named: Iterable[tuple[Player, str]], parameters: Parameters) -> Self:
        return self.cut_at(self.read(player, name, parameters) for player, name in dict.fromkeys(named))

    def refined(self, other: Self) -> Self:
        return self.cut_at(other.spans)

    def cut_at(self, marked: Iterable[Span]) -> Self:
        finer = self.of(self.held, [*self.spans, *marked])
        return finer if len(finer.spans) > len(self.spans) else self

    def within(self, other: Self) -> Pair[Sequence[int]]:
        return both(lambda player: [other.hand_at(player, part.low) for part in self.hands[player]])

    def settled(self, pays: Pays) -> Pays:
        """No two hands tie: within one span, either wins half of the time."""
        return pays._replace(tie=(pays.lose + pays.win) / 2)
