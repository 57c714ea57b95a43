"""Looking for an equilibrium in which stated frequencies lie within bounds.

The plans that form an equilibrium with one fixed plan are the points of a linear program, and a frequency is one more
pair of constraints on it. In a constant-sum game those are all of the player's equilibrium plans. A general-sum game
may have others, which a search finds by branching on complementarity: either a sequence is not played, or it loses
nothing (Audet, Hansen, Jaumard and Savard, "Enumeration of all extreme equilibria of bimatrix games", 2001).
"""

from collections.abc import Sequence
from typing import NamedTuple

from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.engines.exact.maximin import Maximin, maximin
from halfstreet.engines.exact.response import best_values
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.linear.simplex import InfeasibleError
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, add, dot
from halfstreet.seats import PLAYERS, Pair, Player, both, seated
from halfstreet.strategy.frequencies import Frequency, tallies

_MOST_SEQUENCES = 60  # Branching can take exponentially long, so it is for small games.
_MOST_BRANCHES = 400


class Bounded(NamedTuple):
    frequency: Frequency
    least: Number
    most: Number


class Fit(NamedTuple):
    plans: Pair[Plan] | None
    thorough: bool  # without plans: no equilibrium at all fits, rather than none that was tried


def fit(game: FiniteGame, form: SequenceForm, shown: Pair[Plan], bounds: Sequence[Bounded]) -> Fit:
    """An equilibrium of `form` within the bounds, starting from the one `shown`. Each bounded spot must come up."""
    plans: Pair[Plan] | None = shown
    for player in PLAYERS:
        own = [bound for bound in bounds if bound.frequency.player == player]
        if plans and not _holds(game, plans, own):
            plans = _adjusted(game, form, plans, player, own)
    if plans and _holds(game, plans, bounds):
        return Fit(plans, True)
    if not all(_is_linear(game, bound.frequency) for bound in bounds):
        return Fit(None, False)
    if form.constant_sum or sum(form.sizes) > _MOST_SEQUENCES:
        return Fit(None, form.constant_sum)
    return _search(game, form, bounds)


def measure(game: FiniteGame, plans: Pair[Plan], frequency: Frequency) -> Number | None:
    """How often an action is taken, of the times that its spot comes up. None if it never does."""
    taken, faced = (dot(row, plans[frequency.player]) for row in _rows(game, frequency, plans[1 - frequency.player]))
    return taken / faced if faced != ZERO else None


def _holds(game: FiniteGame, plans: Pair[Plan], bounds: Sequence[Bounded]) -> bool:
    return all((share := measure(game, plans, f)) is not None and least <= share <= most for f, least, most in bounds)


def _is_linear(game: FiniteGame, frequency: Frequency) -> bool:
    """Whether the mix of hands at the spot is the same, whatever the other player does."""
    if not (isinstance(game, BettingGame) and isinstance(action := frequency.target, Node)):
        return True
    return not action.last[1 - action.actor] or len(game.deal.groups) == 1 or min(map(len, game.deal.ranges)) == 1


def _rows(game: FiniteGame, frequency: Frequency, opposing: Plan) -> Pair[Row]:
    """As functions of the player's plan: how often the action is taken, and how often its spot comes up."""
    player, target = frequency.player, frequency.target
    if isinstance(game, BettingGame) and isinstance(target, Node):
        if _is_linear(game, frequency):
            return tallies(game, target, game.deal.chances[player])
        reach = [opposing[sequence] for sequence in game.sequences[target.last[1 - player]]]
        met = game.deal.meet(player, reach).mass
        return tallies(game, target, [hand.weight * mass for hand, mass in zip(game.deal.ranges[player], met)])
    decision = next(decision for decision in game.decisions[player] if target in decision.sequences)
    return {s: ONE for s in decision.sequences if s == target}, {decision.parent: ONE}


def _bound(game: FiniteGame, program: Program, own: Sequence[Bounded], opposing: Plan = ()) -> Pair[int]:
    """Add the bounds to a program, with two variables: how far they are missed, and how rare the rarest spot is.

    A miss is allowed so that the program stays feasible, since floating point has no basis to offer otherwise.
    """
    miss, rarest = program.variables(2)
    program.at_most({rarest: ONE}, ONE)
    for frequency, least, most in own:
        taken, faced = _rows(game, frequency, opposing)
        over, under, rare = {miss: -ONE}, {miss: -ONE}, {rarest: ONE}
        for row, of_taken, of_faced in (over, ONE, -most), (under, -ONE, least), (rare, ZERO, -ONE):
            add(row, taken, of_taken)
            add(row, faced, of_faced)
            program.at_most(row)
    return miss, rarest


def _point(program: Program, miss: int, rarest: int) -> list[Number] | None:
    """A point within the bounds at which every bounded spot comes up."""
    try:
        if program.maximize({miss: -ONE}).value < ZERO:
            return None
    except InfeasibleError:
        return None
    optimum = program.without(miss).maximize({rarest: ONE})
    return optimum.point if optimum.value > ZERO else None


def _adjusted(
    game: FiniteGame, form: SequenceForm, plans: Pair[Plan], player: Player, own: Sequence[Bounded]
) -> Pair[Plan] | None:
    """Another plan for one player, within their bounds, that is still an equilibrium with the other's."""
    side, opposing = maximin(form, player), plans[1 - player]
    side.program.forbid(regret for regret, reach in zip(side.regrets, opposing) if reach != ZERO)
    worth = best_values(form, player, form.felt[player].against(opposing))
    for decision in form.decisions[player]:
        best = max(worth[sequence] for sequence in decision.sequences)
        side.program.forbid(sequence for sequence in decision.sequences if worth[sequence] != best)
    point = _point(side.program, *_bound(game, side.program, own, opposing))
    return seated(player, point[: form.sizes[player]], opposing) if point else None


def _search(game: FiniteGame, form: SequenceForm, bounds: Sequence[Bounded]) -> Fit:
    sides = both(lambda player: maximin(form, player))
    aims = both(lambda p: _bound(game, sides[p].program, [bound for bound in bounds if bound.frequency.player == p]))
    pending = [both(lambda player: (sides[player].program, _point(sides[player].program, *aims[player])))]
    for _ in range(_MOST_BRANCHES):
        if not pending:
            return Fit(None, True)
        branch = pending.pop()
        (_, first), (_, second) = branch
        if not (first and second):
            continue
        if not (conflict := _conflict(sides, (first, second))):
            return Fit((first[: form.sizes[0]], second[: form.sizes[1]]), True)
        for player, variable in conflict:
            program = branch[player][0].without(variable)
            pending.append(seated(player, (program, _point(program, *aims[player])), branch[1 - player]))
    return Fit(None, False)


def _conflict(sides: Pair[Maximin], points: Pair[list[Number]]) -> list[tuple[Player, int]]:
    """A sequence that is played though it loses: its variable in one program, and its regret in the other."""
    for player in PLAYERS:
        for sequence, regret in enumerate(sides[1 - player].regrets):
            if points[player][sequence] and points[1 - player][regret]:
                return [(player, sequence), (1 - player, regret)]
    return []
