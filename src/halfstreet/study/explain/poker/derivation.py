"""A poker game's steps: with its deals, its ranges and its prices, and after CFR with nothing but those."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from halfstreet.engines.exact.dominance.poker import dominated
from halfstreet.games.poker.game import PokerGame
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.strategy.spots import PokerSpots
from halfstreet.study.explain.choices import Choices
from halfstreet.study.explain.derivation import Derivation
from halfstreet.study.explain.indifference import Writer, has_few_hands
from halfstreet.study.explain.poker import deals
from halfstreet.study.explain.poker.boundaries import boundaries
from halfstreet.study.explain.poker.indifference import PokerWriter
from halfstreet.study.explain.poker.prices import Viewpoint, prices
from halfstreet.study.explain.poker.ranges import holdings, ranges
from halfstreet.study.explain.poker.reasons import PokerReasons
from halfstreet.study.explain.reduction import pure_strategies, reduction
from halfstreet.study.explain.steps import Balance, Dominance, Reduction, Setup, Value


class PokerDerivation(Derivation):
    game: PokerGame

    @cached_property
    def start(self) -> PokerSpot:
        return PokerSpots(self.solution.spots.play, self.game, self.solution.ev).start

    def setup(self) -> Setup:
        return deals.setup(self.game, self.solution.ev)

    @cached_property
    def dominance(self) -> Dominance | None:
        if not self.expansion:
            return None
        removals = dominated(self.game, spared=both(self.freedom.locked_hands))
        return Dominance(list(PokerReasons(self.game, self.solution.ev).rounds(removals)))

    def reduction(self, choices: Choices) -> Reduction | None:
        """The boldest strategies come first."""
        pure = pure_strategies(choices, self.most_cells)
        offsets = both(lambda player: deals.mean_allowance(self.game, player, self.solution.ev))
        return pure and reduction(choices, (pure[0][::-1], pure[1][::-1]), offsets)

    def balance(self) -> Balance:
        equations, few = self.equations(), has_few_hands(self.game)
        edges = () if equations and few else boundaries(self.start, self.freedom)
        return replace(equations or Balance(), boundaries=edges, ranges=ranges(self.start, self.name, by_hand=few))

    def value(self) -> Value:
        held = both(lambda player: holdings(self.start, player, self.name))
        return replace(super().value(), holdings=held, prices=list(prices(self.start, both(self.viewpoints))))

    def writer(self, choices: Choices, family: Pair[set[int]]) -> Writer:
        return PokerWriter(self.game, choices, family)

    def name(self, player: Player, hands: Sequence[int]) -> str:
        return self.game.cards.name(player, hands)

    def viewpoints(self, player: Player) -> list[Viewpoint]:
        return [Viewpoint(self.start, [hand.name for hand in self.game.cards.ranges[player]])]


class DrawDerivation(PokerDerivation):
    """With cards to come no deal has one showdown, on which dominance, the equations and the prices all rest."""

    def setup(self) -> Setup:
        return Setup()

    @cached_property
    def dominance(self) -> None:
        return None

    @cached_property
    def family(self) -> None:
        return None

    def reduction(self, choices: Choices) -> None:
        return None

    def balance(self) -> Balance:
        edges, few = boundaries(self.start, self.freedom), has_few_hands(self.game)
        return Balance(boundaries=edges, ranges=ranges(self.start, self.name, by_hand=few))

    def value(self) -> Value:
        return Value(self.solution.values, holdings=both(lambda player: holdings(self.start, player, self.name)))
