"""The solution of a matrix game or a game tree: what each player does, and the other equilibria."""

from collections.abc import Iterable

from halfstreet.engines.exact.form import Decision
from halfstreet.engines.exact.response import played_values
from halfstreet.games.extensive import InformationSet
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.tree import TreeGame
from halfstreet.numbers.rationals import Number
from halfstreet.seats import PLAYERS, Player, both
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import counted, frequency, number
from halfstreet.views.games import matrix
from halfstreet.views.games.outline import heading
from halfstreet.views.games.tree import rescaling
from halfstreet.views.media.blocks import Beside, Cell, Page, Table, Text
from halfstreet.views.solutions.equilibria import mix

_MOST_ROWS = 12


def solution_blocks(solution: Solution, details: bool) -> Page:
    game = solution.game
    if isinstance(game, MatrixGame):
        return [heading(game), *_matrix_blocks(solution, game, details)]
    assert isinstance(game, TreeGame)
    return [
        heading(game),
        *_tree_blocks(solution, game, details),
        *rescaling(game),
    ]


def _matrix_blocks(solution: Solution, game: MatrixGame, details: bool) -> Page:
    supports = both(lambda player: [own for own, chance in enumerate(solution._profile[player][1:]) if chance])
    blocks = [
        *matrix.table_blocks(game, supports),
        Beside([_actions(solution, game.decisions[p][0], f"{game.players[p]} plays", details) for p in PLAYERS]),
    ]
    if cell := matrix.better_for_both(matrix.frontier(game), solution.felt_values):
        payoffs = ", ".join(map(number, game.felt[cell[0]][cell[1]]))
        blocks.append(Text(f"This is worse for both than {matrix.outcome(game, cell)}, which pays {payoffs}."))
    return blocks


def _actions(solution: Solution, decision: Decision, title: str, details: bool) -> Table:
    """One decision: how often each action is taken, what it earns, and its span over all equilibria."""
    spans, rows = solution.spans or {}, list[list[Cell]]()
    for action, address in zip(decision.actions, decision.addresses):
        chance, value = solution.strategy[address], solution.action_values.get(address)
        least, most = spans.get(address, (chance, chance))
        if most or details or len(decision.actions) <= _MOST_ROWS:
            span = "" if least == most else f"[{number(least)}, {number(most)}]"
            rows.append([f"  {action}", frequency(chance), "" if value is None else number(value), span])
    width = 3 + any(row[3] for row in rows)
    return Table(
        [title, "", "EV" if solution.felt_values == solution.values else "money", "may be"][:width],
        [row[:width] for row in rows],
    )


def _tree_blocks(solution: Solution, game: TreeGame, details: bool) -> Page:
    reaches = both(lambda player: _reaches(solution, player))
    choices = both(lambda player: _in_order((at, d) for at, d in game.tree.decisions[player].items() if at.is_choice))
    if details:
        titled = ((d, f"{game.players[p]} at {at.name}") for p in PLAYERS for at, d in choices[p])
        tables = [_actions(solution, decision, title, details) for decision, title in titled]
        return [Beside(tables)] if tables else []
    blocks: Page = []
    for player in PLAYERS:
        reach = reaches[player]
        likeliest = sorted(choices[player], key=lambda choice: -reach[choice[1].first])[:_MOST_ROWS]
        rows: list[list[Cell]] = [
            [f"  {at.name}", mix(d, solution._profile[player]) + _freedom(solution, d), frequency(reach[d.first])]
            for at, d in _in_order(likeliest)
        ]
        blocks += [Table([f"{game.players[player]} at", "plays", "comes up"], rows, labels=2)] * bool(rows)
    if hidden := sum(max(len(own) - _MOST_ROWS, 0) for own in choices):
        blocks.append(Text(f"--details shows {counted(hidden, 'rarer decision')} too.", "faint"))
    return blocks


def _in_order(choices: Iterable[tuple[InformationSet, Decision]]) -> list[tuple[InformationSet, Decision]]:
    return sorted(choices, key=lambda choice: choice[0].number)


def _reaches(solution: Solution, player: Player) -> dict[int, Number]:
    """How likely each of the player's decisions is to come up, by its first sequence."""
    form, profile = solution._played.form, solution._profile
    plans = form.plans(profile)
    assert form.endings
    chances = played_values(form, player, form.endings[player].against(plans[1 - player]), profile[player])
    return {d.first: plans[player][d.parent] * chances[d.first] for d in form.decisions[player]}


def _freedom(solution: Solution, decision: Decision) -> str:
    spans = ((action, (solution.spans or {}).get(a, (0, 0))) for action, a in zip(decision.actions, decision.addresses))
    free = [f"{action} {number(least)} to {number(most)}" for action, (least, most) in spans if least != most]
    return f" [{', '.join(free)}]" if free else ""
