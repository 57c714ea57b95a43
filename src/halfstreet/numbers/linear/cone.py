"""The extreme rays of a cone, by the double description method (Fukuda and Prodon, "Double description method
revisited", 1996).

The cone is cut by one half-space after another. A cut keeps the rays on its side, and adds one wherever it crosses an
edge. Edges are told by the constraints that two rays both meet, so degeneracy needs no care and no ray is found
twice. The arithmetic is in integers, and a set of rays or of constraints is the bits of one integer.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd
from operator import mul
from typing import TypeAlias

from flint import fmpz_mat

Ray: TypeAlias = Sequence[int]
Bits: TypeAlias = int


def bits(flags: Iterable[object]) -> Bits:
    """The set of places that hold something true."""
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def members(chosen: Bits) -> Iterator[int]:
    while chosen:
        yield (place := chosen.bit_length() - 1)
        chosen ^= 1 << place


def transposed(sets: Sequence[Bits], width: int) -> list[Bits]:
    """For each of `width` places, which of the sets hold it."""
    digits = "".join([f"{chosen:0{width}b}" for chosen in reversed(sets)])
    return [int(digits[width - 1 - place :: width] or "0", 2) for place in range(width)]


def common(sets: Sequence[Bits], chosen: Bits, within: Bits) -> Bits:
    """The part of `within` that lies in each of the `chosen` sets."""
    while chosen and within:
        place = chosen.bit_length() - 1
        within &= sets[place]
        chosen ^= 1 << place
    return within


class Cone:
    """`tight` holds, for each ray, those of the `constraints` so far that it meets with equality.

    `spend` is told the cost of the work as it is done, in units of about one operation on an integer.
    """

    def __init__(self, rays: list[Ray], tight: list[Bits], constraints: int, spend: Callable[[int], None]) -> None:
        self.rays, self.tight, self.constraints, self.spend = rays, tight, constraints, spend
        self.dimension = fmpz_mat([list(ray) for ray in rays]).rank()

    def cut(self, normal: Ray) -> None:
        """Keep the part where the product with `normal` is not negative. Some of the cone's inside must be left."""
        self.spend(len(self.rays) * (len(normal) + self.constraints // 8))
        slacks = [sum(map(mul, normal, ray)) for ray in self.rays]
        new = 1 << self.constraints
        kept = [
            (ray, met if slack else met | new) for ray, met, slack in zip(self.rays, self.tight, slacks) if slack >= 0
        ]
        for inside, outside in self._crossed_edges(slacks):
            above, below = slacks[inside], slacks[outside]
            self.spend(len(normal) * (2 + above.bit_length() // 64) ** 2)
            ray = [above * far - below * near for near, far in zip(self.rays[inside], self.rays[outside])]
            divisor = gcd(*ray)
            kept.append(([entry // divisor for entry in ray], self.tight[inside] & self.tight[outside] | new))
        self.rays, self.tight = [ray for ray, _ in kept], [met for _, met in kept]
        self.constraints += 1

    def _crossed_edges(self, slacks: list[int]) -> Iterator[tuple[int, int]]:
        """The pairs of rays, one on each side of a cut, that span a face of their own."""
        if not (lost := [index for index, slack in enumerate(slacks) if slack < 0]):
            return
        meeting = transposed(self.tight, self.constraints)
        (inside,) = transposed([slack > 0 for slack in slacks], 1)
        everything, needed, effort = (1 << len(slacks)) - 1, self.dimension - 2, 1 + len(slacks) // 4096
        for outside in lost:
            met = self.tight[outside]
            spare = met.bit_count() - needed
            self.spend(effort * met.bit_count() * (spare + 1))
            for other in members(_missing_at_most(spare, [meeting[c] for c in members(met)], inside)):
                # A ray that meets no more constraints than it must has an edge for each one that it can leave.
                if spare > 1 and self.tight[other].bit_count() > needed + 1:
                    self.spend(3 * effort * met.bit_count())
                    if common(meeting, met & self.tight[other], everything ^ 1 << other ^ 1 << outside):
                        continue
                yield other, outside


def _missing_at_most(spare: int, sets: list[Bits], within: Bits) -> Bits:
    """The members of `within` that are absent from at most `spare` of the sets."""
    left = [within] * (max(spare, 0) + 1)  # by the number of absences allowed
    for chosen in sets:
        for allowed in range(spare, 0, -1):
            left[allowed] = left[allowed] & chosen | left[allowed - 1]
        left[0] &= chosen
    return left[-1]
