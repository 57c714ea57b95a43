"""The result of `exploit`: ways to play an opponent, each with what it gains and what it risks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from halfstreet.display import FRACTIONS, Notation
from halfstreet.games.game import Game
from halfstreet.numbers.rationals import Figure
from halfstreet.result import Json, Result, plain
from halfstreet.strategy.ev import Convention
from halfstreet.strategy.spots import Spots


@dataclass(frozen=True)
class Stance:
    strategy: Mapping[str, Figure]  # the exploiter's alone, on the streets shown
    value: Figure  # net money against what was seen
    worst_case: Figure  # net money against the opponent who minimises it
    spots: Spots = field(repr=False, compare=False)  # of the play against what was seen


@dataclass(frozen=True)
class Corner:
    """The most that can be earned for one amount of risk. Between corners, gain is linear in risk."""

    risk: Figure
    value: Figure
    worst_case: Figure


@dataclass(frozen=True, kw_only=True)
class Exploit(Result):
    game: Game
    player: int  # the exploiter, 1 or 2
    exact: bool
    accuracy: Figure  # the exploitability at which the engine stops; a smaller gain means nothing
    ev: Convention
    seen: Mapping[str, Figure]
    equilibrium: Stance
    maximal: Stance
    safe: Stance | None = None
    risk: Figure | None = None
    frontier: Sequence[Corner] | None = None
    notes: Sequence[str] = ()
    _notation: Notation = FRACTIONS  # that of the risk

    @property
    def stances(self) -> dict[str, Stance]:
        """From the safest to the greediest."""
        named = {"equilibrium": self.equilibrium, "safe": self.safe, "maximal": self.maximal}
        return {name: stance for name, stance in named.items() if stance}

    @property
    def streets_shown(self) -> int | None:
        """How many streets each `strategy` lists, if not all. A stance's `spots` reach the rest."""
        return self.game.streets_shown

    def to_json(self) -> Json:
        keys = "player", "exact", "ev", "seen", "risk", "frontier", "streets_shown", "notes"
        facts = {key: part for key in keys if (part := getattr(self, key)) not in (None, (), [])}
        stances = {name: self._entry(stance) for name, stance in self.stances.items()}
        return {"game": self.game.name, **plain({"parameters": self.game.parameters, **facts, **stances})}

    def _entry(self, stance: Stance) -> dict[str, object]:
        entry = {key: getattr(stance, key) for key in ("strategy", "value", "worst_case")}
        hand_values = stance.spots.at("").hand_values
        by_hand = {"hand_values": hand_values[self.player - 1]} if hand_values else {}
        return entry | {"gain": stance.value - self.equilibrium.value} | by_hand
