"""Dealing and playing out many rounds of a solved game at once.

The rounds walk down the game's positions in step. The players and chance take turns; in a turn every round looks up its
hand's frequencies at its position and draws an action, and a round where somebody else is to move stays where it is.
So does a round that draws a public card which one of its hands holds: it draws again.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from halfstreet.games.game import Game
from halfstreet.games.positions import Position
from halfstreet.seats import PLAYERS, both
from halfstreet.strategy.solution import Solution
from halfstreet.study.simulation.deals import bounds, dealing
from halfstreet.wagers.luck import Array, Indices

Playout: TypeAlias = Callable[[RandomState, int], Array]  # what player 1 wins in each of so many rounds


class Turn:
    """One mover's strategy as a table. Each position has a row for each action, or one row for staying put."""

    def __init__(self, game: Game, hands: int, mixes: Iterable[tuple[Sequence[Position], Array]]) -> None:
        """`mixes` gives the mover's positions, with their `bounds` by action and hand."""
        own = {position.index: ends for positions, ends in mixes for position in positions}
        moves = [position.children if position.index in own else [position] for position in game.positions]
        starts = np.cumsum([0, *map(len, moves)])
        self.hands, self.first_row, self.last_row = hands, starts[:-1], starts[1:] - 1
        self.leads_to = np.array([move.index for choice in moves for move in choice])
        self.strides = [1 << power for power in reversed(range((max(map(len, moves)) - 1).bit_length()))]
        self.ends = np.ones((len(self.leads_to), hands))
        for index, ends in own.items():
            self.ends[starts[index] : starts[index + 1]] = ends

    def take(self, positions: Indices, hands: Indices, random: RandomState) -> Indices:
        """A binary search for the first row whose end lies above the draw."""
        luck, rows = random.random(len(hands)), self.first_row.take(positions)
        for stride in self.strides:
            tried = np.minimum(rows + (stride - 1), self.last_row.take(positions)) if stride > 1 else rows
            passed = luck >= self.ends.take(tried * self.hands + hands)
            rows += passed * stride if stride > 1 else passed
        return self.leads_to.take(rows)


def playout(solution: Solution) -> Playout:
    game, cards = solution.game, solution.game.cards
    turns = [
        Turn(game, len(cards.ranges[p]), ((s.positions, bounds(s.mix)) for s in solution.spots if s.seat == p))
        for p in PLAYERS
    ]
    if chance := [
        ([position], bounds([[odds] for odds in position.odds])) for position in game.positions if position.odds
    ]:
        turns.append(Turn(game, 1, chance))
    dealt, boards = dealing(cards), {board: n for n, board in enumerate(dict.fromkeys(map(game.board, game.positions)))}
    board_at = np.array([boards[game.board(position)] for position in game.positions])
    strengths = both(lambda p: np.array([[hand.strength for hand in board.cards.ranges[p]] for board in boards]))
    left = both(lambda player: np.array([board.left[player] for board in boards], float))
    pays = np.zeros((len(game.positions), 3))  # by ending, and by a showdown lost, split or won
    for ending in game.endings():
        pays[ending.index] = list(map(float, game.pays(ending, 0)))
    over = np.array([not position.children for position in game.positions])

    def won(random: RandomState, rounds: int) -> Array:
        hands, positions = dealt(random, rounds), np.zeros(rounds, np.intp)
        movers = cycle(zip(turns, [*hands, np.zeros(rounds, np.intp)]))
        while not over.take(positions).all():
            turn, held = next(movers)
            before, positions = positions, turn.take(positions, held, random)
            if turn is turns[-1] and game.has_cards_to_come:
                # Of the copies of a card that were left, each hand holds the share by which the card lowers its weight.
                old, new = board_at.take(before), board_at.take(positions)
                free = sum(left[p][new, hands[p]] / left[p][old, hands[p]] for p in PLAYERS) - 1
                positions = np.where(random.random(rounds) < free, positions, before)
        last = board_at.take(positions) if game.has_cards_to_come else 0
        first, second = (strengths[p].take(last * strengths[p].shape[1] + hands[p]) for p in PLAYERS)
        lead = first - second
        if cards.continuous:  # Two hands from one span do not tie.
            lead = lead + random.random(rounds) - random.random(rounds)
        return np.asarray(pays.take(3 * positions + 1 + (lead > 0) - (lead < 0)))

    return won
