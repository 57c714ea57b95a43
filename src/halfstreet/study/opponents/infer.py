"""`infer`: the values of a parameter under which what was seen is an equilibrium.

One question, whether some equilibrium fits, is asked along the whole parameter: over functions on each open piece,
and exactly at each point between two pieces. A limit of equilibria is an equilibrium, so fits are closed intervals.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from halfstreet import limits, progress
from halfstreet.engines.chooser import choose
from halfstreet.engines.parametric import Finding
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.games.game import Game
from halfstreet.numbers.algebraic import Infinity, Point, Root, above, between, shown, written
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.functions import level_points, pieces, value_at
from halfstreet.numbers.rationals import ONE, Figure, Number, figure
from halfstreet.result import Json, Result, plain
from halfstreet.seats import Pair
from halfstreet.strategy.bounds import Bound
from halfstreet.strategy.ev import convention
from halfstreet.strategy.solution import Solution
from halfstreet.study.opponents.observations import Observation, Seen, observations
from halfstreet.study.parameters.pieces import Segment, derive
from halfstreet.study.parameters.readings import interval

_CLOSE = ONE / 10**9


@dataclass(frozen=True, kw_only=True)
class Inference(Result):
    solution: Solution  # at the fit that is nearest the game's own value of the parameter
    seen: Mapping[str, Figure]
    fits: Mapping[str, Sequence[Pair[Figure]]]
    interval: Mapping[str, Pair[float]] | None = None  # from counts, with 95% confidence
    biased: bool | None = None  # from counts: whether they tell the opponent from an unbiased one

    def to_json(self) -> Json:
        fits = {name: [list(map(str, ends)) for ends in found] for name, found in self.fits.items()}
        document = self.solution.to_json() | {"seen": plain(self.seen), "fits": fits}
        if self.interval:
            document["interval"] = {name: list(map(_finite, ends)) for name, ends in self.interval.items()}
        return document | ({} if self.biased is None else {"biased": self.biased})


def infer(
    game: Game, seen: Seen, parameter: str, *, start: Written | None = None, end: Written | None = None, ev: str = "net"
) -> Inference:
    """Find `parameter`, from 0 up unless `start` and `end` say otherwise. `seen` is as for `exploit`."""
    counting, observed = convention(ev), observations(game, seen)
    with at(game.name):
        limits.INFER_SEQUENCES.check(sum(len(game.cards.ranges[p]) * (len(game.lines[p]) - 1) + 1 for p in (0, 1)))
    versions: list[Segment] = []
    derive(versions, game, parameter, *interval(game, parameter, start, end), like_solve=False)
    walk = _Walk(game, parameter, versions, observed, widened=False)
    counted = any(observation.trials for observation in observed)
    likely = _Walk(game, parameter, versions, observed, widened=True) if counted else None
    if not walk.fits:
        raise walk.refusal(likely)
    chosen, inside = walk.nearest(game.arguments[parameter])
    fitted = game.with_parameters(**{parameter: inside})
    engine = choose(fitted)
    solution = engine.fit(fitted, walk.bounds) or engine.solve(fitted)
    notes = list(solution.notes)
    if isinstance(chosen, Root):
        notes.append(f"The fit is irrational, so the strategy is that of a fraction within 10^-8 of it: {inside}.")
    if not walk.thorough:
        notes.append("Where this game has several equilibria, not all were tried, so other values may fit too.")
    around = likely and next(ends for ends in likely.fits if ends[0] <= chosen <= ends[1])
    return Inference(
        solution=replace(solution, ev=counting, notes=notes),
        seen={observation.address: figure(observation.value) for observation in observed},
        fits={parameter: [(shown(low, parameter), shown(high, parameter)) for low, high in walk.fits]},
        interval={parameter: (float(around[0]), float(around[1]))} if around else None,
        biased=not engine.fit(fitted.unbiased(), likely.bounds) if likely and fitted.biases else None,
    )


class _Walk:
    """Where along a parameter the observations fit: as they are, or `widened` to their confidence intervals."""

    def __init__(self, game: Game, name: str, versions: list[Segment], seen: list[Observation], widened: bool) -> None:
        self.game, self.name, self.seen, self.method = game, name, seen, versions[0].method
        self.bounds = [Bound(each.address, *(each.interval if widened else (each.value,) * 2)) for each in seen]
        self.pieces: list[tuple[Point, Point, Finding]] = []
        for version in versions:
            self._along(version)
        self.thorough = all(finding.thorough for _, _, finding in self.pieces)
        self.fits = list(self._fits())

    def _along(self, version: Segment) -> None:
        for piece in pieces(lambda _: version.method.examine(version.answer, self.bounds), version.low, version.high):
            self.pieces.append(piece)
            limits.INFER_PIECES.check(len(self.pieces))
            progress.report(f"Trying {self.name} up to {float(piece[1]):.4g}")

    def _fits(self) -> Iterator[Pair[Point]]:
        start: Point | None = None
        for low, _, finding in self.pieces:
            if finding.fits:
                start = low if start is None else start
            elif start is not None or self._fits_at(low):
                yield low if start is None else start, low
                start = None
        if start is not None or self._fits_at(self.pieces[-1][1]):
            yield self.pieces[-1][1] if start is None else start, self.pieces[-1][1]

    def _fits_at(self, point: Point) -> bool:
        beside = [finding for low, high, finding in self.pieces if point in (low, high)]
        return not isinstance(point, Infinity) and self.method.fits_at(point, self.bounds, beside)

    def nearest(self, own: Number) -> tuple[Point, Number]:
        """The fit nearest to a value, and a rational at which to show it."""
        closest = [min(max(low, own), high) for low, high in self.fits]
        point, (low, high) = min(zip(closest, self.fits), key=lambda pair: abs(float(pair[0]) - float(own)))
        if low != high and (isinstance(point, Root) or not self._fits_at(point)):
            point = next(between(a, b) for a, b, finding in self.pieces if finding.fits and a <= point <= b)
        assert not isinstance(point, Infinity)
        return point, above(point, _CLOSE) if isinstance(point, Root) else point

    def refusal(self, likely: "_Walk | None") -> InputError:
        name, low, high = self.name, self.pieces[0][0], self.pieces[-1][1]
        what = listed(map(quote, self.seen)) + " together" * (len(self.seen) > 1)
        text = f"no value of {name} from {written(low, name)} to {written(high, name)} explains {what}. "
        text += f"Along one equilibrium for each value, {listed(map(self._explained, range(len(self.seen))))}."
        if likely and likely.fits:
            spans = listed((f"{float(a):.4g} to {float(b):.4g}" for a, b in likely.fits), "or")
            text += f" Within its margin of error, the sample does fit {name} from {spans}."
        return InputError(f"{self.game.name}: {text} Try other values with --from and --to, or another parameter.")

    def _explained(self, index: int) -> str:
        address = quote(self.seen[index].address)
        values = [
            value
            for low, high, finding in self.pieces
            if (share := finding.shares[index]) is not None
            for value in _extremes(share, low, high)
        ]
        if not values:
            return f"{address} never comes up"
        least, most = (_brief(end) for end in (min(values), max(values)))
        return f"{address} is always {least}" if least == most else f"{address} runs from {least} to {most}"


def _extremes(function: Number, low: Point, high: Point) -> list[Point]:
    """A function's values at the ends of an interval, and wherever it turns between them."""
    turns = level_points(function, low, high)
    return [value for point in (low, high, *turns) if (value := value_at(function, point)) is not None]


def _brief(point: Point) -> str:
    exact = shown(point)
    return str(exact) if isinstance(exact, Fraction) and exact.denominator < 1000 else f"{float(exact):.3f}"


def _finite(end: float) -> float | str:
    return {float("inf"): "oo", float("-inf"): "-oo"}.get(end, end)
