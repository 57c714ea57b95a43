"""Playing rounds out on streets that have too many lines for tables. Only the lines that some round visits are read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from numpy.random import RandomState

from halfstreet import progress
from halfstreet.games.positions import Position
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.solution import Solution
from halfstreet.wagers.luck import Array

Group: TypeAlias = tuple[Position, list[int]]  # the rounds that are at one position


class Walk:
    """`hands` are by player and round. What player 1 wins in each round goes into `paid`.

    The deck has one of each card, so all that can come are equally likely.
    """

    def __init__(self, solution: Solution, hands: Pair[Sequence[int]], random: RandomState, paid: Array) -> None:
        self.spots, self.game, self.hands, self.random, self.paid = solution.spots, solution.game, hands, random, paid
        one, two = self.game.cards.ranges
        self.held = [one[first].cards + two[second].cards for first, second in zip(*hands)]

    def finish(self, groups: Iterable[Group]) -> None:
        """From where a card comes. The lines of one board are played together, since they share its hands' order."""
        while dealt := sorted((after for group in groups for after in self._dealt(*group)), key=lambda g: g[0].dealt):
            groups = []
            for done, group in enumerate(dealt):
                progress.report(f"Playing street {len(group[0].dealt) + 1}", done / len(dealt))
                groups += self._played(*group)

    def _dealt(self, position: Position, rounds: list[int]) -> Iterator[Group]:
        """A round that draws a card which one of its hands holds draws again."""
        cards, taken = position.children, defaultdict[int, list[int]](list)
        while rounds:
            again: list[int] = []
            for round, card in zip(rounds, self.random.randint(len(cards), size=len(rounds)).tolist()):
                (again if cards[card].dealt[-1] in self.held[round] else taken[card]).append(round)
            rounds = again
        return ((cards[card], group) for card, group in taken.items())

    def _played(self, position: Position, rounds: list[int]) -> Iterator[Group]:
        """To the end of the street: the groups for which another card comes."""
        if (player := position.player) is None:
            if position.children:
                yield position, rounds
            else:
                self._pay(position, rounds)
            return
        assert position.decision
        mix, taken = self.spots.of(player, position.decision).mix, defaultdict(list)
        for round, luck in zip(rounds, self.random.random(len(rounds)).tolist()):
            hand, action = self.hands[player][round], 0
            while action + 1 < len(mix) and (luck := luck - mix[action][hand]) >= 0:
                action += 1
            taken[action].append(round)
        for action, group in taken.items():
            yield from self._played(position.children[action], group)

    def _pay(self, ending: Position, rounds: list[int]) -> None:
        lose, tie, win = map(float, self.game.pays(ending, 0))
        if lose == tie == win:
            self.paid[rounds] = tie
            return
        first, second = both(lambda player: self._strengths(player, ending, rounds))
        self.paid[rounds] = [win if one > two else lose if one < two else tie for one, two in zip(first, second)]

    def _strengths(self, player: Player, ending: Position, rounds: list[int]) -> list[int]:
        held, hands = [self.hands[player][round] for round in rounds], self.game.cards.ranges[player]
        strengths = {hand: self.game.runout.hand(hands[hand], ending.dealt).strength for hand in set(held)}
        return [strengths[hand] for hand in held]
