"""A matrix game: one player picks a row while the other picks a column."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeAlias

from halfstreet.games.bias import Bias
from halfstreet.games.extensive import InformationSet, Outcome, Tree
from halfstreet.games.game import Game, Kind
from halfstreet.games.positions import Decision, Pays, Position
from halfstreet.numbers.expressions import check_denominators
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.result import Json, plain
from halfstreet.seats import PLAYERS, Pair, Player, both, seated

Cells: TypeAlias = Sequence[Sequence[Pair[Number]]]  # by row and column: what each player gets


@dataclass(eq=False, slots=True)
class _Pick:
    """The start, a row, or a cell."""

    index: int
    sequences: Pair[int]
    player: Player | None = None
    decision: Decision | None = None
    children: Sequence["_Pick"] = ()
    odds: Sequence[Number] = ()
    dealt: tuple[str, ...] = ()
    chance: Number = field(default_factory=lambda: ONE)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class MatrixGame(Game):
    """Player 2 moves second, but does not see the row. Strategy number `k`, counted from 0, is sequence `k + 1`."""

    strategies: Pair[tuple[str, ...]]  # the rows' names and the columns'
    money: Cells
    altruism: Number = ZERO  # each feels their own payoff plus this much of the other's

    def __post_init__(self) -> None:
        check_denominators(payoff for row in self.money for cell in row for payoff in cell)
        if self.altruism:
            shares = ((p, end, self._pays(end, 1 - p).tie) for end in self.endings() for p in PLAYERS)
            biases = [Bias(player, end.index, (None, None), self.altruism * paid) for player, end, paid in shares]
            object.__setattr__(self, "biases", biases)

    def unbiased(self) -> Self:
        return replace(self, altruism=ZERO, biases=()) if self.altruism else self

    @cached_property
    def felt(self) -> Cells:
        if not (w := self.altruism):
            return self.money
        return [[(one + w * two, two + w * one) for one, two in row] for row in self.money]

    @cached_property
    def kind(self) -> Kind:
        first, *others = (one + two for row in self.felt for one, two in row)
        zero_sum = self.protagonist is not None or all(other == first for other in others)
        return Kind(dynamic=False, private_information=False, zero_sum=zero_sum)

    @cached_property
    def positions(self) -> Sequence[Position]:
        first, second = both(lambda player: Decision(f"{player + 1}:", self.strategies[player], parent=0, first=1))
        rows: list[_Pick] = []
        found = [_Pick(0, (0, 0), 0, first, rows)]
        for row in first.sequences:
            cells = [_Pick(len(found) + column, (row, column)) for column in second.sequences]
            rows.append(_Pick(len(found), (row, 0), 1, second, cells))
            found += [rows[-1], *cells]
        return found

    def _pays(self, ending: Position, player: Player) -> Pays:
        row, column = ending.sequences
        return Pays.flat(self.money[row - 1][column - 1][player])

    @cached_property
    def extensive(self) -> Tree:
        first, second = both(lambda player: InformationSet(player, 1, "", self.strategies[player]))
        tree = Tree()
        tree.add(first)
        for row in self.felt:
            tree.add(second)
            for payoffs in row:
                tree.add(None, Outcome(payoffs))
        return tree

    @property
    def extensive_size(self) -> int:
        return 1 + len(self.strategies[0]) * (1 + len(self.strategies[1]))

    def best_responses(self, player: Player) -> set[Pair[int]]:
        """The cells, as row and column, where the player could feel no better with another strategy."""
        found: set[Pair[int]] = set()
        for other, options in enumerate(zip(*own_side(self.felt, player))):
            best = max(options)
            found.update(seated(player, own, other) for own, payoff in enumerate(options) if payoff == best)
        return found

    def _details(self) -> Json:
        rows, columns = self.strategies
        table: Json = plain({"rows": rows, "columns": columns, "payoffs": self.money, "altruism": self.altruism})
        return table


def own_side(cells: Cells, player: Player) -> list[list[Number]]:
    """The player's payoffs, by their own strategy and then the opponent's."""
    return [[cell[player] for cell in line] for line in (zip(*cells) if player else cells)]
