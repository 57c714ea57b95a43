"""Moving hands from one action to another until a whole range has stated frequencies, at the least cost.

It is a flow between a few pools: each action whose share is stated, and all the others together. The cheapest path from
a pool that has too much to one that has too little is filled, again and again (Busacker and Gowen, "A procedure for
determining a family of minimum-cost network flow patterns", 1960). Only as much moves as the shares demand, so the
small errors of an approximate equilibrium reshuffle no hand that was never in question.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from halfstreet.numbers.rationals import Figure
from halfstreet.strategy.profile import ByHand, summed, weighed

Cost: TypeAlias = tuple[Figure, ...]  # of one unit of a range, the most important part first

_OTHERS = -1  # the pool of the actions without a stated share


class Move(NamedTuple):
    cost: Cost
    hand: int
    source: int
    target: int


class Shift:
    """`mix` is by action and hand, `presence` adds up to 1, and `free` gives a hand's actions that may change."""

    def __init__(
        self,
        mix: Sequence[ByHand],
        presence: ByHand,
        shares: Mapping[int, Figure],
        free: Callable[[int], Sequence[int]],
        cost: Callable[[int, int, int], Cost],
    ) -> None:
        self.mix, self.presence, self.shares, self.free, self.cost = list(map(list, mix)), presence, shares, free, cost
        self.excess = {action: weighed(presence, mix[action]) - share for action, share in shares.items()}
        self.excess[_OTHERS] = -summed(list(self.excess.values()))
        self.moves: dict[tuple[int, int], list[Move]] = defaultdict(list)  # heaps, by their two pools
        for hand in (hand for hand, weight in enumerate(presence) if weight):
            for action in free(hand):
                self._offer(hand, action)

    def settle(self, rounding: float) -> bool:
        """Whether the shares can be met, but for `rounding`. If so, `mix` now meets them."""
        while max(self.excess.values()) > rounding:
            if not (path := self._cheapest_path()):
                return False
            steps = [self._cheapest(*pools) for pools in pairwise(path)]
            amount = min(self.excess[path[0]], -self.excess[path[-1]], *map(self._room, steps))
            for moves in steps:
                self._make(moves, amount / self._room(moves))
            self.excess[path[0]] -= amount
            self.excess[path[-1]] += amount
        return True

    def _offer(self, hand: int, source: int) -> None:
        for target in self.free(hand) if self.mix[source][hand] else ():
            one, two = (action if action in self.shares else _OTHERS for action in (source, target))
            if one != two:
                heappush(self.moves[one, two], Move(self.cost(hand, source, target), hand, source, target))

    def _first(self, one: int, two: int) -> Move | None:
        heap = self.moves[one, two]
        while heap and not self.mix[heap[0].source][heap[0].hand]:
            heappop(heap)
        return heap[0] if heap else None

    def _cheapest(self, one: int, two: int) -> list[Move]:
        """Hands that it costs the same to move go together, so that those which nothing tells apart stay alike."""
        found: dict[tuple[int, int], Move] = {}
        cost = None
        while (move := self._first(one, two)) and cost in (None, move.cost):
            cost = found.setdefault((move.hand, move.source), heappop(self.moves[one, two])).cost
        for move in found.values():
            heappush(self.moves[one, two], move)
        return list(found.values())

    def _room(self, moves: Sequence[Move]) -> Figure:
        return summed([self.presence[move.hand] * self.mix[move.source][move.hand] for move in moves])

    def _make(self, moves: Sequence[Move], part: Figure) -> None:
        for _, hand, source, target in moves:
            moved, is_new = self.mix[source][hand] * min(part, 1), not self.mix[target][hand]
            self.mix[source][hand] -= moved
            self.mix[target][hand] += moved
            if is_new:
                self._offer(hand, target)

    def _cheapest_path(self) -> list[int] | None:
        """Bellman and Ford's search, through no pool twice."""
        best: dict[int, tuple[Cost, list[int]]] = {pool: ((), [pool]) for pool, more in self.excess.items() if more > 0}
        for _ in self.shares:
            for one, (before, path) in list(best.items()):
                for two in (pool for pool in self.excess if pool not in path and self.excess[pool] <= 0):
                    if move := self._first(one, two):
                        cost = tuple(map(summed, zip(before, move.cost))) if before else move.cost
                        best[two] = min(best.get(two, (cost, [*path, two])), (cost, [*path, two]))
        return min((way for pool, way in best.items() if self.excess[pool] < 0), default=((), None))[1]
