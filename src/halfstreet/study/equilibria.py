"""`solve --all`: every extreme equilibrium, and the sets that they span."""

from dataclasses import replace

from halfstreet import progress
from halfstreet.engines.exact.enumeration import Equilibria, extreme_equilibria
from halfstreet.engines.exact.equilibrium import finished, tastes
from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.errors import LimitError, at
from halfstreet.games.game import Game
from halfstreet.numbers.rationals import ZERO
from halfstreet.seats import Pair
from halfstreet.strategy.solution import Solution, appraise


def enumerated(game: Game, form: SequenceForm) -> Equilibria:
    with at(game.name), at("too large to list every equilibrium"):
        return extreme_equilibria(form)


def with_equilibria(solution: Solution, form: SequenceForm, found: Equilibria | None = None) -> Solution:
    """The solution with `equilibria` and `components`. Under locks, they are those of the locked `form`.

    They may have been `found` first, so that a game with too many is refused before it is solved.
    """
    game = solution._played
    if solution.spans is not None and all(least == most for least, most in solution.spans.values()):
        return replace(solution, equilibria=[replace(solution, spans=None)], components=[[0]])
    try:
        found = found or enumerated(game, form)
    except LimitError:
        if solution.spans is None:
            raise
        note = "The game is too large to list its extreme equilibria. The spans cover all of them."
        return replace(solution, notes=[*solution.notes, note])
    taste = tastes(game, form)

    def proved(index: int, plans: Pair[Plan]) -> Solution:
        progress.report("Proving the equilibria", index / len(found.plans))
        return replace(appraise(game, finished(form, plans, taste), (ZERO, ZERO), solution.ev), locks=solution.locks)

    equilibria = [proved(index, plans) for index, plans in enumerate(found.plans)]
    return replace(solution, equilibria=equilibria, components=found.components)
