"""The proof of an equilibrium: exact best responses in the whole game gain nothing."""

from halfstreet.engines.exact.form import Behaviours, SequenceForm, earned
from halfstreet.engines.exact.maximin import plans_of
from halfstreet.engines.exact.response import best_values
from halfstreet.numbers.rationals import Number, Vector
from halfstreet.seats import Pair, Player, both


def best_value(form: SequenceForm, player: Player, payoffs: Vector) -> Number:
    """The most that a plan within the player's locks can earn. A lock on a whole range ties decisions together."""
    if form.locks[player].quotas:
        return plans_of(form, player).maximize(dict(enumerate(payoffs))).value
    return best_values(form, player, payoffs)[0]


def gains(form: SequenceForm, behaviours: Behaviours) -> Pair[Number]:
    """What each player would add to their felt value by deviating; zero for both at an equilibrium."""
    plans = form.plans(behaviours)

    def gain(player: Player) -> Number:
        payoffs = form.felt[player].against(plans[1 - player])
        return best_value(form, player, payoffs) - earned(plans[player], payoffs)

    return both(gain)


def prove(form: SequenceForm, behaviours: Behaviours) -> Behaviours:
    """`behaviours`, once they are known to be an equilibrium. Failing here is the solver's fault, not the input's."""
    if any(found := gains(form, behaviours)):
        raise AssertionError(f"no equilibrium: best responses gain {found}")
    return behaviours
