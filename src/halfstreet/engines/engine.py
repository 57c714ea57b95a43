"""What every engine does. Studies are written against this, and `chooser` picks the engine for them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from halfstreet.engines.exact.expansion import Expansion
from halfstreet.engines.parametric import Method
from halfstreet.errors import LimitError
from halfstreet.games.game import Game
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import Figure, Number, fraction
from halfstreet.seats import Pair, Player
from halfstreet.strategy.bounds import Bound, frequency
from halfstreet.strategy.frequencies import Fixed
from halfstreet.strategy.locks import UNLOCKED, Locks
from halfstreet.strategy.play import Play
from halfstreet.strategy.profile import Profile
from halfstreet.strategy.solution import Solution


class Tradeoff(NamedTuple):
    """A way to play a known opponent."""

    profile: Profile  # with that opponent in it
    value: Figure
    worst_case: Figure
    error: Figure = Fraction(0)  # no strategy is better than this one by more, by the measure that it was chosen by


class Hedge(ABC):
    """The strategies of one player that trade gain against a known opponent for their worst case.

    Each is a restricted Nash response (Johanson, Zinkevich and Bowling, "Computing robust counter-strategies", 2007).
    """

    most_corners: int  # of its frontier that are worth the wait
    caveat = ""  # where it does not choose among all strategies: words that follow "The safe exploit"

    @abstractmethod
    def best(self, weight: Figure, tidy: bool = False) -> Tradeoff:
        """The most for the worst case plus `weight` times the value. If `tidy`, of equals the one to show."""


class Engine(ABC):
    """It solves a game, evaluates a profile, and finds a best response. It keeps nothing that changes an answer."""

    exact: ClassVar[bool]  # whether it counts in `Fraction`s

    @classmethod
    def figure(cls, number: Number) -> Figure:
        """One of a game's numbers, as the engine counts."""
        return fraction(number) if cls.exact else float(number)

    @abstractmethod
    def solve(self, game: Game, locks: Pair[Locks] = UNLOCKED) -> Solution:
        """An equilibrium within the locks, with what best responses gain against it."""

    @abstractmethod
    def evaluate(self, profile: Profile) -> Play: ...

    @abstractmethod
    def respond(self, profile: Profile, player: Player, kept: Fixed | None = None) -> Profile:
        """The profile in which the player does what they feel is best at every decision, but for what is `kept`."""

    @abstractmethod
    def hedge(self, known: Profile, player: Player, landmarks: Iterable[Profile]) -> Hedge:
        """Against the opponent in `known`, whose game is zero-sum. It can play as each of the `landmarks` does."""

    def refine(self, profile: Profile, player: Player, decision: Decision, locks: Locks) -> Profile:
        """The same profile, on hands fine enough to meet locks on one decision at the least cost."""
        return profile

    def fit(self, solution: Solution, bounds: Sequence[Bound]) -> Solution | None:
        """This equilibrium or, if the engine can search from it, another of its game that keeps within the bounds."""
        return solution if all(bound.allows(frequency(solution.spots, bound.address)) for bound in bounds) else None

    def accuracy(self, game: Game) -> Figure:
        """The exploitability, in chips, at which it stops."""
        return Fraction(0)

    # What only exact arithmetic can do. An engine that cannot says what to use.

    def expansion(self, game: Game) -> Expansion | None:
        """The sequence form that it solves the game on, if it does."""
        return None

    def follow(self, game: Game, name: str, like_solve: bool) -> Method:
        """For a game whose numbers are functions of a parameter. `like_solve`: of several values, that of `solve`."""
        raise LimitError(f"{game.name}: CFR can follow no formula in {name}. Use a smaller game, or sweep.")

    @abstractmethod
    def solve_all(self, game: Game, locks: Pair[Locks] = UNLOCKED) -> Solution:
        """As `solve`, with `spans` or `equilibria`."""
