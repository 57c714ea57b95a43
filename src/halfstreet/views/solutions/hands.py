"""The strategy of a betting game, hand by hand, with long stretches of hands shown as runs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from halfstreet.games.poker.lines import Node
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy import ev, lines
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import counted, frequency, number, numbers, percent
from halfstreet.views.games.poker import heading
from halfstreet.views.media.blocks import Beside, Cell, Heading, Page, Table, Text

_FEW_HANDS = 8  # Up to here each hand has a row of its own.
_MOST_RUNS = 20
_MOST_DECISIONS = 10
EV_TITLES = {"net": "EV", "share": "share", "ex-showdown": "ex-showdown"}


def solution_blocks(solution: Solution, details: bool) -> Page:
    if (play := solution._play) is None:
        return []
    shown, rest = decisions(play, details)
    return [
        heading(solution.game, play.game.tree),
        Beside([_strategy(solution, play, node, details) for node in shown]),
        *rest,
        *_family(solution),
        *wagers(play, shown),
        Beside([_hands(solution, play, player) for player in PLAYERS]),
        *(_action_values(solution, play, shown) + line_blocks(solution, play) if details else []),
    ]


def decisions(play: Play, details: bool, most: int = _MOST_DECISIONS) -> tuple[list[Node], Page]:
    """The decisions to show, in the order of play, and a note on any that are left out."""
    every = play.game.tree.choices()
    if details or len(every) <= 4:
        return every, []
    reaches = {node: reach for node in every if (reach := lines.reach(play, node))}
    likeliest = set(sorted(reaches, key=lambda node: -reaches[node])[:most])
    shown = [node for node in every if node in likeliest]
    rest = len(every) - len(shown)
    return shown, [Text(f"--details shows {counted(rest, 'rarer decision')} too.", "faint")] if rest else []


def spot(play: Play, node: Node) -> str:
    """A decision's title: who acts, and after what."""
    name = play.game.players[node.player or 0]
    if node.line == "bet":
        return f"{name} faces the bet"
    return f"{name} after {node.line}" if node.line else f"{name} acts first"


def wagers(play: Play, shown: Sequence[Node]) -> Page:
    """For each bet and raise that is made: its bluffs beside the price that it offers, and how often it is met."""
    rows = []
    for node in (child for parent in shown for child in parent.children if child.is_wager):
        line = lines.line(play, node)
        if line.bluff_share is not None and line.defence is not None and line.pot_odds is not None:
            rows.append([node.line, *map(number, (line.reach, line.bluff_share, line.pot_odds, line.defence))])
    return [Table(["Line", "comes up", "bluffs", "pot odds", "called or raised"], rows)] if rows else []


def line_blocks(solution: Solution, play: Play) -> Page:
    rows = [
        [
            node.line or "the start",
            *(_held(line.ranges[player]) for player in PLAYERS),
            number(line.reach),
            percent(line.equity[0]),
            number(line.pot_share[0]),
        ]
        for node in play.game.tree.nodes
        if (line := lines.line(play, node)).ranges and line.equity and line.pot_share
    ]
    names = solution.game.players
    header = ["Line", f"{names[0]} holds", f"{names[1]} holds", "comes up", "equity", "share"]
    return [Heading("Lines", f"equity and share of the pot are those of {names[0]}"), Table(header, rows, labels=3)]


def _strategy(solution: Solution, play: Play, node: Node, details: bool) -> Table:
    player = node.player or 0
    hands = play.game.deal.ranges[player]
    columns = [play.frequency(action) for action in node.children]
    bluffs = [lines.is_bluff(play, action) if action.is_wager else None for action in node.children]
    present = play.reach(node, player)

    def cells(hand: int) -> list[Cell]:
        mix = [_with_span(solution, f"{hands[hand].name}:{a.line}", c[hand]) for a, c in zip(node.children, columns)]
        roles = {"bluff" if bluff[hand] else "value" for bluff, c in zip(bluffs, columns) if bluff and c[hand]}
        return [*mix, Text(max(roles, default=""), "faint")]

    shown = [hand for hand in range(len(hands)) if present[hand] or details or len(hands) <= _FEW_HANDS]
    runs = [list(run) for _, run in groupby(shown, key=lambda h: (cells(h), h if len(hands) <= _FEW_HANDS else 0))]
    if len(runs) <= _MOST_RUNS or details:
        rows = [[_span(play, player, run), *cells(run[0])] for run in runs]
    else:
        weights = lines.held(play, node, player)
        rows = [
            [_span(play, player, run), *(frequency(mean(column, weights, run)) for column in columns), "on average"]
            for run in bands(shown, _MOST_RUNS // 2)
        ]
    width = len(node.children) + 1 + any(bluffs)
    header = [spot(play, node), *(action.label for action in node.children), ""]
    return Table(header[:width], [row[:width] for row in reversed(rows)])


def _family(solution: Solution) -> Page:
    if solution.spans is None:
        return []
    if all(least == most for least, most in solution.spans.values()):
        return [Text("Every equilibrium plays this way, wherever its own actions lead.")]
    return [Text("The equilibria form a family. In brackets: the least and the most that any of them plays.")]


def _with_span(solution: Solution, address: str, chance: Any) -> Cell:
    least, most = (solution.spans or {}).get(address, (0, 0))
    return frequency(chance) if least == most else f"{number(chance)} [{number(least)}, {number(most)}]"


def _hands(solution: Solution, play: Play, player: Player) -> Table:
    root, chances = play.game.tree.root, lines.presence(play, play.game.tree.root, player)
    columns = ev.equities(play, root, player), ev.earnings(play, root, root, player, solution.ev)

    everything = range(len(chances))
    stretches = bands(everything, _FEW_HANDS if len(chances) <= _FEW_HANDS else 5)[::-1]
    runs = {_span(play, player, run): run for run in stretches} | ({"  all": everything} if len(stretches) > 1 else {})
    equities, values = ([mean(column, chances, run) for run in runs.values()] for column in columns)
    header = [f"{solution.game.players[player]} holds", "equity", EV_TITLES[solution.ev]]
    return Table(header, list(zip(runs, map(percent, equities), numbers(values))))


def _action_values(solution: Solution, play: Play, shown: Sequence[Node]) -> Page:
    def table(node: Node, player: Player) -> Table:
        columns = [ev.earnings(play, node, action, player, solution.ev) for action in node.children]
        met = [hand for hand, value in enumerate(columns[0]) if value is not None]
        weights = [play.number(hand.weight) for hand in play.game.deal.ranges[player]]
        rows = [
            [_span(play, player, run), *(number(mean(column, weights, run)) for column in columns)]
            for run in reversed(bands(met, _MOST_RUNS))
        ]
        return Table([spot(play, node), *(action.label for action in node.children)], rows)

    tables = [table(node, node.player or 0) for node in shown]
    return [Heading("What each action earns", solution.ev), Beside([table for table in tables if table.rows])]


def _held(chances: Any) -> str:
    names = list(chances)
    if len(names) <= _FEW_HANDS:
        return ", ".join(f"{name} {number(chance)}" for name, chance in reversed(chances.items()) if chance)
    runs = [list(run) for held, run in groupby(names, key=lambda name: bool(chances[name])) if held]
    if len(runs) > 4:
        return counted(sum(map(len, runs)), "hand")
    return ", ".join(f"{between(run[0], run[-1])} {percent(sum(map(chances.get, run)))}" for run in reversed(runs))


def bands(hands: Sequence[int], most: int) -> list[Sequence[int]]:
    """The hands in at most `most` stretches of about equal length."""
    count = min(most, len(hands))
    return [hands[len(hands) * band // count : len(hands) * (band + 1) // count] for band in range(count)]


def mean(values: Sequence[Any], weights: Sequence[Any], run: Sequence[int]) -> Any:
    return sum(values[hand] * weights[hand] for hand in run) / sum(weights[hand] for hand in run)


def _span(play: Play, player: Player, run: Sequence[int]) -> str:
    hands = play.game.deal.ranges[player]
    return "  " + between(hands[run[0]].name, hands[run[-1]].name)


def between(low: str, high: str) -> str:
    return low if low == high else f"{low}–{high}"
