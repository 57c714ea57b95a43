"""An equilibrium of any game in sequence form, as a linear complementarity problem (Koller, Megiddo and von Stengel,
"Efficient computation of equilibria for extensive two-person games", 1996).

The two players' maximin constraints stand side by side, and a sequence may be played only if its reply has no slack.
Lemke's path starts from a pure plan for each player, with a fine on every other action that is lifted as it goes.
Plans stay bounded, so it always ends at an equilibrium (Cao and Ferris, "A pivotal method for affine variational
inequalities", 1996). Payoffs against a trembling opponent are the first perturbation, which keeps off-path play sound.
"""

from collections.abc import Collection
from dataclasses import dataclass

from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.engines.exact.maximin import maximin, plans_of
from halfstreet.engines.exact.response import complete
from halfstreet.numbers.linear.basis import Basis
from halfstreet.numbers.linear.lemke import lemke
from halfstreet.numbers.linear.simplex import Sign, simplex
from halfstreet.numbers.rationals import ONE, ZERO, Row, Vector, dot
from halfstreet.seats import PLAYERS, Pair, Player, both


def general_sum_plans(
    form: SequenceForm, removed: Pair[Collection[int]], trembles: Pair[Vector], leanings: Pair[Vector]
) -> Pair[Plan]:
    """Equilibrium plans within the form's locks that play no `removed` sequence.

    The path starts from the pure plans that would earn most if `leanings` were the payoffs.
    """
    system = _System.of(form)
    start, covered, nudge = list(system.sums), [], Row()
    for player in PLAYERS:
        offset = system.offsets[player]
        for sequence in removed[player]:
            system.signs[offset + sequence] = Sign.ZERO
            system.signs[system.partners[offset + sequence]] = Sign.FREE
        size, basic = _vertex(form, player, removed[player], leanings[player])
        start += [v if v - offset in basic else system.partners[v] for v in range(offset, offset + size)]
        for sequence, payoff in enumerate(trembles[player]):
            slack = system.partners[offset + sequence]
            nudge |= dict.fromkeys(system.columns[slack], -payoff)
            if sequence not in basic and sequence not in removed[player]:
                covered.append(slack)
    point = lemke(system.columns, system.signs, system.partners, [system.right, nudge], start, covered)
    return both(lambda player: point[system.offsets[player] :][: form.sizes[player]])


@dataclass(frozen=True)
class _System:
    """Both maximin programs as one. Each player's variables start at their offset, with the plan."""

    columns: list[Row]
    signs: list[Sign]
    right: Row
    offsets: Pair[int]
    partners: dict[int, int]  # a sequence and its reply's slack; a plan constraint's slack and its worth
    sums: list[int]

    @staticmethod
    def of(form: SequenceForm) -> "_System":
        sides = both(lambda player: maximin(form, player))
        first = sides[0].program
        system = _System([], [], {}, (0, len(first.columns)), {}, [])
        for player, rows in zip(PLAYERS, (0, len(first.slacks))):
            own, other, offsets = sides[player], sides[1 - player], system.offsets
            system.columns.extend({rows + row: c for row, c in column.items()} for column in own.program.columns)
            system.signs.extend(own.program.signs)
            system.right.update({rows + row: bound for row, bound in own.program.bounds.items()})
            system.sums.extend(offsets[player] + variable for variable in own.sums)
            for mine, theirs in [*enumerate(other.regrets), *zip(own.program.slacks, other.worths)]:
                system.partners[offsets[player] + mine] = offsets[1 - player] + theirs
                system.partners[offsets[1 - player] + theirs] = offsets[player] + mine
        return system


def _vertex(form: SequenceForm, player: Player, removed: Collection[int], payoffs: Vector) -> tuple[int, set[int]]:
    """How many variables `plans_of` has, and a feasible basis of them near the best response to `payoffs`."""
    program = plans_of(form, player)
    program.forbid(removed)
    columns, signs, decisions = program.columns, program.signs, form.decisions[player]
    behaviour = complete(form, player, {}, [payoffs], removed)
    guess = [
        0,
        *(max(d.sequences, key=behaviour.__getitem__) for d in decisions),
        *program.slacks[1 + len(decisions) :],
    ]
    basic = simplex(columns, signs, program.bounds, {}, guess).basic
    # A variable that must be zero may stay basic only where its constraint repeats others.
    basis = Basis([columns[variable] for variable in basic])
    for position in [position for position, variable in enumerate(basic) if signs[variable] is Sign.ZERO]:
        inverse = basis.prices([ONE if index == position else ZERO for index in range(len(basic))])
        for variable, column in enumerate(columns):
            if signs[variable] is Sign.NONNEGATIVE and dot(column, inverse):
                basis.exchange(position, column, basis.solve(column))
                basic[position] = variable
                break
    return len(columns), set(basic)
