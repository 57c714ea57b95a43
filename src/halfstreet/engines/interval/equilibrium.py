"""Exact equilibria of [0,1] poker, for any betting tree.

An equilibrium cuts the hands into finitely many cells, in each of which the players mix in a fixed way. Once it is
known which actions each cell may take, the cuts and the mixes solve a linear program, whose equations are the
indifferences of the books (Ferguson and Ferguson, "On the Borel and von Neumann poker models", 2003).

`find_structure` looks for that order in floating point. `prove_structure` solves the program in the game's own
numbers, which may come from any ordered field, and proves the answer by best responses over the continuum.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from halfstreet import limits, progress
from halfstreet.engines.interval import response
from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.engines.interval.program import CellProgram, EquilibriumProgram, Layout, open_cells
from halfstreet.engines.interval.strategies import Regions, regions
from halfstreet.games.game import Game
from halfstreet.games.poker.lines import PublicTree
from halfstreet.games.poker.payout import Chips
from halfstreet.numbers.linear.basis import SingularError
from halfstreet.numbers.linear.simplex import InfeasibleError, Sign, simplex
from halfstreet.numbers.rationals import ONE, Number, Vector
from halfstreet.seats import Pair

if TYPE_CHECKING:
    from halfstreet.engines.interval.sketch import Point

_MILD = 100  # the ratio between a wager and the pot


class Structure(NamedTuple):
    """All that the search finds. It holds no amounts, so it serves for nearby parameters too."""

    layout: Layout
    basis: Sequence[int]


class StructureError(ArithmeticError):
    """The game has no equilibrium of this structure."""


@dataclass(frozen=True)
class Equilibrium:
    """A pair of strategies. They are an equilibrium as far as `gains`, from exact best responses, are zero."""

    continuum: Continuum
    bands: Sequence[Band]
    gains: Pair[Number]

    @cached_property
    def regions(self) -> Regions:
        return regions(self.continuum.game, self.bands)

    @cached_property
    def values(self) -> Pair[Number]:
        return response.values(self.continuum, self.bands, felt=False)

    @cached_property
    def felt_values(self) -> Pair[Number]:
        return response.values(self.continuum, self.bands, felt=True)


def find_structure(game: Game) -> Structure | None:
    found = _search(Continuum(game))
    return found if isinstance(found, Structure) else None


def prove_structure(game: Game, structure: Structure) -> Equilibrium:
    return _prove(Continuum(game), structure)


def equilibrium(continuum: Continuum) -> Equilibrium:
    """A proved equilibrium or, where the search runs out, the nearest strategies that it met."""
    found = _search(continuum)
    if isinstance(found, Structure):
        return _prove(continuum, found)
    if found is None:
        program = CellProgram(continuum, open_cells(continuum, range(len(continuum.zones))))
        return judged(continuum, program.bands(program.maximize({}).point))
    return judged(continuum, *found.rounded())


def _search(continuum: Continuum) -> "Structure | Point | None":
    """The structure of an equilibrium or, failing that, the point that came nearest."""
    limits.UNIFORM_NODES.check(len(continuum.game.tree.nodes))
    from halfstreet.engines.interval.search import approach
    from halfstreet.engines.interval.tidy import tidy

    nearest = None
    for model in continuum, *_milder(continuum):
        for point in approach(model):
            if not point.gap:
                progress.report("Choosing among the equilibria")
                layout = tidy(point)
                if model is not continuum:
                    layout = Layout(layout.cells, {})  # With another pot, the end cells may have to be far narrower.
                untidy = Layout([part.cell for part in point.slices()], {})
                if structure := _structure(continuum, layout) or _structure(continuum, untidy):
                    return structure
                if model is not continuum:
                    break
            if model is continuum and (nearest is None or point.gap < nearest.gap):
                nearest = point
    return nearest


def _milder(continuum: Continuum) -> Iterator[Continuum]:
    """The game with a pot that floating point can weigh against the wagers. Its regions often lie in the same order."""
    game, rules = continuum.game, continuum.game.tree.rules
    wagers = [node.to_call for node in game.tree.nodes if node.is_wager and node.to_call] or [rules.pot]
    if (pot := min(max(rules.pot, min(wagers) / _MILD), max(wagers) * _MILD)) != rules.pot and not game.biases:
        tree = PublicTree(replace(rules, pot=pot))
        if [node.line for node in tree.nodes] == [node.line for node in game.tree.nodes]:
            yield Continuum(replace(game, tree=tree, payout=Chips(pot)), continuum.locks)


def _structure(continuum: Continuum, layout: Layout) -> Structure | None:
    program = EquilibriumProgram(continuum, layout)
    try:
        return Structure(layout, program.maximize({program.widths[end]: ONE for end in layout.ends}).basic)
    except InfeasibleError:
        return None


def _prove(continuum: Continuum, structure: Structure) -> Equilibrium:
    if {cell.zone for cell in structure.layout.cells} != set(range(len(continuum.zones))):
        raise StructureError
    program = EquilibriumProgram(continuum, structure.layout)
    if len(program.slacks) != len(structure.basis) or max(structure.basis) >= len(program.columns):
        raise StructureError
    for margin in set(program.margins).intersection(structure.basis):
        program.signs[margin] = Sign.FREE  # It did not bind, so it must not end the structure either.
    try:
        point = simplex(program.columns, program.signs, program.bounds, {}, structure.basis).point
    except (InfeasibleError, SingularError):
        raise StructureError from None
    proved = judged(continuum, program.bands(point), program.tolls_at(point))
    if any(proved.gains):
        raise AssertionError(f"no equilibrium: best responses gain {proved.gains}")
    return proved


def judged(continuum: Continuum, bands: Sequence[Band], tolls: Pair[Vector] = ((), ())) -> Equilibrium:
    """Any strategies, with their open decisions filled in and with what best responses gain against them."""
    bands = response.completed(continuum, bands)
    return Equilibrium(continuum, bands, response.gains(continuum, bands, tolls))
