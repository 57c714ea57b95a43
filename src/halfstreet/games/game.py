"""What every kind of game has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from halfstreet.engines.exact.form import Decision, SequenceForm
from halfstreet.games.names import Names
from halfstreet.numbers.expressions import Parameters
from halfstreet.numbers.rationals import Figure, figure
from halfstreet.result import Json, Result, plain
from halfstreet.seats import PLAYERS, Pair, Player, both


@dataclass(frozen=True)
class Origin:
    """Where a game came from, and how to read it again with other parameters."""

    name: str  # in the catalog, or of the file
    text: str
    suffix: str  # names the format
    parse: Callable[["Origin"], "Game"]
    settings: Mapping[str, object] = field(default_factory=dict)  # the parameters that the user set

    def read(self) -> "Game":
        return self.parse(self)


@dataclass(frozen=True)
class Kind:
    dynamic: bool  # somebody acts after seeing an action
    private_information: bool  # somebody holds a hidden card or type
    zero_sum: bool  # felt payoffs add up to a constant


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Game(Result, ABC):
    """A two-player game with its parameters set. `halfstreet.load` makes one."""

    origin: Origin
    title: str = ""
    about: str = ""
    players: Pair[str] = ("Player 1", "Player 2")
    arguments: Parameters = field(default_factory=dict)  # every parameter's value

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def parameters(self) -> dict[str, Figure]:
        return {name: figure(value) for name, value in self.arguments.items()}

    def with_parameters(self, /, **settings: object) -> "Game":
        """The same game with some parameters changed."""
        return replace(self.origin, settings={**self.origin.settings, **settings}).read()

    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    def to_json(self) -> Json:
        facts = {"title": self.title, "about": self.about, "players": self.players, "kind": self.kind}
        return {"game": self.name, **plain({"parameters": self.parameters, **facts})}

    def __repr__(self) -> str:
        return f"<game {self.name}{''.join(f', {name}={value}' for name, value in self.arguments.items())}>"


class FiniteGame(Game):
    """A game with finitely many decisions, and so with a sequence form."""

    @cached_property
    @abstractmethod
    def form(self) -> SequenceForm: ...

    @cached_property
    def decisions(self) -> Pair[Sequence[Decision]]:
        return self.form.decisions

    @cached_property
    def addresses(self) -> Pair[list[str]]:
        """Each sequence's address. The empty sequence has none."""
        return both(lambda player: [""] + [a for decision in self.decisions[player] for a in decision.addresses])

    def find(self, address: str) -> tuple[Player, int]:
        """The player and sequence that an address names."""
        return self._index.find(address)

    @cached_property
    def _index(self) -> Names[tuple[Player, int]]:
        return Names("address", {a: (p, s) for p in PLAYERS for s, a in enumerate(self.addresses[p]) if s})
