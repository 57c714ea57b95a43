"""A [0,1] game and its strategies: a bar from 0 to 1 for each decision, and the thresholds beneath."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from halfstreet.engines.interval.engine import ContinuousSolution
from halfstreet.games.cards.interval import EVERY_HAND, Span, SpanBias, UniformGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ONE, Number
from halfstreet.seats import PLAYERS
from halfstreet.strategy import lines
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import counted, decimal, is_short, number
from halfstreet.views.games import outline as any_game
from halfstreet.views.games import poker as betting_game
from halfstreet.views.media.blocks import Beside, Cell, Heading, Lines, Page, Table, Text
from halfstreet.views.solutions import hands as betting

_BAR = 60  # characters from 0 to 1
_GLYPHS = {"fold": "·", "check": "░", "call": "▒", "bet": "█", "raise": "▓", "mix": "▚"}


class Stretch(NamedTuple):
    """Neighbouring hands that face a decision and play it alike."""

    span: Span
    hands: Sequence[int]  # of the finite game that is played
    mix: dict[Node, Number]  # the actions that they take


def page(game: UniformGame) -> Page:
    held = " ".join(f"{game.players[p]} holds a number drawn evenly from {_span(game.ranges[p])}." for p in PLAYERS)
    turns = [sum(len(node.children) > 1 for node in game.tree.turns(player)) for player in PLAYERS]
    return [
        betting_game.heading(game, game.tree),
        *any_game.outline(
            game,
            information=f"Each sees their own hand and every action. {held} The higher number wins.",
            strategies=" ".join(f"{game.players[p]}: {counted(turns[p], 'decision')} for every hand." for p in PLAYERS),
            payoffs=betting_game.payoffs(game.tree),
        ),
        *_biases(game),
        *betting_game.tree_blocks(game, game.tree),
        Text(f"Size: {counted(len(game.tree.nodes), 'node')}."),
    ]


def _biases(game: UniformGame) -> Page:
    def row(bias: SpanBias) -> list[Cell]:
        spans = (_span(bias.spans[player]) for player in (bias.node.actor, 1 - bias.node.actor))
        return [game.players[bias.player], bias.node.line, *spans, number(bias.amount)]

    header = ["Bias of", "on", "with", "against", "feels"]
    return [Table(header, list(map(row, game.biases)), labels=4)] if game.biases else []


def solution_blocks(solution: Solution, details: bool) -> Page:
    assert isinstance(solution, ContinuousSolution)
    play = solution._play
    shown, rest = betting.decisions(play, details)
    rows = {node: row for node in shown if (row := stretches(solution, node, everyone=details))}
    return [
        betting_game.heading(solution.game, solution.game.tree),
        *_bars(solution, rows),
        Beside([_strategy(solution, node, row) for node, row in rows.items()]),
        *rest,
        *betting.wagers(play, shown),
        *(_thresholds(solution) + _action_values(solution, shown) if details else []),
        *(betting.line_blocks(solution, play) if details else []),
    ]


def stretches(solution: ContinuousSolution, node: Node, everyone: bool = False) -> list[Stretch]:
    """Weakest first. Hands whose own choices never lead to the decision are left out, unless `everyone` is wanted."""
    play, spans = solution._play, solution._spans(node.player or 0)
    reach, columns = play.reach(node, node.player or 0), [play.frequency(action) for action in node.children]

    def mix(hand: int) -> dict[Node, Number]:
        return {a: c[hand] for a, c in zip(node.children, columns) if c[hand] and (reach[hand] or everyone)}

    runs = ((taken, list(run)) for taken, run in groupby(range(len(spans)), key=mix) if taken)
    return [Stretch(Span(spans[run[0]].low, spans[run[-1]].high), run, taken) for taken, run in runs]


def _bars(solution: ContinuousSolution, rows: dict[Node, list[Stretch]]) -> Page:
    drawn = [line for node, row in rows.items() for line in (betting.spot(solution._play, node), f"0 {_bar(row)} 1")]
    kinds = {_kind(stretch) for row in rows.values() for stretch in row}
    key = "   ".join(f"{glyph} {kind}" for kind, glyph in _GLYPHS.items() if kind in kinds)
    return [Lines([*drawn, f"  {key}"])] if rows else []


def _bar(row: Sequence[Stretch]) -> str:
    """Every stretch gets at least one character, however narrow it is, unless they are too many for that."""
    if len(row) > _BAR // 2:
        middles = ((2 * place + 1) * ONE / (2 * _BAR) for place in range(_BAR))
        return "".join(next((_GLYPHS[_kind(s)] for s in row if s.span.low <= x < s.span.high), " ") for x in middles)
    bar = ""
    for later, stretch in zip(reversed(range(len(row))), row):
        start, end = (min(round(float(cut) * _BAR), _BAR - later) for cut in stretch.span)
        bar = bar.ljust(min(start, end - 1))
        length, label = max(end - len(bar), 1), f" {_action(stretch)} "
        bar += (label if len(label) + 4 <= length else "").center(length, _GLYPHS[_kind(stretch)])
    return bar.ljust(_BAR)


def _kind(stretch: Stretch) -> str:
    return "mix" if len(stretch.mix) > 1 else str(next(iter(stretch.mix)).verb)


def _action(stretch: Stretch) -> str:
    if len(stretch.mix) == 1:
        return next(iter(stretch.mix)).label
    return ", ".join(f"{action.label} ({number(chance)})" for action, chance in stretch.mix.items())


def _strategy(solution: ContinuousSolution, node: Node, row: Sequence[Stretch]) -> Table:
    bluffs = {action: lines.is_bluff(solution._play, action) for action in node.children if action.is_wager}

    def cells(stretch: Stretch, span: str) -> list[Cell]:
        roles = {bluffs[action][hand] for action in stretch.mix if action in bluffs for hand in stretch.hands}
        role = "" if len(roles) != 1 else "bluff" if True in roles else "value"
        played: list[Cell] = [f"  {span}", _action(stretch)]
        return [*played, Text(role, "faint")] if bluffs else played

    title = betting.spot(solution._play, node)
    header = [title, "", ""] if bluffs else [title, ""]
    return Table(header, list(map(cells, row, _spans([stretch.span for stretch in row])))[::-1], labels=3)


def _thresholds(solution: ContinuousSolution) -> Page:
    rows = [
        [
            solution.game.players[threshold.player - 1],
            threshold.below,
            threshold.above,
            str(threshold.at),
            decimal(threshold.at, 4),
            "" if threshold.value is None else number(threshold.value),
        ]
        for threshold in solution.thresholds
    ]
    return [Heading("Thresholds"), Table(["", "below", "above", "hand", "", "EV"], rows, labels=3)] if rows else []


def _action_values(solution: ContinuousSolution, shown: Sequence[Node]) -> Page:
    def table(node: Node) -> Table:
        values, spans = solution.action_values, [region.span for region in reversed(solution._regions[node])]
        rows = [
            [f"  {label}", *(number(values[f"{span.name}:{action.line}"]) for action in node.children)]
            for span, label in zip(spans, _spans(spans))
            if f"{span.name}:{node.children[0].line}" in values
        ]
        return Table([betting.spot(solution._play, node), *(action.label for action in node.children)], rows)

    tables = [found for found in map(table, shown) if found.rows]
    return [Heading("What each action earns", f"{solution.ev}, on average"), Beside(tables)]


def _span(span: Span) -> str:
    return _spans([span])[0]


def _spans(column: Sequence[Span]) -> list[str]:
    """If any fraction is long, all show as decimals, with enough places to tell the nearest ends apart."""
    if all(is_short(end) for span in column for end in span):
        return [span.name for span in column]
    places = max(3, len(str(int(1 / min(span.width for span in column)))) + 1)
    return ["..".join(str(end) if end in EVERY_HAND else decimal(end, places) for end in span) for span in column]
