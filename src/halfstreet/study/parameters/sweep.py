"""`sweep`: a game solved at many values of one parameter."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import ceil
from os import PathLike
from pathlib import Path

from halfstreet import limits, progress
from halfstreet.display import FRACTIONS, Notation
from halfstreet.errors import InputError
from halfstreet.formats.sheets import writer
from halfstreet.games.game import Game, Origin
from halfstreet.numbers.algebraic import Infinity
from halfstreet.numbers.expressions import Written, unsigned
from halfstreet.numbers.money import as_typed, notation_of
from halfstreet.numbers.rationals import Figure, fraction
from halfstreet.result import Json, Result, plain
from halfstreet.seats import Pair
from halfstreet.study.parameters.cluster import ClusterError
from halfstreet.study.parameters.readings import check_name, end_point, is_count
from halfstreet.study.parameters.workers import outcomes
from halfstreet.study.solve import solve

_USUAL_STEPS = 11
_MOST_COUNTS = 50  # Up to here a sweep over a count takes every whole number.
_MOST_ADDRESSES = 200  # A larger strategy is not kept.


@dataclass(frozen=True)
class Sample:
    """The game solved at one point."""

    at: Fraction
    values: Pair[Figure]
    exact: bool
    exploitability: Figure
    strategy: Mapping[str, Figure] | None  # of small games


@dataclass(frozen=True)
class Failure:
    at: Fraction
    error: str


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sweep(Result):
    """What `sweep` returns. Each value of the parameter is in one of `points`, `failed` and `skipped`."""

    game: Game
    parameter: str
    points: Sequence[Sample]
    failed: Sequence[Failure]
    skipped: Sequence[Fraction]  # not reached before Ctrl-C, or before the cluster failed
    error: str | None  # how the cluster failed
    _notation: Notation = FRACTIONS  # that of the ends

    @property
    def parameters(self) -> dict[str, Figure]:
        """The other parameters, but for those that are defined by this one."""
        first, last = (self.game.with_parameters(**{self.parameter: self.points[end].at}).parameters for end in (0, -1))
        return {name: value for name, value in first.items() if value == last[name] and name != self.parameter}

    @property
    def addresses(self) -> list[str]:
        """The addresses that the strategies of all points have."""
        strategies = [point.strategy or {} for point in self.points]
        return [address for address in strategies[0] if all(address in strategy for strategy in strategies)]

    def _frequencies(self, address: str) -> list[Figure]:
        """One of `addresses`, at each point."""
        return [(point.strategy or {})[address] for point in self.points]

    def to_json(self) -> Json:
        keys = "parameter", "parameters", "points", "failed", "skipped", "error"
        return {"game": self.game.name, **plain({key: getattr(self, key) for key in keys})}

    def save(self, path: str | PathLike[str]) -> None:
        """Write CSV: decimals first, which any spreadsheet reads as numbers, and then the exact figures."""
        figures, addresses = [self.parameter, "value 1", "value 2"], self.addresses
        header = [*figures, "exploitability", *addresses, *(f"exact {title}" for title in figures), "error"]
        blanks = [""] * (len(header) - 2)
        lines: dict[Fraction, list[str | Figure]] = {each.at: [each.at, *blanks, each.error] for each in self.failed}
        for point in self.points:
            chances = [(point.strategy or {})[address] for address in addresses]
            exactly = [str(point.at), *(plain(point.values) if point.exact else ["", ""])]
            lines[point.at] = [point.at, *point.values, point.exploitability, *chances, *exactly, ""]
        writer.write(Path(path), header, (lines[at] for at in sorted(lines)))

    def __repr__(self) -> str:
        return f"<sweep of {self.game.name} in {self.parameter}: {len(self.points)} points>"


def sweep(
    game: Game,
    parameter: str,
    start: Written,
    end: Written,
    *,
    steps: int | None = None,
    locks: Mapping[str, Written] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Sweep:
    """Solve the game at `steps` evenly spaced values of a parameter, both ends included.

    `locks` are as for `solve`. `workers` is a number of local processes, and `scheduler` the address of a Dask
    scheduler. A point that fails is reported, and Ctrl-C or a cluster that fails returns what is done.
    """
    check_name(game, parameter)
    # A worker's warning would never reach the caller.
    locks = {
        address: unsigned(chance) if isinstance(chance, str) else chance for address, chance in (locks or {}).items()
    }
    places = _places(game, parameter, _finite(game, "--from", start), _finite(game, "--to", end), steps)
    done: dict[Fraction, Sample | str] = {}
    lost = None
    try:
        progress.report(f"Solved 0 of {len(places):,} points", 0)
        with closing(outcomes(partial(_point, game.origin, parameter, locks), places, workers, scheduler)) as results:
            for place, outcome in results:
                done[place] = outcome if isinstance(outcome, Sample) else _cause(game, outcome)
                progress.report(f"Solved {len(done):,} of {len(places):,} points", len(done) / len(places))
    except (KeyboardInterrupt, ClusterError) as stop:
        if not any(isinstance(outcome, Sample) for outcome in done.values()):
            raise
        if isinstance(stop, ClusterError):
            progress.announce(lost := str(stop))
    points = [point for place in places if isinstance(point := done.get(place), Sample)]
    failed = [Failure(place, error) for place in places if isinstance(error := done.get(place), str)]
    notation = max(game.notation, notation_of([start, end]))
    if not points:
        first = as_typed(failed[0].at, notation)
        raise InputError(f"{game.name}: no point could be solved. At {parameter}={first}: {failed[0].error}")
    skipped = [place for place in places if place not in done]
    return Sweep(
        game=game, parameter=parameter, points=points, failed=failed, skipped=skipped, error=lost, _notation=notation
    )


def _point(origin: Origin, parameter: str, locks: Mapping[str, Written] | None, place: Fraction) -> Sample:
    """One solve. It may run on another machine, so it takes the game's text and returns plain figures."""
    with progress.listening(None):
        solution = solve(replace(origin, settings={**origin.settings, parameter: place}).read(), locks=locks)
    if solution.interrupted:
        raise KeyboardInterrupt
    is_small = sum(len(own) * len(own[0]) for own in solution.profile.strategies) <= _MOST_ADDRESSES
    strategy = dict(solution.strategy) if is_small else None
    return Sample(place, solution.values, solution.exact, solution.exploitability, strategy)


def _places(game: Game, parameter: str, start: Fraction, end: Fraction, steps: int | None) -> list[Fraction]:
    if steps is None:
        if start.denominator == end.denominator == 1 and is_count(game, parameter):
            stride = ceil(abs(end - start) / _MOST_COUNTS) or 1
            return [*map(Fraction, range(int(start), int(end), stride if start < end else -stride)), end]
        steps = _USUAL_STEPS
    limits.STEPS.check(steps)
    if steps < (1 if start == end else 2):
        raise InputError(f"--steps: {steps} is too few. It counts points, both ends included, so use 2 or more.")
    return [start] if start == end else [start + (end - start) * step / (steps - 1) for step in range(steps)]


def _finite(game: Game, option: str, value: Written) -> Fraction:
    if isinstance(end := end_point(game, option, value), Infinity):
        raise InputError(f"{option}: a sweep needs finite ends. Give a number, or use formula.")
    return fraction(end)


def _cause(game: Game, error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error).removeprefix(f"{game.name}: ")
    return f"{type(error).__name__}: {error}".removesuffix(": ")
