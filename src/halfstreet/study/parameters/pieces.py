"""Walking along a parameter, from each piece of a formula to the next.

The game is solved over rational functions just right of where the last piece ended. A best-response check of that
strategy, also over functions, then compares finitely many pairs of them, and the piece goes on for as long as the
check passes. That is its proof. Where several equilibria would do, a strategy is kept while it stays one, so that
pieces are wide. Where equilibria differ in money, a piece must also end when `solve` would choose another value.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, NamedTuple, TypeVar

from halfstreet import progress
from halfstreet.games.game import Game
from halfstreet.numbers.algebraic import Point
from halfstreet.numbers.functions import pieces, right_of, value_at
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair
from halfstreet.study.parameters.readings import Reading

Strategy = TypeVar("Strategy")


class Answer(NamedTuple, Generic[Strategy]):
    strategy: Strategy
    value: Number  # player 1's net money


class Shape(NamedTuple):
    """What may differ between two readings of a game. A piece keeps to one."""

    tree: object  # its lines and amounts
    biased: object = None  # the spans of hands that biases cover


class Method(ABC, Generic[Strategy]):
    """How one kind of game is solved and checked over functions, just right of the current point."""

    game: Game
    shape: Shape
    is_zero_sum: bool  # and in money, so that all equilibria have one value
    follows_solve: bool  # `solve` below chooses among values as the command does

    @abstractmethod
    def solve(self, low: Point, high: Point) -> Answer[Strategy]:
        """An equilibrium just right of `low`. The game is valid up to `high`."""

    @abstractmethod
    def test(self, answer: Answer[Strategy]) -> Callable[[], bool]:
        """Whether the strategy is an equilibrium of that value, as a question to ask at point after point."""

    @abstractmethod
    def table(self, strategy: Strategy, name: str) -> Mapping[str, Number]:
        """Address to probability, where the parameter is called `name`."""


@dataclass(frozen=True)
class Stretch:
    """An answer that is proved between two points."""

    low: Point
    high: Point
    method: Method[Any]
    answer: Answer[Any]

    @property
    def value(self) -> Number:
        return self.answer.value


def extend(found: list[Stretch], reading: Reading, method: Method[Any]) -> Iterator[Point]:
    """Carry the stretches on over one reading, and yield how far they have come after each step."""
    low = reading.low
    if found and not method.follows_solve and _may_go_on(last := found[-1], method):
        low = _reach(method, last.answer, low, reading.high)
        found[-1] = replace(last, high=low)
        yield low
    while low < reading.high:
        found.append(_solved(method, low, reading.high))
        while len(found) > 1 and (merged := _merged(*found[-2:])):
            found[-2:] = [merged]
        low = found[-1].high
        yield low


def overlap(left: Stretch, right: Stretch) -> Pair[Point]:
    """Around the break point of two neighbours, the part of them on which both answers hold."""
    if left.method.shape != right.method.shape:
        return left.high, right.low
    failing = (end for _, end, holds in _verdicts(left.method, right.answer, left.low, left.high) if not holds)
    return max(failing, default=left.low), _reach(right.method, left.answer, right.low, right.high)


def _solved(method: Method[Any], low: Point, high: Point) -> Stretch:
    with right_of(low, high) as choice:
        answer = method.solve(low, high)
    if (end := _reach(method, answer, low, choice.high if method.follows_solve else high)) == low:
        raise AssertionError(f"no equilibrium right of {low}")
    return Stretch(low, end, method, answer)


def _merged(left: Stretch, right: Stretch) -> Stretch | None:
    """One stretch in place of two neighbours, if the strategy of either does for both."""
    if left.value != right.value or not _may_go_on(left, right.method):
        return None
    for kept, other in (left, right), (right, left):
        if kept.answer == other.answer or _reach(other.method, kept.answer, other.low, other.high) == other.high:
            return replace(kept, low=left.low, high=right.high)
    return None


def _may_go_on(stretch: Stretch, method: Method[Any]) -> bool:
    """A change of the tree and a pole of the value are break points, whatever the strategy."""
    return stretch.method.shape == method.shape and value_at(stretch.value, stretch.high) is not None


def _reach(method: Method[Strategy], answer: Answer[Strategy], low: Point, high: Point) -> Point:
    """How far right of `low` an answer holds."""
    return next((start for start, _, holds in _verdicts(method, answer, low, high) if not holds), high)


def _verdicts(
    method: Method[Strategy], answer: Answer[Strategy], low: Point, high: Point
) -> Iterator[tuple[Point, Point, bool]]:
    with right_of(low):
        test = method.test(answer)
    for verdict in pieces(lambda _: test(), low, high):
        progress.report("Proving the piece")
        yield verdict
