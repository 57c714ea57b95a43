"""The solution of a game: its tree, and the strategy and action values at the chosen point of it."""

from collections.abc import Sequence
from typing import Any, get_args

from halfstreet.errors import LimitError
from halfstreet.games.cards.holdem.river import RiverDeal
from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker.lines import Node
from halfstreet.games.tree import TreeGame
from halfstreet.numbers.rationals import ONE
from halfstreet.seats import PLAYERS
from halfstreet.strategy import ev, lines
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Solution
from halfstreet.study.solve import solve
from halfstreet.views.figures import number, numbers, percent
from halfstreet.views.media.blocks import Text
from halfstreet.views.solutions import solution as solution_view
from halfstreet.views.solutions.hands import mean
from halfstreet.web.parts import spots, strips, tree
from halfstreet.web.parts.grid import grid
from halfstreet.web.state import State
from halfstreet.web.templating import render

_MOST_EQUILIBRIA = 12
_SELDOM = 0.005  # CFR leaves traces of every action.


def view(state: State) -> str:
    if isinstance(game := state.game, MatrixGame):
        return _matrix(game)
    solution = state.solution
    return _betting(state, solution, solution._play) if solution._play else _tree(state, solution)


def _betting(state: State, solution: Solution, play: Play) -> str:
    nodes = play.game.tree.nodes
    node = next((node for node in nodes if node.line == state.get("line")), nodes[0])
    conventions = get_args(ev.Convention)
    counting = ev.convention(state.choice("ev", conventions))
    picture, spot = ("", None) if node.player is None else _decision(state, solution, play, node)
    return render(
        "parts/betting",
        verdict=solution_view.verdict(solution),
        tree=tree.of_lines(play, node),
        node=node,
        spot=spot,
        picture=picture,
        rows=spot and list(zip(spot.rows, _earnings(play, node, spot, counting), _roles(play, node, spot))),
        facts=_facts(play, node),
        conventions=conventions,
        counting=counting,
    )


def _decision(state: State, solution: Solution, play: Play, node: Node) -> tuple[str, spots.Spot]:
    """A picture of the whole range where it has many hands, and the rows to list."""
    if isinstance(play.game.deal, RiverDeal):
        picture, hands = grid(state, play, node)
        return picture, spots.at_node(solution, play, node, hands)
    spot = spots.at_node(solution, play, node)
    if isinstance(solution.game, UniformGame):
        return strips.continuous(state, solution.game, play, node, spot), spot
    return strips.finite(play, node) if len(play.game.deal.ranges[node.player or 0]) > spots.FEW_HANDS else "", spot


def _earnings(play: Play, node: Node, spot: spots.Spot, counting: ev.Convention) -> list[list[Text]]:
    """By row: what each action earns, the best in bold. Nothing where no opposing hand leads here."""
    player = node.player or 0
    columns = [ev.earnings(play, node, action, player, counting) for action in node.children]
    dealt, held = lines.held(play, play.game.tree.root, player), lines.presence(play, node, player)

    def of(hands: Sequence[int]) -> list[Text]:
        if not (met := [hand for hand in hands if columns[0][hand] is not None]):
            return [Text("·", "faint")] * len(columns)
        return marked([mean(column, held if any(held[h] for h in met) else dealt, met) for column in columns])

    return [of(row.hands) for row in spot.rows]


def marked(values: Sequence[Any]) -> list[Text]:
    best = max(values)
    return [Text(words, "strong" if value == best else "faint") for value, words in zip(values, numbers(values))]


def _roles(play: Play, node: Node, spot: spots.Spot) -> list[str]:
    least = _SELDOM if isinstance(play.number(ONE), float) else 0
    wagers = [(play.frequency(action), lines.is_bluff(play, action)) for action in node.children if action.is_wager]

    def of(hands: Sequence[int]) -> str:
        roles = {
            "bluff" if bluff[hand] else "value" for chance, bluff in wagers for hand in hands if chance[hand] > least
        }
        return roles.pop() if len(roles) == 1 else ""

    return [of(row.hands) if row.reached else "never here" for row in spot.rows]


def _facts(play: Play, node: Node) -> list[tuple[str, str]]:
    line, tree = lines.line(play, node), play.game.tree
    facts = {"comes up": percent(line.reach), "pot": number(tree.rules.pot + node.put[0] + node.put[1])}
    if line.pot_odds is not None:
        facts |= {"to call": number(node.to_call), "pot odds": percent(line.pot_odds)}
    if line.bluff_share is not None:
        facts["bluffs"] = percent(line.bluff_share)
    if line.equity:
        whose = f" of {play.game.players[0]}" * (node.player is None)
        facts[f"equity{whose}"] = percent(line.equity[node.player or 0])
    return list(facts.items())


def _tree(state: State, solution: Solution) -> str:
    game = solution.game
    assert isinstance(game, TreeGame)
    nodes = game.tree.nodes
    first = next((node for node in nodes if node.at and node.at.is_choice), nodes[0])
    node = next((node for node in nodes if str(node.index) == state.get("line")), first)
    values: list[Text] = []
    if node.at and node.at.player is not None:
        addresses = game.tree.decisions[node.at.player][node.at].addresses
        if addresses[0] in solution.action_values:
            values = marked([solution.action_values[address] for address in addresses])
    return render(
        "parts/tree_game",
        verdict=solution_view.verdict(solution),
        tree=tree.of_nodes(game, solution, node),
        node=node,
        players=game.players,
        mix=tree.mix_at(game, solution, node.at) if node.at else [],
        values=values,
    )


def _matrix(game: MatrixGame) -> str:
    try:
        solution, note = solve(game, all=True), ""
    except LimitError as error:
        solution, note = solve(game), f"One equilibrium is shown. {error}"
    equilibria = [
        (found.values, [spot for player in PLAYERS for spot in spots.spots(found, player)])
        for found in (solution.equilibria or [solution])[:_MOST_EQUILIBRIA]
    ]
    count = len(solution.equilibria or ())
    return render("parts/matrix", equilibria=equilibria, count=count, note=note, page=solution_view.page(solution))
