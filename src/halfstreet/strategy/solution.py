"""A pair of strategies with everything that users ask about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from halfstreet.engines.exact.form import Profile, values
from halfstreet.engines.exact.response import played_values
from halfstreet.formats import files
from halfstreet.formats.strategies import SOLUTION_FORMAT
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.rationals import Figure, Number, figure
from halfstreet.result import Json, Result, plain
from halfstreet.seats import PLAYERS, Pair, both
from halfstreet.strategy import ev as money
from halfstreet.strategy.lines import Line, line
from halfstreet.strategy.play import Play


@dataclass(frozen=True)
class Mistake:
    """An action that a best response would not take. `cost` is its part of that player's gain."""

    player: int  # 1 or 2
    address: str
    better: str
    cost: Figure


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Solution(Result):
    """What `solve` and `check` return. The figures that only betting games have are None in other games."""

    game: Game
    exact: bool
    values: Pair[Figure]
    felt_values: Pair[Figure]
    gains: Pair[Figure]
    ev: money.Convention = "net"
    locks: Mapping[str, Figure] = field(default_factory=dict)
    spans: Mapping[str, Pair[Figure]] | None = None
    equilibria: Sequence["Solution"] | None = None
    components: Sequence[Sequence[int]] | None = None  # of `equilibria`, by index: the largest convex sets
    mistakes: Sequence[Mistake] | None = None  # from `check`, the dearest first
    iterations: int | None = None
    seconds: float | None = None
    notes: Sequence[str] = ()
    _played: FiniteGame  # the game that `_profile` is a profile of
    _profile: Profile
    _play: Play | None = None
    _interrupted: bool = False  # by Ctrl-C, after which CFR gives its answer so far

    _view = "solutions.solution:page"

    @property
    def parameters(self) -> dict[str, Figure]:
        return self.game.parameters

    @property
    def exploitability(self) -> Figure:
        return (self.gains[0] + self.gains[1]) / 2

    @cached_property
    def strategy(self) -> Mapping[str, Figure]:
        addresses = self._played.addresses
        return {a: figure(chance) for p in PLAYERS for a, chance in zip(addresses[p][1:], self._profile[p][1:])}

    @cached_property
    def action_values(self) -> Mapping[str, Figure]:
        if self._play:
            return dict(money.action_values(self._play, self.ev))
        form, found = self._played.form, dict[str, Figure]()
        for player in PLAYERS if form.endings else ():
            opposing = form.plan(1 - player, self._profile[1 - player])
            worths, chances = (
                played_values(form, player, payoff[player].against(opposing), self._profile[player])
                for payoff in (form.money, form.endings or form.money)
            )
            figures = zip(self._played.addresses[player], worths, chances)
            found |= {address: figure(worth / chance) for address, worth, chance in figures if address and chance}
        return found

    @cached_property
    def lines(self) -> Mapping[str, Line] | None:
        return {node.line: line(self._play, node) for node in self._play.game.tree.nodes} if self._play else None

    @cached_property
    def hand_values(self) -> Pair[Mapping[str, Figure]] | None:
        play = self._play
        return both(lambda player: money.hand_values(play, player, self.ev)) if play else None

    @cached_property
    def equity(self) -> Pair[Figure] | None:
        return line(self._play, self._play.game.tree.root).equity if self._play else None

    @property
    def pot_share(self) -> Pair[Figure] | None:
        return both(lambda player: self.values[player] + self._pot / 2) if self._play else None

    @property
    def ex_showdown(self) -> Pair[Figure] | None:
        equity = self.equity
        return equity and both(lambda player: self.values[player] + self._pot / 2 - self._pot * equity[player])

    @property
    def _pot(self) -> Figure:
        return figure(self._play.number(self._play.game.tree.rules.pot)) if self._play else 0

    def to_json(self) -> Json:
        keys = (
            "parameters ev exact values pot_share ex_showdown felt_values gains exploitability iterations seconds "
            "strategy action_values hand_values equity lines spans components mistakes"
        )
        parts = {key: part for key in keys.split() if (part := getattr(self, key)) is not None}
        parts |= {key: part for key in ("locks", "notes") if (part := getattr(self, key))}
        document = {"format": SOLUTION_FORMAT, "game": self.game.name, **plain(parts)}
        if self.equilibria is not None:
            document["equilibria"] = [equilibrium.to_json() for equilibrium in self.equilibria]
        return document

    def save(self, path: str | PathLike[str]) -> None:
        """Write the solution as JSON, which `check` reads as a strategy."""
        files.write(Path(path), self.json_text())

    def __repr__(self) -> str:
        return f"<solution of {self.game.name}: values {self.values[0]}, {self.values[1]}>"


def appraise(game: FiniteGame, profile: Profile, gains: Pair[Number], ev: money.Convention = "net") -> Solution:
    """The exact solution record of a profile whose `gains` have been found by best response."""
    form = game.form
    plans = form.plans(profile)
    won = values(form.money, plans)
    felt = won if all(form.felt[p] is form.money[p] for p in PLAYERS) else values(form.felt, plans)
    return Solution(
        game=game,
        exact=True,
        values=both(lambda player: figure(won[player])),
        felt_values=both(lambda player: figure(felt[player])),
        gains=both(lambda player: figure(gains[player])),
        ev=ev,
        _played=game,
        _profile=profile,
        _play=Play(game, profile) if isinstance(game, BettingGame) else None,
    )
