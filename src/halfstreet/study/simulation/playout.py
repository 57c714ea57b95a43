"""Dealing and playing out many rounds of a solved game at once.

A betting game's rounds walk down its public tree in step. The players take turns; in a turn every round looks up its
hand's frequencies at its node and draws an action, and a round where that player is not to act stays where it is.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from halfstreet.engines.exact.form import Profile
from halfstreet.games.extensive import InformationSet, Tree
from halfstreet.games.game import FiniteGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.tree import TreeGame
from halfstreet.seats import PLAYERS, Player, both
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Solution
from halfstreet.study.simulation.deals import Lottery, bounds, dealing
from halfstreet.wagers.luck import Array, Indices

Playout: TypeAlias = Callable[[RandomState, int], Array]  # what player 1 wins in each of so many rounds

_STEPS = 2**32  # coarse enough that a node's index plus a draw never rounds up to the next index


def playout(solution: Solution) -> Playout:
    if solution._play:
        return _betting(solution._play, continuous=not isinstance(solution.game, FiniteGame))
    if isinstance(game := solution._played, MatrixGame):
        return _matrix(game, solution._profile)
    assert isinstance(game, TreeGame)
    return _tree(game.tree, solution._profile)


class Turn:
    """One player's strategy as a table. Each node has a row for each action, or one row for staying put."""

    def __init__(self, play: Play, player: Player) -> None:
        self.hands = len(play.game.deal.ranges[player])
        nodes = play.game.tree.nodes
        moves = [node.children if node.player == player else [node] for node in nodes]
        self.widest = max(map(len, moves))
        self.first_row = np.cumsum([0, *map(len, moves[:-1])])
        self.leads_to = np.array([move.index for choice in moves for move in choice])
        self.ends = np.ones((len(self.leads_to), self.hands))
        for node in play.game.tree.turns(player):
            row = self.first_row[node.index]
            self.ends[row : row + len(node.children)] = bounds([play.frequency(child) for child in node.children])

    def take(self, nodes: Indices, hands: Indices, random: RandomState) -> Indices:
        luck, rows = random.random(len(hands)), self.first_row.take(nodes)
        for _ in range(self.widest - 1):
            if not (passed := luck >= self.ends.take(rows * self.hands + hands)).any():
                break
            rows += passed
        return self.leads_to.take(rows)


def _betting(play: Play, continuous: bool) -> Playout:
    """In a `continuous` game a hand stands for a span of [0,1], and two hands from one span do not tie."""
    tree, deal = play.game.tree, play.game.deal
    dealt, turns = dealing(deal), [Turn(play, player) for player in PLAYERS]
    strengths = both(lambda player: np.array([hand.strength for hand in deal.ranges[player]]))
    pays = np.zeros((len(tree.nodes), 3))  # by ending, and by a showdown lost, split or won
    for ending in tree.endings():
        pays[ending.index] = [tree.payoff(ending, 0, showdown) for showdown in (-1, 0, 1)]
    over = np.array([node.player is None for node in tree.nodes])

    def won(random: RandomState, rounds: int) -> Array:
        hands, nodes, player = dealt(random, rounds), np.zeros(rounds, np.intp), 0
        while not over.take(nodes).all():
            nodes, player = turns[player].take(nodes, hands[player], random), 1 - player
        lead = strengths[0].take(hands[0]) - strengths[1].take(hands[1])
        if continuous:
            lead = lead + random.random(rounds) - random.random(rounds)
        return np.asarray(pays.take(3 * nodes + 1 + (lead > 0) - (lead < 0)))

    return won


def _matrix(game: MatrixGame, profile: Profile) -> Playout:
    rows, columns = (Lottery(behaviour[1:]) for behaviour in profile)
    pays = np.array([[cell[0] for cell in row] for row in game.money], float)
    return lambda random, rounds: pays[rows.draw(random, rounds), columns.draw(random, rounds)]


def _tree(tree: Tree, profile: Profile) -> Playout:
    """Node n shares out the span from n to n + 1 among its children, so one search moves every round a step."""

    @cache
    def shares(at: InformationSet) -> Array:
        if at.player is None:
            return bounds(at.chances)
        return bounds([profile[at.player][sequence] for sequence in tree.decisions[at.player][at].sequences])

    ends = np.array([node.index + end for node in tree.nodes if node.at for end in shares(node.at)])
    children = np.array([child.index for node in tree.nodes for child in node.children], np.intp)
    goes_on = np.array([node.at is not None for node in tree.nodes])
    pays = np.array([node.payoffs[0] for node in tree.nodes], float)

    def won(random: RandomState, rounds: int) -> Array:
        nodes, playing = np.zeros(rounds, np.intp), np.arange(rounds)
        while len(playing := playing[goes_on[nodes[playing]]]):
            luck = random.randint(_STEPS, size=len(playing), dtype=np.int64) / _STEPS
            nodes[playing] = children[np.searchsorted(ends, nodes[playing] + luck, side="right")]
        return pays[nodes]

    return won
