"""The strategy of one piece of a formula, decision by decision."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from halfstreet.analysis.formula import Formula, Piece
from halfstreet.model.betting import BettingGame
from halfstreet.model.functions import Function
from halfstreet.model.game import FiniteGame
from halfstreet.model.numbers import PLAYERS, Number
from halfstreet.model.play import Play
from halfstreet.model.sequence import Profile
from halfstreet.views.algebra import typeset_function, words
from halfstreet.views.betting import spot as title
from halfstreet.views.blocks import Equation, Table, Text
from halfstreet.views.parameter import moving

_FEW_HANDS = 8  # Up to here each hand has a row of its own.


class Spot(NamedTuple):
    header: Sequence[str]
    rows: Sequence[tuple[Equation, Sequence[Number]]]  # who, and how often they take each action
    name: str  # of the parameter

    def table(self) -> Table:
        never = Text("·", "faint")
        rows = [
            [f"  {label.text}", *(typeset_function(chance, self.name).text if chance else never for chance in mix)]
            for label, mix in self.rows
        ]
        return Table(self.header, rows)

    def latex(self) -> str:
        lines = [[label, *(typeset_function(chance, self.name) for chance in mix)] for label, mix in self.rows]
        head, *body = (" & ".join(cell.latex for cell in line) for line in [list(map(words, self.header)), *lines])
        columns = "l" + "c" * (len(self.header) - 1)
        return f"\\begin{{array}}{{{columns}}}\n  {head} \\\\ \\hline\n  " + " \\\\\n  ".join(body) + "\n\\end{array}"


def spots(piece: Piece, name: str) -> list[Spot]:
    game, strategy = piece._stretch.method.game, piece._stretch.answer.strategy
    if isinstance(game, BettingGame):
        return list(_betting(Play(game, strategy), name))
    if isinstance(game, FiniteGame):
        return list(_matrix(game, strategy, name))
    return []


def curves(formula: Formula, most: int) -> dict[str, list[Number | None]]:
    """What changes in the strategy, by piece, if that is little enough to draw."""
    tables = [{a: chance._function for a, chance in piece.strategy.items()} for piece in formula.pieces]
    columns = {address: [table.get(address) for table in tables] for table in tables for address in table}
    mixed = moving(a for a, column in columns.items() if any(isinstance(chance, Function) for chance in column))
    shown = mixed or moving(address for address, column in columns.items() if len(set(column) - {None}) > 1)
    return {address: columns[address] for address in shown} if len(shown) <= most else {}


def _betting(play: Play, name: str) -> Iterator[Spot]:
    """The decisions that come up, and those that would after one deviation in a small tree."""
    choices = sorted((node for node in play.game.tree.nodes if len(node.children) > 1), key=lambda n: len(n.path()))
    for node in choices:
        player = node.player or 0
        hands, mixes = play.game.deal.ranges[player], list(zip(*map(play.frequency, node.children)))
        present = [hand for hand, reach in enumerate(play.reach(node, player)) if reach]
        if present and (len(choices) <= 4 or any(play.reach(node, 1 - player))):
            runs = [
                list(run) for _, run in groupby(present, lambda hand: (mixes[hand], len(hands) > _FEW_HANDS or -hand))
            ]
            rows = [(words("–".join(hands[h].name for h in sorted({run[0], run[-1]}))), mixes[run[0]]) for run in runs]
            yield Spot([title(play, node), *(action.label for action in node.children)], rows[::-1], name)


def _matrix(game: FiniteGame, profile: Profile, name: str) -> Iterator[Spot]:
    for player in PLAYERS:
        for decision in game.decisions[player]:
            rows = [(words(action), [profile[player][s]]) for action, s in zip(decision.actions, decision.sequences)]
            yield Spot([game.players[player], "plays"], rows, name)
