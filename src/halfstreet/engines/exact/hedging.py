"""The best plans against a known opponent, at each level of risk.

The maximin program already bounds a plan's worst case. Hold that above a floor, maximise what the plan earns against
the known opponent, and the result is the safe best response (McCracken and Bowling, "Safe strategies for agent
modelling in games", 2004). Gain against risk is then a concave broken line, whose corners weighted objectives find.
"""

from collections import deque
from functools import cached_property
from typing import NamedTuple

from halfstreet import progress
from halfstreet.engines.exact.form import Behaviour, Payoff, Plan, SequenceForm, earned
from halfstreet.engines.exact.maximin import Maximin, maximin
from halfstreet.engines.exact.response import best_values, complete
from halfstreet.numbers.rationals import Number, Row, Vector, add, dot
from halfstreet.seats import Player

_MOST_CORNERS = 24  # A large game has hundreds, and a plot cannot tell them apart.


class Point(NamedTuple):
    worst_case: Number
    value: Number


class Exploiter:
    """One player, who knows the `opposing` plan. Everything here is money; biases play no part."""

    def __init__(self, form: SequenceForm, player: Player, opposing: Plan, trembles: Vector) -> None:
        self.form, self.player, self.trembles = form, player, trembles
        self.payoffs = form.money[player].against(opposing)
        self.losses = _losses(form, player)

    def point(self, behaviour: Behaviour) -> Point:
        """What a behaviour earns at worst, by best response, and against the known opponent."""
        plan = self.form.plan(self.player, behaviour)
        return Point(-best_values(self.form, 1 - self.player, self.losses.against(plan))[0], earned(plan, self.payoffs))

    @cached_property
    def security(self) -> Number:
        """The best worst case: the value of the game, if it is zero-sum."""
        side = self._side()
        return side.program.maximize(side.objective).value / side.scale

    def best(self, risk: Number | None = None) -> Behaviour:
        """The behaviour that earns most within `risk`. Of equals, the one with the best worst case."""
        side = self._side()
        aims = [dict(enumerate(self.payoffs)), side.objective]
        if risk:
            loss = {variable: -weight / side.scale for variable, weight in side.objective.items()}
            side.program.at_most(loss, risk - self.security)
        elif risk is not None:
            aims.reverse()  # As a constraint, no risk would leave floating point no room at all.
        optimum = side.program.maximize_in_turn(*aims, dict(enumerate(self.trembles)))
        choices = self.form.choices(self.player, optimum.point)
        return complete(self.form, self.player, choices, (self.payoffs, self.trembles))

    def frontier(self, safest: Point, greediest: Point) -> list[Point]:
        """The corners from no risk to the maximal exploit, or the plainest of them where there are very many."""
        side, gain = self._side(), dict(enumerate(self.payoffs))
        corners, stretches = [safest], deque[tuple[Point, Point]]()
        if greediest != safest:
            corners.append(greediest)
            stretches.append((safest, greediest))
        while stretches and len(corners) < _MOST_CORNERS:
            progress.report("Tracing gain against risk", len(corners) / _MOST_CORNERS)
            safer, greedier = stretches.popleft()
            price = (greedier.value - safer.value) / (safer.worst_case - greedier.worst_case)
            add(objective := dict(gain), side.objective, price / side.scale)
            optimum = side.program.maximize(objective)
            if optimum.value > safer.value + price * safer.worst_case:
                corner = Point(dot(side.objective, optimum.point) / side.scale, dot(gain, optimum.point))
                corners.append(corner)
                stretches += [(safer, corner), (corner, greedier)]
        return sorted(corners, reverse=True)

    def _side(self) -> Maximin:
        return maximin(self.form, self.player, self.losses)


def _losses(form: SequenceForm, player: Player) -> Payoff:
    """What each of the opponent's sequences costs the player."""
    if form.money[player].sums:
        return form.money[1 - player]  # Only betting games have running sums, and their money is zero-sum.
    rows: list[Row] = [{} for _ in range(form.sizes[1 - player])]
    for own, row in enumerate(form.money[player].rows):
        for opposing, payoff in row.items():
            rows[opposing][own] = -payoff
    return Payoff(rows)
