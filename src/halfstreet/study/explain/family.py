"""A game's other equilibria, where it is small enough to find them all."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from halfstreet.engines.exact.extremes import Spans, spans
from halfstreet.games.matrix import MatrixGame
from halfstreet.numbers.rationals import Figure, figure
from halfstreet.seats import PLAYERS, Pair, both
from halfstreet.strategy.solution import Solution
from halfstreet.study.explain.choices import Choices
from halfstreet.study.solve import solve

_MOST_SEQUENCES = 300
_MOST_STRATEGIES = 6  # of a player, in a general-sum matrix


class Family:
    def __init__(self, choices: Choices) -> None:
        self.choices, form = choices, choices.form
        self._spans: Pair[Spans] = spans(form) if form.constant_sum and sum(form.sizes) <= _MOST_SEQUENCES else ({}, {})

    @cached_property
    def actions(self) -> Pair[set[int]]:
        """The actions that are not dominated and whose frequency differs between equilibria."""
        return both(lambda player: set(self._varying(player)) - self.choices.removed[player])

    @property
    def spans(self) -> dict[str, Pair[Figure]] | None:
        """Of two actions that vary together, only the second. Empty for the only equilibrium; None if unknown."""
        addresses = self.choices.game.addresses
        found = {
            addresses[player][sequence]: (figure(least), figure(most))
            for player in PLAYERS
            for varying in self._decisions(player)
            for sequence in (varying[1:] if len(varying) == 2 else varying)
            for least, most in [self._spans[player][sequence]]
        }
        return found if any(self._spans) else None

    @property
    def others(self) -> list[Mapping[str, Figure]]:
        shown = self.choices.solution.strategy
        return [{a: p for a, p in each.strategy.items() if p} for each in self._equilibria if each.strategy != shown]

    @property
    def mixed(self) -> Solution | None:
        """An equilibrium in which somebody mixes, and nobody takes a dominated action."""
        for each in self._equilibria:
            played = [(p, s) for p in PLAYERS for s, chance in enumerate(each._profile[p]) if s and chance]
            if len(played) > len(PLAYERS) and not any(s in self.choices.removed[p] for p, s in played):
                return each
        return None

    @cached_property
    def _equilibria(self) -> Sequence[Solution]:
        game = self.choices.game
        if (
            isinstance(game, MatrixGame)
            and not game.kind.zero_sum
            and max(map(len, game.strategies)) <= _MOST_STRATEGIES
        ):
            return solve(game, all=True).equilibria or ()
        return ()

    def _decisions(self, player: int) -> list[list[int]]:
        """For each decision that comes up in the solution or along other equilibrium actions: those that vary."""
        spans = self._spans[player]
        possible = {sequence for sequence, (_, most) in spans.items() if most}
        live = self.choices.live(player, possible - self.choices.removed[player])
        return [[s for s in decision.sequences if s in spans and spans[s][0] != spans[s][1]] for decision, _ in live]

    def _varying(self, player: int) -> list[int]:
        return [sequence for varying in self._decisions(player) for sequence in varying]
