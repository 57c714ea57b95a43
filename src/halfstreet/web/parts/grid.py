"""A hold'em decision as the 13×13 grid. Choosing a square lists its hands."""

from halfstreet.games.cards.holdem.river import cell, cell_name
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.views.solutions.grid import squares
from halfstreet.web.parts import bars
from halfstreet.web.state import State
from halfstreet.web.templating import render


def grid(state: State, spot: PokerSpot) -> tuple[str, list[int]]:
    """The picture, and the hands of the chosen square. Until one is chosen, that is the fullest."""
    actions, every = bars.actions_at(spot), [square for row in squares(spot) for square in row]
    held = sorted((square for square in every if square.combos), key=lambda square: -square.combos)
    chosen = state.choice("square", [square.name for square in held or every])
    hands, order = spot.game.cards.ranges[spot.seat], spot.order()
    picture = render(
        "parts/grid",
        board=spot.board,
        squares=[(square, bars.mix(actions, square.frequencies)) for square in every],
        chosen=chosen,
    )
    return picture, [hand for hand in order if cell_name(*cell(hands[hand])) == chosen]
