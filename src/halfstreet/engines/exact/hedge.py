"""Gain against a known opponent, traded for the worst case.

The maximin program already bounds a plan's worst case, and what the plan earns against a known opponent is linear in
it (McCracken and Bowling, "Safe strategies for agent modelling in games", 2004). Each weight is one more objective.
"""

from fractions import Fraction

from halfstreet.engines.engine import Hedge, Tradeoff
from halfstreet.engines.exact.expansion import Expansion
from halfstreet.engines.exact.form import earned
from halfstreet.engines.exact.maximin import maximin
from halfstreet.engines.exact.response import best_values, complete
from halfstreet.numbers.rationals import Figure, add, exact, fraction
from halfstreet.seats import Player
from halfstreet.strategy.profile import Profile

_MOST_CORNERS = 24  # A large game has hundreds, and a plot cannot tell them apart.
_EFFORT = 60_000  # corners × sequences


class ExactHedge(Hedge):
    def __init__(self, expansion: Expansion, known: Profile, player: Player) -> None:
        self.expansion, self.known, self.player = expansion, known, player
        form = expansion.form
        self.payoffs = form.money[player].against(form.plan(1 - player, expansion.behaviour(1 - player, known)))
        self.trembles = expansion.against_trembles(player)
        self.side = maximin(form, player)
        self.most_corners = max(3, min(_MOST_CORNERS, _EFFORT // sum(form.sizes)))

    def best(self, weight: Figure, tidy: bool = False) -> Tradeoff:
        form, player, program = self.expansion.form, self.player, self.side.program
        value = dict(enumerate(self.payoffs))
        add(objective := dict(self.side.objective), value, exact(Fraction(weight)) * self.side.scale)
        optimum = program.maximize(objective)
        if aims := [value] * (not weight) + [dict(enumerate(self.trembles))] * tidy:
            optimum = program.without(*program.costly(objective, optimum)).maximize_in_turn(*aims)

        behaviour = complete(form, player, form.choices(player, optimum.point), (self.payoffs, self.trembles))
        plan = form.plan(player, behaviour)
        worst_case = -best_values(form, 1 - player, form.money[1 - player].against(plan))[0]
        profile = self.known.playing(player, self.expansion.strategy(player, behaviour))
        return Tradeoff(profile, fraction(earned(plan, self.payoffs)), fraction(worst_case))
