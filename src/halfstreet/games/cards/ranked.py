"""Who holds what: two ranges of ordered hands, and the cards by which they block each other.

A deal's weight is the product of its hands' weights, less the ways that need one card twice. By inclusion and
exclusion that is a signed sum over groups of hands: all of them, those that hold a card, those that hold two.
Within a group a showdown is a running sum, so nothing here costs hands × hands.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self, TypeAlias

from halfstreet.errors import InputError
from halfstreet.games.names import Names
from halfstreet.numbers.rationals import ONE, ZERO, Number, Vector, total
from halfstreet.seats import PLAYERS, Pair, Player, both

Holding: TypeAlias = tuple[tuple[str, ...], int]  # some cards, and the copies of them that the deck has


class Hand(NamedTuple):
    name: str
    strength: int
    weight: Number  # the range's weight times the ways to deal it
    cards: tuple[str, ...] = ()  # what the opponent then cannot hold
    copies: int = 1  # of its card in the deck

    def holdings(self) -> Iterator[Holding]:
        """The groups that this hand belongs to."""
        yield (), 1
        for size in range(1, len(self.cards) + 1):
            for cards in combinations(self.cards, size):
                yield cards, self.copies


class Group(NamedTuple):
    sign: Number
    levels: list[Pair[list[int]]]  # each player's hands of one strength, weakest first


class Meeting(NamedTuple):
    """For each of a player's hands, the weight of the opposing hands that it can meet."""

    weaker: list[Number]
    tied: list[Number]
    stronger: list[Number]

    @property
    def mass(self) -> list[Number]:
        return [weaker + tied + stronger for weaker, tied, stronger in zip(*self)]


@dataclass(frozen=True, eq=False)
class Deal:
    ranges: Pair[Sequence[Hand]]  # weakest first; `possible` removes hands that are never dealt

    def possible(self) -> Self:
        """The same deal without the hands that the other range blocks entirely."""
        kept = both(lambda p: [hand for hand, mass in zip(self.ranges[p], self.masses[p]) if mass])
        if not all(kept):
            raise InputError(
                "p1.range and p2.range can never meet: every pair of hands needs the same card. Widen one."
            )
        return self if all(len(kept[p]) == len(self.ranges[p]) for p in PLAYERS) else replace(self, ranges=kept)

    def find(self, player: Player, name: str) -> int:
        return self._names[player].find(name)

    def ways(self, first: int, second: int) -> Number:
        """The weight of one deal: player 1's hand and player 2's."""
        one, two = self.ranges[0][first], self.ranges[1][second]
        weight = one.weight * two.weight
        return weight if set(one.cards).isdisjoint(two.cards) else weight * (one.copies - 1) / one.copies

    def meet(self, player: Player, reach: Vector) -> Meeting:
        """What the player's hands run into when each opposing hand gets there with probability `reach`."""
        held = [hand.weight * chance for hand, chance in zip(self.ranges[1 - player], reach)]
        weaker, tied, stronger = ([ZERO] * len(self.ranges[player]) for _ in range(3))
        for sign, levels in self.groups:
            masses = [sign * sum([held[other] for other in level[1 - player]], ZERO) for level in levels]
            below, above = ZERO, total(masses)
            for level, mass in zip(levels, masses):
                above -= mass
                for hand in level[player]:
                    weaker[hand] += below
                    tied[hand] += mass
                    stronger[hand] += above
                below += mass
        return Meeting(weaker, tied, stronger)

    @cached_property
    def opposition(self) -> Pair[Meeting]:
        """What each hand meets before anybody has acted."""
        return both(lambda player: self.meet(player, [ONE] * len(self.ranges[1 - player])))

    @cached_property
    def masses(self) -> Pair[list[Number]]:
        """The `mass` of `opposition`, which takes no order of strength to find."""

        def met(player: Player) -> list[Number]:
            held: dict[Holding, Number] = defaultdict(lambda: ZERO)
            for hand in self.ranges[1 - player]:
                for holding in hand.holdings():
                    held[holding] += hand.weight
            signed = {holding: _sign(holding) * weight for holding, weight in held.items()}
            return [total([signed.get(holding, ZERO) for holding in hand.holdings()]) for hand in self.ranges[player]]

        return both(met)

    @cached_property
    def mass(self) -> Number:
        """The weight of all deals together."""
        return total(hand.weight * mass for hand, mass in zip(self.ranges[0], self.masses[0]))

    @cached_property
    def chances(self) -> Pair[list[Number]]:
        """The probability of being dealt each hand."""
        return both(lambda p: [h.weight * m / self.mass for h, m in zip(self.ranges[p], self.masses[p])])

    @cached_property
    def groups(self) -> list[Group]:
        members: dict[Holding, dict[int, Pair[list[int]]]] = defaultdict(dict)
        for player in PLAYERS:
            for index, hand in enumerate(self.ranges[player]):
                for holding in hand.holdings():
                    members[holding].setdefault(hand.strength, ([], []))[player].append(index)
        return [
            Group(_sign(holding), [levels[strength] for strength in sorted(levels)])
            for holding, levels in members.items()
            if all(any(level[player] for level in levels.values()) for player in PLAYERS)
        ]

    @cached_property
    def _names(self) -> Pair[Names[int]]:
        return both(lambda p: Names(f"hand of player {p + 1}", {h.name: i for i, h in enumerate(self.ranges[p])}))


def _sign(holding: Holding) -> Number:
    cards, copies = holding
    return (-ONE if len(cards) % 2 else ONE) / copies
