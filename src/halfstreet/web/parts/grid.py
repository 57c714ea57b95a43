"""A hold'em decision as the 13×13 grid. Choosing a square lists its hands."""

from halfstreet.games.cards.holdem.river import cell, cell_name
from halfstreet.games.poker.lines import Node
from halfstreet.strategy.play import Play
from halfstreet.views.solutions.grid import board, squares
from halfstreet.web.parts import bars
from halfstreet.web.state import State
from halfstreet.web.templating import render


def grid(state: State, play: Play, node: Node) -> tuple[str, list[int]]:
    """The picture, and the hands of the chosen square. Until one is chosen, that is the fullest."""
    actions, every = bars.actions_at(node), [square for row in squares(play, node) for square in row]
    held = sorted((square for square in every if square.combos), key=lambda square: -square.combos)
    chosen = state.choice("square", [square.name for square in held or every])
    hands = play.game.deal.ranges[node.player or 0]
    picture = render(
        "parts/grid",
        board=board(play).split(),
        squares=[(square, bars.mix(actions, square.frequencies)) for square in every],
        chosen=chosen,
    )
    return picture, [index for index, hand in enumerate(hands) if cell_name(*cell(hand)) == chosen]
