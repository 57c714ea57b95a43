"""A river's strategy: for each decision, the range by role and as a 13×13 grid; and its bets beside the toy game's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from halfstreet.games.cards.holdem.deck import RANKS
from halfstreet.games.cards.holdem.river import category
from halfstreet.games.poker.lines import Node
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy import ev, lines
from halfstreet.strategy.play import Amounts, Play
from halfstreet.strategy.solution import Solution
from halfstreet.study.roles import ROLES, clairvoyance, roles
from halfstreet.views.figures import counted, decimal, number, percent
from halfstreet.views.games.outline import heading
from halfstreet.views.media.blocks import Cell, Heading, Lines, Page, Table, Text
from halfstreet.views.solutions import grid
from halfstreet.views.solutions import hands as betting

_MOST_DECISIONS = 4
_MOST_WAGERS = 10
_RARE = 0.0005  # A line or a group of hands that would be shown as 0%.
_BAR = 4  # characters for one square of the grid
_PASSIVE = {"fold": "·", "check": "░", "call": "░"}
_SIZES = "123456789" + ascii_lowercase
_OFTEN = 0.05  # A hand that gets there less often does not stand for its role.


def solution_blocks(solution: Solution, details: bool) -> Page:
    if (play := solution._play) is None or solution.spans is not None:
        return betting.solution_blocks(solution, details)
    rules = play.game.tree.rules
    stack = "" if rules.stack is None else f"stack {number(rules.stack)}"
    shown, rest = betting.decisions(play, details, _MOST_DECISIONS)
    key = [Text("In a grid, suited hands lie above the pairs, and each mark is a quarter.", "faint")] if shown else []
    return [
        heading(solution.game, grid.board(play), f"pot {number(rules.pot)}", stack),
        Text(" ".join(_range(play, player) for player in PLAYERS)),
        *(block for node in shown for block in _decision(solution, play, node, details)),
        *key,
        *rest,
        *_wagers(play, details),
        *(betting.line_blocks(solution, play) if details else []),
    ]


def _range(play: Play, player: Player) -> str:
    weights = play.weights[player]
    weighed = "" if all(weight == 1 for weight in weights) else f" ({_combos(sum(weights))} by weight)"
    return f"{play.game.players[player]} holds {counted(len(weights), 'combo')}{weighed}."


def _decision(solution: Solution, play: Play, node: Node, details: bool) -> Page:
    if not (reach := lines.reach(play, node)):
        return [Heading(betting.spot(play, node), "never comes up"), *_grid(play, node)]
    tables = [_by_role(solution, play, node), *([_by_category(solution, play, node)] if details else [])]
    return [Heading(betting.spot(play, node), f"comes up {percent(reach)}"), *tables, *_grid(play, node)]


def _by_role(solution: Solution, play: Play, node: Node) -> Table:
    player, found = node.player or 0, roles(play, node)
    hands, reach = play.game.deal.ranges[player], play.reach(node, player)
    groups = _present(play, node, {role: [h for h, held in enumerate(found) if held == role] for role in ROLES})
    often = [[hand for hand in group if float(reach[hand]) >= _OFTEN] or group for group in groups.values()]
    edges = [[title, *(hands[group[end]].name for group in often)] for title, end in (("best", -1), ("worst", 0))]
    return Table(["", *groups], [*edges, *_figures(solution, play, node, list(groups.values()))])


def _by_category(solution: Solution, play: Play, node: Node) -> Table:
    made: dict[str, list[int]] = defaultdict(list)
    for index, hand in reversed(list(enumerate(play.game.deal.ranges[node.player or 0]))):
        made[category(hand)].append(index)
    groups = _present(play, node, made)
    return Table(["", *groups], _figures(solution, play, node, list(groups.values()), action_values=True))


def _present(play: Play, node: Node, groups: Mapping[str, list[int]]) -> dict[str, list[int]]:
    """The groups as far as they get to the decision, and then, if they are several, all of them together."""
    presence = lines.presence(play, node, node.player or 0)
    whole = sum(presence)
    kept = {
        title: [hand for hand in group if presence[hand]]
        for title, group in groups.items()
        if float(sum(presence[hand] for hand in group) / whole) >= _RARE
    }
    return kept if len(kept) == 1 else kept | {"all": [hand for hand, weight in enumerate(presence) if weight]}


def _figures(
    solution: Solution, play: Play, node: Node, groups: list[list[int]], action_values: bool = False
) -> list[list[Cell]]:
    """A row for each figure, with its mean over each group of hands."""
    player, money = node.player or 0, betting.EV_TITLES[solution.ev]
    held, presence = lines.held(play, node, player), lines.presence(play, node, player)
    pot = play.game.tree.rules.pot
    places = 3 if pot < 10 else 2 if pot < 100 else 1

    def means(by_hand: Amounts) -> list[float]:
        return [float(betting.mean(by_hand, presence, group)) for group in groups]

    def earned(title: str, onward: Node) -> list[Cell]:
        values = means(ev.earnings(play, node, onward, player, solution.ev))
        return [title, *(decimal(round(value, places), places) for value in values)]

    return [
        ["combos", *(_combos(sum(held[hand] for hand in group)) for group in groups)],
        ["equity", *(percent(equity, 0) for equity in means(ev.equities(play, node, player)))],
        *([Text(a.label, "strong"), *map(_share, means(play.frequency(a)))] for a in node.children),
        earned(money, node),
        *(earned(f"{money} of {action.label}", action) for action in node.children if action_values),
    ]


def _grid(play: Play, node: Node) -> Page:
    marks, rows = _marks(node), grid.squares(play, node)
    if not any(square.combos for row in rows for square in row):
        return []
    top = "   " + " ".join(f"{rank:^{_BAR}}" for rank in RANKS)
    body = [f"{rank}  " + " ".join(_bar(square, marks) for square in row) for rank, row in zip(RANKS, rows)]
    key = "   ".join(f"{mark} {action.label}" for mark, action in zip(marks, node.children))
    return [Lines([top, *body, f"   {key}"])]


def _marks(node: Node) -> list[str]:
    wagers = [action for action in node.children if action.is_wager]
    sizes = dict(zip(wagers, _SIZES if len(wagers) > 1 else "█"))
    return [_PASSIVE.get(action.verb or "") or sizes.get(action, "+") for action in node.children]


def _bar(square: grid.Square, marks: Sequence[str]) -> str:
    """Each action gets its share of the characters, the most aggressive first."""
    if not square.frequencies:
        return " " * _BAR
    lengths = [0] * len(square.frequencies)
    for _ in range(_BAR):
        lengths[max(range(len(lengths)), key=lambda action: _BAR * square.frequencies[action] - lengths[action])] += 1
    return "".join(mark * length for mark, length in zip(marks, lengths))[::-1]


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
    if not rows:
        return []
    return [
        Heading("Each bet", "how often it is a bluff, and called or raised, beside the clairvoyance game"),
        Table(["Line", "comes up", "bluffs", "predicted", "defended", "predicted"], rows),
    ]


def _share(value: float) -> Cell:
    return percent(value, 0) if value >= 0.005 else Text("·", "faint")


def _combos(weight: float) -> str:
    return f"{float(weight):,.1f}".removesuffix(".0") if float(weight) >= 0.1 else f"{float(weight):.1g}"
