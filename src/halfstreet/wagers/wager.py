"""A wager, and the stake under which a bankroll grows fastest.

Staking a share f of the bankroll each round, it grows at the rate g(f) = E[log(1 + f·return)]. g is concave, so the
best stake is the one root of g′(f) = E[return / (1 + f·return)] short of the stake that can lose everything. Cleared
of fractions g′ is a polynomial, with one root between each two of its poles −1/return.

J. L. Kelly, "A New Interpretation of Information Rate", 1956.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from flint import arb, ctx, fmpq_poly, fmpz_poly

from halfstreet.numbers import notation
from halfstreet.numbers.algebraic import Algebraic
from halfstreet.numbers.rationals import HALF, ONE, ZERO, Figure, Number, exact, fraction, total
from halfstreet.seats import Pair

_PRECISION = HALF**64
_BITS = 256
_SIMPLE = 10**9  # Up to this denominator, a rational optimum is found without factoring.
_MOST_FACTORED = 100  # as a degree. Beyond it, factoring can take minutes, in one call that Ctrl-C cannot stop.


class Outcome(NamedTuple):
    chance: Number
    pays: Number  # for each unit staked


class Stake(NamedTuple):
    """A share of the bankroll. An irrational one has a formula, and `share` is a hair below it."""

    share: Number
    formula: str | None = None

    @property
    def figure(self) -> Figure:
        return Algebraic(float(self.share), self.formula) if self.formula else fraction(self.share)


@dataclass(frozen=True)
class Wager:
    outcomes: tuple[Outcome, ...]  # those that can happen, the best first

    @classmethod
    def of(cls, outcomes: Iterable[tuple[Number, Number]]) -> "Wager":
        chances: defaultdict[Number, Number] = defaultdict(Number)
        for chance, pays in outcomes:
            chances[pays] += chance
        return cls(tuple(Outcome(chances[pays], pays) for pays in sorted(chances, reverse=True) if chances[pays]))

    @cached_property
    def ev(self) -> Number:
        return total(chance * pays for chance, pays in self.outcomes)

    @property
    def worst(self) -> Number:
        return self.outcomes[-1].pays

    @property
    def cannot_lose(self) -> bool:
        """Whether it may win and never loses, so that more is always better."""
        return self.worst >= 0 and self.ev > 0

    def ruin(self, stake: Number) -> Number:
        """The chance that one round takes the whole bankroll."""
        return total(chance for chance, pays in self.outcomes if stake * pays <= -1)

    def growth(self, stake: Number) -> float:
        if self.ruin(stake):
            return -math.inf
        return math.fsum(float(chance) * _log1p(stake * pays) for chance, pays in self.outcomes)

    def slope(self) -> fmpz_poly:
        """A positive multiple of the numerator of g′, in lowest terms."""
        top, bottom = fmpq_poly(), fmpq_poly([1])
        for chance, pays in self.outcomes:
            bankroll = fmpq_poly([1, pays])
            top, bottom = top * bankroll + bottom * chance * pays, bottom * bankroll
        return top.numer() // top.numer().content()

    @cached_property
    def optimum(self) -> Stake | None:
        """The Kelly fraction, which may be more than the bankroll. A wager that cannot lose has none."""
        if self.ev <= 0:
            return Stake(ZERO)
        if self.cannot_lose:
            return None
        ruinous = -1 / self.worst
        slope = self.slope()
        if slope.degree() <= _MOST_FACTORED:
            slope = next(factor for factor, _ in slope.factor()[1] if factor(ZERO) * factor(ruinous) < 0)
        if slope.degree() == 1:
            return Stake(Number(-slope[0], slope[1]))
        low, high = self._bracket()
        if low < (simple := exact(fraction(low).limit_denominator(_SIMPLE))) <= high and not slope(simple):
            return Stake(simple)
        # Each root below the optimum lies between the poles of two winning outcomes.
        signs = [slope(-1 / pays) > 0 for _, pays in self.outcomes if pays > 0]
        return Stake(low, notation.root(slope, sum(left != right for left, right in pairwise(signs)), "x"))

    def _bracket(self) -> Pair[Number]:
        """A stake just below the optimum, and one at it or just above."""
        high = -1 / self.worst
        while not self._grows(low := high / 2**16):  # The optimum may be tiny.
            high = low
        while high - low > low * _PRECISION:
            middle = (low + high) / 2
            low, high = (middle, high) if self._grows(middle) else (low, middle)
        return low, high

    def _grows(self, stake: Number) -> bool:
        """Whether g′ is positive. It is the EV less positive terms, whose sum is far quicker to bound than to find."""
        drags = [stake * chance * pays**2 / (1 + stake * pays) for chance, pays in self.outcomes]
        with ctx.workprec(_BITS):
            slope = arb(self.ev) - sum(map(arb, drags))
        return slope > 0 or (not slope <= 0 and self.ev > total(drags))

    @property
    def best(self) -> Stake:
        """The optimum, or the whole bankroll where there is none."""
        return self.optimum or Stake(ONE)

    @property
    def kelly(self) -> Stake:
        """The best stake for a player who cannot borrow."""
        return self.best if self.best.share <= 1 else Stake(ONE)


NO_BET = Wager.of([(ONE, ZERO)])


def _log1p(gain: Number) -> float:
    """log(1 + gain), also where a float could not hold 1 + gain."""
    return math.log1p(gain) if abs(gain) < HALF else math.log(int(gain.p + gain.q)) - math.log(int(gain.q))
