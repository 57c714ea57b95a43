"""The solution of a game: its tree, and the strategy and action values at the chosen point of it."""

from collections.abc import Sequence
from functools import singledispatch
from typing import get_args

from halfstreet.errors import InputError, LimitError
from halfstreet.games.game import Game
from halfstreet.games.matrix import MatrixGame
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import PLAYERS
from halfstreet.strategy import ev
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.strategy.spot import mean
from halfstreet.strategy.spots import PokerSpots, Spots
from halfstreet.study.solve import solve
from halfstreet.views.figures import number, numbers, percent
from halfstreet.views.media.blocks import Text
from halfstreet.views.solutions import solution as solution_view
from halfstreet.views.solutions.spot import card_blocks
from halfstreet.web.parts import strips, tree
from halfstreet.web.parts.grid import grid
from halfstreet.web.parts.listings import Listing, Row, listing, listings
from halfstreet.web.state import State
from halfstreet.web.templating import render

_MOST_EQUILIBRIA = 12
_SELDOM = 0.005  # CFR leaves traces of every action.


def view(state: State) -> str:
    return _view(state.game, state)


@singledispatch
def _view(game: Game, state: State) -> str:
    return _explorer(state.solution.spots, state)


@_view.register
def _matrix(game: MatrixGame, state: State) -> str:
    try:
        solution, note = solve(game, all=True), ""
    except LimitError as error:
        solution, note = solve(game), f"One equilibrium is shown. {error}"
    equilibria = [
        (found.values, [listed for player in PLAYERS for listed in listings(found, player)])
        for found in (solution.equilibria or [solution])[:_MOST_EQUILIBRIA]
    ]
    count = len(solution.equilibria or ())
    return render("parts/matrix", equilibria=equilibria, count=count, note=note, page=solution_view.page(solution))


@singledispatch
def _explorer(spots: Spots, state: State) -> str:
    nodes = spots.game.extensive.nodes
    first = next((node for node in nodes if node.at and node.at.is_choice), nodes[0])
    node = next((node for node in nodes if str(node.index) == state.get("line")), first)
    spot = tree.spot_at(spots, node)
    values = [earned[0] for earned in spot.action_earnings if earned] if spot else []
    return render(
        "parts/tree_game",
        verdict=solution_view.verdict(state.solution),
        tree=tree.of_nodes(spots, node),
        node=node,
        players=spots.game.players,
        mix=tree.mix_at(spots, node),
        values=values and _marked(values),
    )


@_explorer.register
def _betting(spots: PokerSpots, state: State) -> str:
    try:
        node = spots.tree.walk(state.get("line") or "")
    except InputError:  # An edit of the game has taken the line away.
        node = spots.tree.root
    conventions = get_args(ev.Convention)
    spot = spots.start.at(node, ev.convention(state.choice("ev", conventions)))
    picture, listed = _decision(state, spot) if spot.decision else ("", None)
    least = 0 if state.solution.exact else _SELDOM
    return render(
        "parts/betting",
        verdict=solution_view.verdict(state.solution),
        tree=tree.of_lines(spot),
        node=node,
        spot=listed,
        picture=picture,
        rows=listed and list(zip(listed.rows, _earnings(spot, listed.rows), _roles(spot, listed.rows, least))),
        facts=_facts(spot),
        cards=card_blocks(spot),
        conventions=conventions,
        counting=spot.ev,
    )


def _decision(state: State, spot: PokerSpot) -> tuple[str, Listing]:
    """A picture of the whole range where it has many hands, and the rows to list."""
    if spot.game.cards.board:
        picture, hands = grid(state, spot)
        return picture, listing(spot, hands)
    listed = listing(spot)
    return strips.picture(spot.game.cards, listed, state), listed


def _earnings(spot: PokerSpot, rows: Sequence[Row]) -> list[list[Text]]:
    """By row: what each action earns, the best in bold. Nothing where no opposing hand leads here."""
    columns, present = spot.action_earnings, spot.presence()

    def of(hands: Sequence[int]) -> list[Text]:
        if not (met := [hand for hand in hands if hand in columns[0]]):
            return [Text("·", "faint")] * len(columns)
        weights = present if any(present[hand] for hand in met) else spot.weights()
        return _marked([mean(column, weights, met) for column in columns])

    return [of(row.hands) for row in rows]


def _marked(values: Sequence[Figure]) -> list[Text]:
    best = max(values)
    return [Text(words, "strong" if value == best else "faint") for value, words in zip(values, numbers(values))]


def _roles(spot: PokerSpot, rows: Sequence[Row], least: float) -> list[str]:
    """By row: whether the bets that it makes more often than `least` are all bluffs, or all for value."""
    wagers = [(action.taken, action.bluffs) for action in spot.children if action.node.is_wager]

    def of(hands: Sequence[int]) -> str:
        roles = {
            "bluff" if bluff[hand] else "value" for chance, bluff in wagers for hand in hands if chance[hand] > least
        }
        return roles.pop() if len(roles) == 1 else ""

    return [of(row.hands) if row.reached else "never here" for row in rows]


def _facts(spot: PokerSpot) -> list[tuple[str, str]]:
    facts = {"comes up": percent(spot.reach), "pot": number(spot.game.tree.pot(spot.node))}
    if spot.pot_odds is not None:
        facts |= {"to call": number(spot.node.to_call), "pot odds": percent(spot.pot_odds)}
    if (bluffs := spot.bluff_share) is not None:
        facts["bluffs"] = percent(bluffs)
    if spot.equity:
        whose = "" if spot.decision else f" of {spot.game.players[0]}"
        facts[f"equity{whose}"] = percent(spot.equity[spot.seat])
    return list(facts.items())
