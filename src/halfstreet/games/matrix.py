"""A matrix game: one player picks a row while the other picks a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from halfstreet.engines.exact.form import Decision, Payoff, SequenceForm
from halfstreet.games.game import FiniteGame, Kind
from halfstreet.numbers.expressions import check_denominators
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.result import Json, plain
from halfstreet.seats import Pair, Player, both, seated

Cells: TypeAlias = Sequence[Sequence[Pair[Number]]]  # by row and column: what each player gets


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MatrixGame(FiniteGame):
    """A player's strategy number `k`, counted from 0, is their sequence `k + 1`."""

    strategies: Pair[tuple[str, ...]]  # the rows' names and the columns'
    money: Cells
    altruism: Number = ZERO  # each feels their own payoff plus this much of the other's

    _view = "games.matrix:page"

    def __post_init__(self) -> None:
        check_denominators(payoff for row in self.money for cell in row for payoff in cell)

    @cached_property
    def felt(self) -> Cells:
        if not (w := self.altruism):
            return self.money
        return [[(one + w * two, two + w * one) for one, two in row] for row in self.money]

    @cached_property
    def kind(self) -> Kind:
        first, *others = (one + two for row in self.felt for one, two in row)
        return Kind(dynamic=False, private_information=False, zero_sum=all(other == first for other in others))

    @cached_property
    def form(self) -> SequenceForm:
        decisions = both(lambda player: [Decision(f"{player + 1}:", self.strategies[player], parent=0, first=1)])
        money = _payoffs(self.money)
        felt = money if self.felt is self.money else _payoffs(self.felt)
        endings = _payoffs([[(ONE, ONE)] * len(row) for row in self.money])
        return SequenceForm(decisions, money, felt, self.kind.zero_sum, endings)

    def best_responses(self, player: Player) -> set[Pair[int]]:
        """The cells, as row and column, where the player could feel no better with another strategy."""
        found: set[Pair[int]] = set()
        for other, options in enumerate(zip(*own_side(self.felt, player))):
            best = max(options)
            found.update(seated(player, own, other) for own, payoff in enumerate(options) if payoff == best)
        return found

    def to_json(self) -> Json:
        rows, columns = self.strategies
        table = {"rows": rows, "columns": columns, "payoffs": self.money, "altruism": self.altruism}
        return {**super().to_json(), **plain(table)}


def own_side(cells: Cells, player: Player) -> list[list[Number]]:
    """The player's payoffs, by their own strategy and then the opponent's."""
    return [[cell[player] for cell in line] for line in (zip(*cells) if player else cells)]


def _payoffs(cells: Cells) -> Pair[Payoff]:
    def of(player: Player) -> Payoff:
        lines = own_side(cells, player)
        return Payoff([{}, *({other: won for other, won in enumerate(line, 1) if won} for line in lines)])

    return both(of)
