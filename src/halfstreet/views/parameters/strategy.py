"""The strategy of a formula: piece by piece in tables, and along the parameter as curves."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from halfstreet.engines.exact.form import Profile
from halfstreet.engines.interval.strategies import Region
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.functions import Function, right_of
from halfstreet.numbers.rationals import Number
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy.play import Play
from halfstreet.study.parameters.formula import Formula, Piece
from halfstreet.views.algebra import indexed, row, typeset_function
from halfstreet.views.media import latex
from halfstreet.views.media.blocks import Equation, Table, Text
from halfstreet.views.parameters.parameter import moving
from halfstreet.views.solutions.hands import between
from halfstreet.views.solutions.hands import spot as title

Rows: TypeAlias = Sequence[tuple[Equation, Sequence[Number]]]  # who, and how often they take each action
Curves: TypeAlias = dict[str, list[Number | None]]  # by piece; None where the piece has no such thing

_FEW_HANDS = 8  # Up to here each hand has a row of its own.
_FEW_DECISIONS = 4  # Up to here even those are shown that the opponent never leads to.
_LONGEST_THRESHOLD = 32  # characters


class Spot(NamedTuple):
    """One decision."""

    header: Sequence[str]
    rows: Rows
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
        head, *body = (" & ".join(cell.latex for cell in line) for line in [list(map(_words, self.header)), *lines])
        columns = "l" + "c" * (len(self.header) - 1)
        return f"\\begin{{array}}{{{columns}}}\n  {head} \\\\ \\hline\n  " + " \\\\\n  ".join(body) + "\n\\end{array}"


def spots(piece: Piece, name: str) -> list[Spot]:
    game, strategy = piece._stretch.method.game, piece._stretch.answer.strategy
    if isinstance(game, UniformGame):
        return _by_span(game, piece, name)
    if isinstance(game, BettingGame):
        play = Play(game, strategy)
        shown = _decisions(game.tree, lambda node, player: any(play.reach(node, player)))
        return [_spot(play, node, _hands(play, node), name) for node in shown]
    assert isinstance(game, FiniteGame)
    return list(_matrix(game, strategy, name))


def _spot(play: Play, node: Node, rows: Rows, name: str) -> Spot:
    return Spot([title(play, node), *(action.label for action in node.children)], rows[::-1], name)


def _by_span(game: UniformGame, piece: Piece, name: str) -> list[Spot]:
    """Where thresholds are too long to stand in the rows, they get names, and a table of their own."""
    play, regions = Play(game.one_hand, ((), ())), _regions(piece)
    ends = {end: typeset_function(end, name) for held in regions.values() for span, _ in held for end in span}
    key = []
    if any(len(end.text) > _LONGEST_THRESHOLD for end in ends.values()):
        with right_of(piece._stretch.low):
            rising = sorted(end for end in ends if isinstance(end, Function))
        ends |= {end: indexed("t", number) for number, end in enumerate(rising, 1)}
        key = [Spot(["Threshold", "hand"], [(ends[end], [end]) for end in reversed(rising)], name)]

    def rows(held: Sequence[Region]) -> Rows:
        return [(row([ends[span.low], _words(" to "), ends[span.high]]), mix) for span, mix in held]

    return [*(_spot(play, node, rows(held), name) for node, held in regions.items()), *key]


def curves(formula: Formula, most: int) -> Curves:
    """What changes in the strategy, if that is little enough to draw: thresholds, or else frequencies."""
    if isinstance(formula.game, UniformGame):
        found = _by_piece([dict(_thresholds(piece)) for piece in formula.pieces])
    else:
        every = _by_piece([{a: chance._function for a, chance in p.strategy.items()} for p in formula.pieces])
        mixed = moving(a for a, column in every.items() if any(isinstance(chance, Function) for chance in column))
        shown = mixed or moving(address for address, column in every.items() if len(set(column) - {None}) > 1)
        found = {address: every[address] for address in shown}
    return found if len(found) <= most else {}


def _words(text: str) -> Equation:
    return Equation(text, rf"\text{{{latex.escape(text)}}}", f"<mtext>{escape(text)}</mtext>")


def _by_piece(tables: Sequence[dict[str, Number]]) -> Curves:
    return {key: [table.get(key) for table in tables] for key in dict.fromkeys(k for table in tables for k in table)}


def _decisions(tree: PublicTree, leads: Callable[[Node, Player], bool]) -> list[Node]:
    """The decisions to show, in the order of play. `leads` tells whether a player's own choices lead to one."""
    every = tree.choices()
    is_small = len(every) <= _FEW_DECISIONS
    return [node for node in every if all(leads(node, p) or (is_small and p != node.player) for p in PLAYERS)]


def _hands(play: Play, node: Node) -> Rows:
    player = node.player or 0
    hands, mixes = play.game.deal.ranges[player], list(zip(*map(play.frequency, node.children)))
    present = [hand for hand, reach in enumerate(play.reach(node, player)) if reach]
    runs = (list(run) for _, run in groupby(present, lambda hand: mixes[hand] if len(hands) > _FEW_HANDS else hand))
    return [(_words(between(hands[run[0]].name, hands[run[-1]].name)), mixes[run[0]]) for run in runs]


def _matrix(game: FiniteGame, profile: Profile, name: str) -> Iterator[Spot]:
    for player in PLAYERS:
        for decision in game.decisions[player]:
            rows = [(_words(action), [profile[player][s]]) for action, s in zip(decision.actions, decision.sequences)]
            yield Spot([game.players[player], "plays"], rows, name)


def _regions(piece: Piece) -> dict[Node, list[Region]]:
    """By decision, the regions in which some hand's own choices lead there."""
    game, strategy = piece._stretch.method.game, piece._stretch.answer.strategy
    assert isinstance(game, UniformGame)

    def held(node: Node, player: Player) -> list[Span]:
        action = game.tree.nodes[node.last[player]]
        if not action.parent:
            return [game.ranges[player]]
        taking = [span for span, mix in strategy[action.parent] if mix[action.parent.children.index(action)]]
        before = held(action.parent, player)
        return [cell for cell in game.cells(taking + before) if _meets(cell, taking) and _meets(cell, before)]

    def reached(node: Node) -> list[Region]:
        spans = held(node, node.player or 0)
        return [region for region in strategy[node] if _meets(region.span, spans)]

    with right_of(piece._stretch.low):
        return {node: reached(node) for node in _decisions(game.tree, lambda node, player: bool(held(node, player)))}


def _meets(span: Span, others: Iterable[Span]) -> bool:
    return any(map(span.meets, others))


def _thresholds(piece: Piece) -> Iterator[tuple[str, Number]]:
    seen = Counter[str]()
    for node, regions in _regions(piece).items():
        for pair in pairwise(regions):
            below, above = ("/".join(a.label for a, chance in zip(node.children, mix) if chance) for _, mix in pair)
            change = f"{below} below, {above} above"
            label = f"{node.line}: {change}" if node.line else change
            yield label + "′" * seen[label], pair[1].span.low
            seen[label] += 1
