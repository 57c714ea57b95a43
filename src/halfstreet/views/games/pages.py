"""The page of a game. A kind without one of its own is shown as a tree."""

from functools import singledispatch

from halfstreet.games.game import Game
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker.game import PokerGame
from halfstreet.views.games import matrix, poker, tree
from halfstreet.views.media.blocks import Page


@singledispatch
def page(game: Game) -> Page:
    return tree.page(game)


page.register(MatrixGame, matrix.page)
page.register(PokerGame, poker.page)
