"""In-Between: will a third card fall strictly between two that lie face up?"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from halfstreet.display import FRACTIONS, Notation
from halfstreet.errors import InputError
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.money import notation_of
from halfstreet.numbers.rationals import ONE, Number, fraction
from halfstreet.seats import Pair
from halfstreet.wagers import purse as purses
from halfstreet.wagers import shoe as shoes
from halfstreet.wagers.cards import ACE, Rank, Typed
from halfstreet.wagers.options import amount, choice
from halfstreet.wagers.purse import Bet, Purse
from halfstreet.wagers.results import Advice
from halfstreet.wagers.shoe import Shoe
from halfstreet.wagers.wager import NO_BET, Wager


class Outs(NamedTuple):
    """The cards that win, hit a post, and lose."""

    win: int
    post: int
    lose: int


@dataclass(frozen=True)
class Rules:
    """The house rules, and the shoe before the two cards are dealt."""

    shoe: Shoe
    ace: str
    post: Number  # stakes lost on a post
    notation: Notation = FRACTIONS

    def posts(self, first: Rank, second: Rank) -> Pair[Rank]:
        """Where two unpaired cards stand, the lower first. A high ace stands above the last rank."""
        low, high = sorted((first, second))
        if low != ACE or self.ace == "low":
            return low, high
        ace_high = high, self.shoe.ranks
        if self.ace == "high":
            return ace_high
        return max(ace_high, (low, high), key=lambda posts: (self.shoe.between(*posts), posts[1] - posts[0]))

    def outs(self, low: Rank, high: Rank) -> Outs:
        win = self.shoe.between(low, high)
        post = self.shoe.left[low] + self.shoe.left[high % self.shoe.ranks] - 2
        return Outs(win, post, self.shoe.size - 2 - win - post)

    def pays(self, low: Rank, high: Rank, third: Rank) -> Number:
        if third in (low, high % self.shoe.ranks):
            return -self.post
        return ONE if low < third < high else -ONE

    def wager(self, outs: Outs) -> Wager:
        return Wager.of((Number(cards, sum(outs)), pays) for cards, pays in zip(outs, (ONE, -self.post, -ONE)))

    def deals(self) -> Iterator[tuple[int, Pair[Rank]]]:
        """The number of ways to deal each two unpaired ranks, in either order, and their posts."""
        for first, second in combinations(range(self.shoe.ranks), 2):
            if ways := 2 * self.shoe.left[first] * self.shoe.left[second]:
                yield ways, self.posts(first, second)

    def chance(self, ways: int) -> Number:
        return Number(ways, self.shoe.size * (self.shoe.size - 1))


def house_rules(shoe: Shoe, ace: str, post: Written) -> Rules:
    """The game that a user describes."""
    return Rules(shoe, choice("ace", ace, ("best", "low", "high")), amount("post", post), notation_of([post]))


@dataclass(frozen=True)
class InBetween(Bet):
    """The odds and the stake for two cards, or for a gap. A pair is `skipped`, and all its figures are 0."""

    cards: tuple[str, ...] | None  # the lower post first; none in the table by gap
    skipped: bool
    gap: int
    win: Fraction
    post: Fraction
    lose: Fraction
    _rules: Rules = field(repr=False)
    _posts: Pair[Rank] | None = field(repr=False)


@dataclass(frozen=True)
class InBetweenTable(Advice):
    """The odds by gap. Once cards are seen, deals with one gap differ, and its row is their average."""

    gaps: Mapping[int, InBetween]
    dealt: Mapping[int, Fraction]  # the chance of each gap
    pair: Fraction  # the chance of a pair
    _rules: Rules = field(repr=False)
    _purse: Purse = field(repr=False)


def in_between(
    *cards: Typed,
    seen: Typed = (),
    decks: Written = 1,
    ranks: Written = 13,
    suits: Written = 4,
    ace: str = "best",
    post: Written = 2,
    bankroll: Written | None = None,
    pot: Written | None = None,
    fraction: Written = 1,
) -> InBetween | InBetweenTable:
    """The odds and the stake with two `cards` face up, or without cards the table by gap.

    `seen` are the other cards that have left the shoe. An `ace` counts "low", "high" or whichever is "best", and a
    `post` loses that many stakes. The stake is a `fraction` of Kelly's share of the `bankroll`, at most the `pot`.
    """
    shoe = shoes.shoe(decks, ranks, suits, seen)
    rules = house_rules(shoe, ace, post)
    purse = purses.purse(bankroll, pot, fraction)
    up = [card for typed in cards for card in shoe.read(typed)]
    if not up:
        return _table(rules, purse)
    if len(up) != 2:
        raise InputError(f"In-Between has two cards face up, not {len(up)}. Name two, like 3 Q, or none for the table.")
    shoe.without(up).must_hold(1)
    first, second = (card.rank for card in up)
    if first == second:
        return _advice(rules, purse, 0, None, (first, second))
    low, high = rules.posts(first, second)
    return _advice(rules, purse, high - low - 1, rules.outs(low, high), (low, high))


def _table(rules: Rules, purse: Purse) -> InBetweenTable:
    rules.shoe.must_hold(3)
    dealt: defaultdict[int, int] = defaultdict(int)
    outs: defaultdict[int, Outs] = defaultdict(lambda: Outs(0, 0, 0))
    for ways, (low, high) in rules.deals():
        gap = high - low - 1
        dealt[gap] += ways
        outs[gap] = Outs(*(so_far + ways * cards for so_far, cards in zip(outs[gap], rules.outs(low, high))))
    return InBetweenTable(
        _purse=purse,
        gaps={gap: _advice(rules, purse, gap, outs[gap], None) for gap in sorted(dealt)},
        dealt={gap: fraction(rules.chance(dealt[gap])) for gap in sorted(dealt)},
        pair=fraction(1 - rules.chance(sum(dealt.values()))),
        _rules=rules,
    )


def _advice(rules: Rules, purse: Purse, gap: int, outs: Outs | None, posts: Pair[Rank] | None) -> InBetween:
    wager = rules.wager(outs) if outs else NO_BET
    win, post, lose = (Fraction(cards, sum(outs)) for cards in outs) if outs else [Fraction(0)] * 3
    return InBetween(
        cards=tuple(rules.shoe.name(rank % rules.shoe.ranks) for rank in posts) if posts else None,
        skipped=outs is None,
        gap=gap,
        win=win,
        post=post,
        lose=lose,
        **purse.advice(wager),
        _rules=rules,
        _posts=posts,
    )
