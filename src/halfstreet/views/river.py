"""A river's strategy: for each decision, the range by role and as a 13×13 grid; and its bets beside the toy game's."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase

from halfstreet.analysis import ev, lines
from halfstreet.analysis.roles import ROLES, clairvoyance, roles
from halfstreet.analysis.solution import Solution
from halfstreet.holdem.cards import RANKS
from halfstreet.holdem.deal import category, cell, cell_name
from halfstreet.model.lines import Node
from halfstreet.model.numbers import PLAYERS, Player
from halfstreet.model.play import Amounts, Play
from halfstreet.views import betting, grid
from halfstreet.views.blocks import Cell, Heading, Lines, Page, Table, Text
from halfstreet.views.figures import counted, decimal, number, percent
from halfstreet.views.game import heading

_MOST_DECISIONS = 4
_MOST_WAGERS = 10
_RARE = 0.0005  # A line or a group of hands that would be shown as 0%.
_BAR = 4  # characters for one square of the grid
_PASSIVE = {"fold": "·", "check": "░", "call": "░"}
_SIZES = "123456789" + ascii_lowercase
_NAMED = 4  # hands for one role


def solution_blocks(solution: Solution, details: bool) -> Page:
    if (play := solution._play) is None or solution.spans is not None:
        return betting.solution_blocks(solution, details)
    rules = play.game.tree.rules
    stack = "" if rules.stack is None else f"stack {number(rules.stack)}"
    shown, rest = betting.decisions(play, details, _MOST_DECISIONS)
    return [
        heading(solution.game, grid.board(play), f"pot {number(rules.pot)}", stack),
        Text(" ".join(_range(play, player) for player in PLAYERS)),
        *(block for node in shown for block in _decision(solution, play, node, details)),
        *rest,
        *_wagers(play, details),
        *(betting.line_blocks(solution, play) if details else []),
    ]


def _range(play: Play, player: Player) -> str:
    weights = play.weights[player]
    weighed = "" if all(weight == 1 for weight in weights) else f" ({_combos(sum(weights))} by weight)"
    return f"{play.game.players[player]} holds {counted(len(weights), 'combo')}{weighed}."


def _decision(solution: Solution, play: Play, node: Node, details: bool) -> Page:
    reach, player = lines.reach(play, node), node.player or 0
    title = Heading(betting.spot(play, node), f"comes up {percent(reach)}" if reach else "never comes up")
    page: Page = [title]
    if reach:
        found, hands = roles(play, node), play.game.deal.ranges[player]
        groups = {role: [hand for hand, held in enumerate(found) if held == role] for role in ROLES}
        page.append(_by_group(solution, play, node, {str(role): group for role, group in groups.items()}, details))
        if details:
            made: dict[str, list[int]] = defaultdict(list)
            for index in reversed(range(len(hands))):
                made[category(hands[index])].append(index)
            page.append(_by_group(solution, play, node, made, details))
    return [*page, *_grid(play, node)]


def _by_group(solution: Solution, play: Play, node: Node, groups: Mapping[str, list[int]], details: bool) -> Table:
    """What groups of hands do and earn."""
    player = node.player or 0
    held, presence = lines.held(play, node, player), lines.presence(play, node, player)
    columns: list[tuple[str, Amounts, Callable[[float], Cell]]] = [
        ("equity", ev.equities(play, node, player), _share),
        *((action.label, play.frequency(action), _share) for action in node.children),
        (betting.EV_TITLES[solution.ev], ev.earnings(play, node, node, player, solution.ev), _chips(play)),
    ]
    header = ["", "mostly", "combos", *(title for title, _, _ in columns)]

    def row(title: str, group: Sequence[int], named: str) -> list[Cell]:
        weight = sum(presence[hand] for hand in group)
        means = (show(float(sum(of[hand] * presence[hand] for hand in group) / weight)) for _, of, show in columns)
        return [title, named, _combos(sum(held[hand] for hand in group)), *means]

    whole = sum(presence)
    present = {title: [hand for hand in group if presence[hand]] for title, group in groups.items()}
    rows = [
        row(title, group, _commonest(play, player, group, held))
        for title, group in present.items()
        if group and (details or float(sum(presence[hand] for hand in group) / whole) >= _RARE)
    ]
    everything = row("all", [hand for hand, weight in enumerate(presence) if weight], "")
    return Table(header, rows + [everything] * (len(rows) > 1), labels=2)


def _commonest(play: Play, player: Player, group: Sequence[int], held: Amounts) -> str:
    hands, weights = play.game.deal.ranges[player], defaultdict[tuple[int, int], float](float)
    for hand in sorted(group, reverse=True):
        weights[cell(hands[hand])] += round(float(held[hand]), 2)
    most = sorted(weights, key=lambda square: -weights[square])[:_NAMED]
    return " ".join(cell_name(*square) for square in weights if square in most)


def _grid(play: Play, node: Node) -> Page:
    marks, rows = _marks(node), grid.squares(play, node)
    if not any(square.combos for row in rows for square in row):
        return []
    top = "   " + " ".join(f"{rank:^{_BAR}}" for rank in RANKS)
    body = [f"{rank}  " + " ".join(_bar(square, marks) for square in row) for rank, row in zip(RANKS, rows)]
    key = "   ".join(f"{mark} {action.label}" for mark, action in zip(marks, node.children))
    return [Lines([top, *body, f"   {key}   (suited hands lie above the pairs)"])]


def _marks(node: Node) -> list[str]:
    wagers = [action for action in node.children if action.is_wager]
    sizes = dict(zip(wagers, _SIZES if len(wagers) > 1 else "█"))
    return [_PASSIVE.get(action.verb or "") or sizes.get(action, "+") for action in node.children]


def _bar(square: grid.Square, marks: Sequence[str]) -> str:
    """Each action gets its share of the characters, the most aggressive first."""
    lengths = [0] * len(square.frequencies)
    for _ in range(_BAR if lengths else 0):
        lengths[max(range(len(lengths)), key=lambda action: _BAR * square.frequencies[action] - lengths[action])] += 1
    return "".join(mark * length for mark, length in zip(marks, lengths))[::-1].ljust(_BAR)


def _wagers(play: Play, details: bool) -> Page:
    tree = play.game.tree
    reaches = {node: lines.reach(play, node) for node in tree.nodes if node.is_wager}
    likeliest = sorted(reaches, key=lambda node: -reaches[node])[:_MOST_WAGERS]
    rows: list[list[Cell]] = []
    for node, reach in reaches.items():
        if reach and (details or (node in likeliest and reach >= _RARE)):
            line, toy = lines.line(play, node), clairvoyance(tree, node)
            figures = reach, line.bluff_share or 0, toy.bluff_share, line.defence or 0, toy.defence
            rows.append([node.line, *map(percent, figures)])
    table = Table(["Line", "comes up", "bluffs", "predicted", "called or raised", "predicted"], rows)
    return [Heading("Each bet", "beside what the clairvoyance game predicts"), table] if rows else []


def _share(value: float) -> Cell:
    return percent(value, 0) if value >= 0.005 else Text("·", "faint")


def _chips(play: Play) -> Callable[[float], Cell]:
    places = 3 if (pot := play.game.tree.rules.pot) < 10 else 2 if pot < 100 else 1
    return lambda value: decimal(round(value, places), places)


def _combos(weight: float) -> str:
    return f"{float(weight):,.1f}".removesuffix(".0") if float(weight) >= 0.1 else f"{float(weight):.1g}"
