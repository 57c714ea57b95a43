"""Formulas of [0,1] games.

The order of the thresholds is found at a rational parameter, and solved again over functions. If that order does not
reach back to where the last piece ended, the next try is nearer.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import cast

from halfstreet.engines.interval import response
from halfstreet.engines.interval.equilibrium import Structure, StructureError, find_structure, prove_structure
from halfstreet.engines.interval.model import Continuum
from halfstreet.engines.interval.strategies import Regions, bands_of
from halfstreet.errors import LimitError
from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.game import Game
from halfstreet.numbers.algebraic import Infinity, Point, above, between, written
from halfstreet.numbers.functions import formula
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.study.parameters.pieces import Answer, Method, Shape

_TRIES = 12


class Uniform(Method[Regions]):
    game: UniformGame

    def __init__(self, game: Game, name: str) -> None:
        assert isinstance(game, UniformGame)
        self.game, self.name = game, name
        self.shape = Shape([(node.line, node.put) for node in game.tree.nodes], [bias.spans for bias in game.biases])
        self.is_zero_sum, self.follows_solve = not game.biases, False
        self._structures: dict[Number, Structure | None] = {}  # by where each was found; a later piece may need it

    def solve(self, low: Point, high: Point) -> Answer[Regions]:
        for sample in _approach(low, high, [place for place in self._structures if place > low]):
            if sample not in self._structures:
                there = self.game.with_parameters(**{self.name: sample})
                self._structures[sample] = find_structure(cast(UniformGame, there))
            if structure := self._structures[sample]:
                with suppress(StructureError):
                    proved = prove_structure(self.game, structure)
                    return Answer(proved.regions, proved.values[0])
        raise LimitError(f"no exact equilibrium found just above {written(low, self.name)}. Start later, or use sweep.")

    def test(self, answer: Answer[Regions]) -> Callable[[], bool]:
        def holds() -> bool:
            regions = [region for row in answer.strategy.values() for region in row]
            if not all(span.width > ZERO and all(chance >= ZERO for chance in mix) for span, mix in regions):
                return False
            continuum = Continuum(self.game)
            bands = bands_of(continuum, answer.strategy)
            value = response.values(continuum, bands, felt=False)[0]
            return value == answer.value and not any(response.gains(continuum, bands))

        return holds

    def table(self, strategy: Regions, name: str) -> dict[str, Number]:
        return {
            f"{formula(span.low, name)}..{formula(span.high, name)}:{action.line}": chance
            for node, row in strategy.items()
            for span, mix in row
            for action, chance in zip(node.children, mix)
        }


def _approach(low: Point, high: Point, known: list[Number]) -> Iterator[Number]:
    """Rationals ever nearer to `low`. They avoid round numbers, at which thresholds tend to coincide."""
    if isinstance(low, Infinity):
        yield from (between(low, min(high, ZERO)) - ONE * 4**step * 37 / 97 for step in range(_TRIES))
        return
    yield from sorted(known)[:1]
    far = min(known, default=high)
    gap = max(abs(above(low, ONE)), ONE)
    while above(low, gap) >= far:
        gap /= 2
    for step in range(_TRIES):
        yield above(low, gap / 4**step / 2) - gap / 4**step / 97
