"""The reduced normal form: a row or a column for each pure strategy.

A reduced strategy chooses only at the decisions to which its own choices lead, so it is a plan of zeros and ones.
Under fixed locks it keeps them, and gives what they leave to one action. Either way the strategies are the corners of
the player's set of plans.
"""

from collections.abc import Sequence
from math import prod

from flint import fmpq_mat

from halfstreet import limits
from halfstreet.engines.exact.expansion import Expansion
from halfstreet.engines.exact.form import Payoff, Plan, SequenceForm
from halfstreet.games.game import Game
from halfstreet.games.matrix import Cells
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, total
from halfstreet.seats import Pair, Player, both

_UNCOUNTED = 10**18  # Counting stops here, where a product of many decisions would only grow long.


def normal_form(game: Game) -> tuple[Pair[tuple[str, ...]], Cells]:
    """Each player's pure strategies, named by their choices, and what both feel in each cell."""
    limits.EXACT_CELLS.check(game.cells if game.has_cards else 0)
    expansion = Expansion(game)
    form, plans = expansion.form, pure_strategies(expansion.form)

    def name(player: Player, plan: Plan) -> str:
        choices = (s for decision in form.decisions[player] if len(decision.actions) > 1 for s in decision.sequences)
        return " ".join(expansion.addresses[player][s] for s in choices if plan[s]) or "no choice"

    first, second = both(lambda player: payoff_matrix(form.felt[player], plans[player], plans[1 - player]))
    names = both(lambda player: tuple(name(player, plan) for plan in plans[player]))
    return names, [list(zip(one, two)) for one, two in zip(first, zip(*second))]


def pure_strategies(form: SequenceForm) -> Pair[list[Plan]]:
    """Each player's, once it is known that their matrix is within the limits."""
    counts = both(lambda player: strategy_count(form, player))
    limits.PURE_STRATEGIES.check(max(counts))
    limits.MATRIX_CELLS.check(prod(counts))
    return both(lambda player: _strategies(form, player))


def strategy_count(form: SequenceForm, player: Player) -> int:
    ways = [1] * form.sizes[player]  # to play on after each sequence
    for decision in reversed(form.decisions[player]):
        here = sum(prod(ways[s] for s in mix) for mix in _mixes(decision, form.locks[player].fixed))
        ways[decision.parent] = min(ways[decision.parent] * here, _UNCOUNTED)
    return ways[0]


def payoff_matrix(payoff: Payoff, own: Sequence[Plan], opposing: Sequence[Plan]) -> list[list[Number]]:
    """What each of a player's plans earns against each of the opponent's."""
    earnings = fmpq_mat([payoff.against(plan) for plan in opposing])
    return (fmpq_mat([list(plan) for plan in own]) * earnings.transpose()).tolist()


def _strategies(form: SequenceForm, player: Player) -> list[Plan]:
    plans = [[ONE] + [ZERO] * (form.sizes[player] - 1)]
    for decision in form.decisions[player]:
        mixes, grown = _mixes(decision, form.locks[player].fixed), []
        for plan in plans:
            if not (reach := plan[decision.parent]):
                grown.append(plan)
                continue
            for mix in mixes:
                grown.append(plan.copy() if len(mixes) > 1 else plan)
                for sequence, probability in mix.items():
                    grown[-1][sequence] = reach * probability
        plans = grown
    return list(plans)


def _mixes(decision: Decision, fixed: Row) -> list[Row]:
    """The purest ways to act at a decision, without the actions that they never take."""
    locked = {s: fixed[s] for s in decision.sequences if fixed.get(s)}
    left = 1 - total(locked.values())
    return [locked | {s: left} for s in decision.sequences if s not in fixed] if left else [locked]
