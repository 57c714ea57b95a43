"""Gain against risk. The most that can be earned is concave in the worst case, and between two known ways to play,
the weight at which they are equally good finds the corner furthest beyond their chord, or shows that there is none.
"""

from collections import deque

from halfstreet import progress
from halfstreet.engines.engine import Engine, Hedge, Tradeoff
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import Player


class Frontier:
    """From the `safest` way to play to the `greediest`. A corner must stand out by more than `accuracy`."""

    def __init__(self, engine: Engine, hedge: Hedge, safest: Tradeoff, greediest: Tradeoff, accuracy: Figure) -> None:
        self.engine, self.hedge, self.greediest, self.accuracy = engine, hedge, greediest, accuracy
        self.safest = greediest if greediest.worst_case >= safest.worst_case else safest

    def corners(self) -> list[Tradeoff]:
        """The safest first. Where there are very many, the plainest of them."""
        if self.greediest.value <= self.safest.value:
            return [self.safest]
        found, chords = [self.safest, self.greediest], deque([(self.safest, self.greediest)])
        while chords and len(found) < self.hedge.most_corners:
            progress.report("Tracing gain against risk", len(found) / self.hedge.most_corners)
            safer, greedier = chords.popleft()
            corner = self.hedge.best(weight := _weight(safer, greedier))
            inside = (
                safer.value < corner.value < greedier.value
                and safer.worst_case > corner.worst_case > greedier.worst_case
            )
            if inside and self._stands_out(corner, safer, weight):
                found.append(corner)
                chords += [(safer, corner), (corner, greedier)]
        return sorted(found, key=lambda corner: corner.value)

    def at(self, player: Player, floor: Figure) -> Tradeoff:
        """The most that can be earned with a worst case of at least `floor`: a mix of the two corners around it.

        Its `error` is how much more another strategy might earn.
        """
        safer, greedier = self.safest, self.greediest
        if floor <= greedier.worst_case:
            return greedier
        most = greedier.value + greedier.error
        while floor <= safer.worst_case and safer.value < greedier.value:
            progress.report("Finding the safe exploit")
            corner = self.hedge.best(weight := _weight(safer, greedier), tidy=True)
            most = min(most, corner.value + (corner.worst_case + corner.error - floor) / weight)
            if not self._stands_out(corner, safer, weight):
                share = (safer.worst_case - floor) / (safer.worst_case - greedier.worst_case)
                value = safer.value + share * (greedier.value - safer.value)
                mixed = self.engine.mixed(safer.profile, player, greedier.profile, share)
                return Tradeoff(mixed, value, floor, most - value)
            safer, greedier = (corner, greedier) if corner.worst_case >= floor else (safer, corner)
        return safer._replace(error=most - safer.value)

    def _stands_out(self, corner: Tradeoff, end: Tradeoff, weight: Figure) -> bool:
        lead = corner.worst_case - end.worst_case + weight * (corner.value - end.value)
        return lead > self.accuracy * max(weight, 1)


def _weight(safer: Tradeoff, greedier: Tradeoff) -> Figure:
    return (safer.worst_case - greedier.worst_case) / (greedier.value - safer.value)
