"""`formula`: a game's value and strategy as piecewise rational functions of one parameter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pkgutil import resolve_name
from time import monotonic
from typing import Any, Self

from flint import fmpq

from halfstreet import limits, progress
from halfstreet.errors import InputError, LimitError, at
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers import functions
from halfstreet.numbers.algebraic import INFINITY, Algebraic, Point, shown
from halfstreet.numbers.expressions import Written, number
from halfstreet.numbers.functions import limit, right_of, value_at
from halfstreet.numbers.rationals import Figure, Number, figure, fraction
from halfstreet.result import Json, Result, plain
from halfstreet.study.parameters.finite import Finite
from halfstreet.study.parameters.pieces import Method, Stretch, extend
from halfstreet.study.parameters.readings import Reading, interval, readings

Exact = Fraction | Algebraic


class Expression(str):
    """A rational function of the parameter. It is its own text, and calling it with a number gives a `Fraction`."""

    _function: Number

    @classmethod
    def of(cls, function: Number, name: str) -> Self:
        expression = cls(functions.formula(function, name))
        expression._function = function
        return expression

    def __call__(self, value: Written) -> Fraction:
        if not isinstance(result := value_at(self._function, number(value)), fmpq):
            raise InputError(f"{self} divides by zero at {value}.")
        return fraction(result)


@dataclass(frozen=True, eq=False, repr=False)
class Piece:
    """An equilibrium all over an interval."""

    start: Exact
    end: Exact
    value: Expression  # player 1's net money
    strategy: Mapping[str, Expression]
    _stretch: Stretch

    def __repr__(self) -> str:
        return f"<piece from {self.start} to {self.end}: value {self.value}>"


@dataclass(frozen=True)
class Best:
    """Player 1's greatest value and the least parameter that gives it. At an infinite one it is only a limit."""

    at: Exact
    value: Exact


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Formula(Result):
    """What `formula` returns. If `partial`, the pieces stop short of the interval's end, and `notes` says why."""

    game: Game
    parameter: str
    parameters: Mapping[str, Figure]  # the others, but for those that are defined by this one
    pieces: Sequence[Piece]
    best: Best | None
    partial: bool
    notes: Sequence[str]

    _view = "parameters.formula:page"

    def at(self, value: Written) -> Piece:
        """The piece that holds at a value of the parameter. At a break point, both neighbours do."""
        place = number(value)
        for piece in self.pieces:
            if piece._stretch.low <= place <= piece._stretch.high:
                return piece
        span = f"from {self.pieces[0].start} to {self.pieces[-1].end}"
        raise InputError(f"{self.parameter}={place} lies outside the formula, which goes {span}.")

    def to_latex(self) -> str:
        return str(resolve_name("halfstreet.views.parameters.formula:latex")(self))

    def to_json(self) -> Json:
        document = {
            "game": self.game.name,
            "parameter": self.parameter,
            "parameters": plain(self.parameters),
            "partial": self.partial,
            "pieces": [
                {"from": str(p.start), "to": str(p.end), "value": p.value, "strategy": p.strategy} for p in self.pieces
            ],
        }
        best = {"best": {"at": str(self.best.at), "value": str(self.best.value)}} if self.best else {}
        return document | best | ({"notes": list(self.notes)} if self.notes else {})

    def __repr__(self) -> str:
        return f"<formula of {self.game.name} in {self.parameter}: {len(self.pieces)} pieces>"


def formula(
    game: Game, parameter: str, start: Written | None = None, end: Written | None = None, *, maximize: bool = False
) -> Formula:
    """The solution as a function of a parameter, by default from 0 up, in pieces that are each proved exactly.

    `maximize` adds the parameter that is best for player 1.
    """
    low, high = interval(game, parameter, start, end)
    found: list[Stretch] = []
    notes: list[str] = []
    try:
        _derive(found, game, parameter, low, high, like_solve=True)
    except LimitError as error:
        if not found:
            raise
        if found[-1].high < high:
            notes.append(f"Partial: stopped at {parameter} = {float(found[-1].high):.6g}, with {error}")
    return Formula(
        game=game,
        parameter=parameter,
        parameters={n: figure(v) for n, v in found[0].method.game.arguments.items() if isinstance(v, fmpq)},
        pieces=[_piece(stretch, parameter) for stretch in found],
        best=_best(found, parameter) if maximize else None,
        partial=found[-1].high < high,
        notes=notes,
    )


def stretches(game: Game, name: str, low: Point, high: Point) -> list[Stretch]:
    """Some equilibrium all along an interval, over functions of the parameter."""
    found: list[Stretch] = []
    _derive(found, game, name, low, high, like_solve=False)
    return found


def _derive(found: list[Stretch], game: Game, name: str, low: Point, high: Point, like_solve: bool) -> None:
    """Fill `found`, which keeps what is proved if a limit stops the work."""
    deadline = monotonic() + limits.FORMULA_SECONDS.most

    def check_time(*_: object) -> None:
        if monotonic() > deadline:
            raise limits.FORMULA_SECONDS.error()

    check_size(game)
    with progress.listening(check_time):
        along = readings(game, name, low, high)
    steps = (step for reading in along for step in extend(found, reading, _method(reading, name, like_solve)))
    while True:
        # The solvers' reports would only flicker, but they are the moments to look at the clock.
        with progress.listening(check_time):
            if (reached := next(steps)) == high:
                return
        progress.report(f"Proved up to {name} = {float(reached):.4g}")
        if len(found) > limits.FORMULA_PIECES.most:
            found.pop()
            raise limits.FORMULA_PIECES.error()


def check_size(game: Game) -> None:
    with at(game.name):
        if isinstance(game, MatrixGame):
            limits.FORMULA_CELLS.check(len(game.strategies[0]) * len(game.strategies[1]))
        elif isinstance(game, BettingGame):
            limits.FORMULA_CELLS.check(game.cells)


def _method(reading: Reading, name: str, like_solve: bool) -> Method[Any]:
    check_size(game := reading.game)
    with right_of(reading.low):
        if isinstance(game, FiniteGame):
            return Finite(game, like_solve)
        from halfstreet.study.parameters.interval import Uniform

        return Uniform(game, name)


def _piece(stretch: Stretch, name: str) -> Piece:
    table = stretch.method.table(stretch.answer.strategy, name)
    strategy = {address: Expression.of(chance, name) for address, chance in table.items()}
    ends = shown(stretch.low, name), shown(stretch.high, name)
    return Piece(*ends, Expression.of(stretch.value, name), strategy, stretch)


def _best(found: Sequence[Stretch], name: str) -> Best:
    candidates = [candidate for stretch in found for candidate in _candidates(stretch)]
    # Of equal values the first finite parameter wins.
    place, value = max(candidates, key=lambda entry: (entry[1], -INFINITY < entry[0] < INFINITY))
    return Best(shown(place, name), shown(value, name))


def _candidates(stretch: Stretch) -> Iterator[tuple[Point, Point]]:
    """The ends of a piece and the points where its value is level, each with that value."""
    yield stretch.low, limit(stretch.value, stretch.low, from_left=False)
    for place in [*functions.level_points(stretch.value, stretch.low, stretch.high), stretch.high]:
        yield place, limit(stretch.value, place, from_left=True)
