"""An equilibrium of any game in sequence form, as a linear complementarity problem (Koller, Megiddo and von Stengel,
"Efficient computation of equilibria for extensive two-person games", 1996).

The two players' maximin constraints stand side by side, and a sequence may be played only if its reply has no slack.
Lemke's path starts from a pure plan for each player, with a fine on every other action that is lifted as it goes.
Plans stay bounded, so it always ends at an equilibrium (Cao and Ferris, "A pivotal method for affine variational
inequalities", 1996). Payoffs against a trembling opponent are the first perturbation, which keeps off-path play sound.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random

from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.engines.exact.maximin import maximin, plans_of
from halfstreet.engines.exact.response import complete
from halfstreet.numbers.linear.basis import Basis
from halfstreet.numbers.linear.lemke import Start, lemke
from halfstreet.numbers.linear.simplex import Sign, simplex
from halfstreet.numbers.rationals import ONE, ZERO, Row, Vector, dot
from halfstreet.seats import PLAYERS, Pair, Player, both


def general_sum_plans(
    form: SequenceForm, removed: Pair[Collection[int]], trembles: Pair[Vector], leanings: Pair[Vector]
) -> Pair[Plan]:
    """Equilibrium plans within the form's locks that play no `removed` sequence.

    The first path starts from the pure plans that would earn most if `leanings` were the payoffs.
    """
    system, nudge = _System.of(form), Row()
    for player, offset in zip(PLAYERS, system.offsets):
        for sequence in removed[player]:
            system.signs[offset + sequence] = Sign.ZERO
            system.signs[system.partners[offset + sequence]] = Sign.FREE
        for sequence, payoff in enumerate(trembles[player]):
            nudge |= dict.fromkeys(system.columns[system.partners[offset + sequence]], -payoff)
    starts = (_start(form, system, removed, payoffs) for payoffs in chain([leanings], _random_leanings(form)))
    point = lemke(system.columns, system.signs, system.partners, [system.right, nudge], starts)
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


def _random_leanings(form: SequenceForm) -> Iterator[Pair[Vector]]:
    draw = Random(0).randrange
    while True:
        yield both(lambda player: [ONE * draw(2**16) for _ in range(form.sizes[player])])


def _start(form: SequenceForm, system: _System, removed: Pair[Collection[int]], leanings: Pair[Vector]) -> Start:
    basic, covered = list(system.sums), []
    for player, offset in zip(PLAYERS, system.offsets):
        size, vertex = _vertex(form, player, removed[player], leanings[player])
        basic += [v if v - offset in vertex else system.partners[v] for v in range(offset, offset + size)]
        fined = set(range(form.sizes[player])).difference(vertex, removed[player])
        covered += [system.partners[offset + sequence] for sequence in sorted(fined)]
    return Start(basic, covered)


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
