"""The peer for rivers: vector DCFR in plain NumPy, with a dense matrix of hands against hands at every ending.

Brown and Sandholm, "Solving imperfect-information games via discounted regret minimization" (2019), with their
α = 1.5, β = 0 and γ = 2. It takes only the public tree and the ranges from the product, so tests use it as an oracle.
"""

from collections.abc import Mapping

import numpy as np
from phevaluator.evaluator import evaluate_cards

from halfstreet.games.poker.game import PokerGame
from halfstreet.games.poker.lines import Node

Strategy = dict[Node, np.ndarray]  # by decision: probabilities by action and hand


class Dense:
    def __init__(self, game: PokerGame, dtype: type = np.float64) -> None:
        self.tree, self.dtype = game.tree, dtype
        self.names = [[hand.name for hand in hands] for hands in game.cards.ranges]
        one, two = (np.array([(name[:2], name[2:]) for name in names]) for names in self.names)
        ranks = [np.array([evaluate_cards(*game.cards.board, *hand) for hand in side.tolist()]) for side in (one, two)]
        chance = np.outer(*([float(hand.weight) for hand in hands] for hands in game.cards.ranges))
        chance *= (one[:, None, :, None] != two[None, :, None, :]).all(axis=(2, 3))
        chance /= chance.sum()
        lead = chance * np.sign(ranks[1] - ranks[0][:, None])
        self.chance = chance.astype(dtype), chance.T.astype(dtype, order="C")
        self.lead = lead.astype(dtype), (-lead.T).astype(dtype, order="C")
        self.stakes = {node: [float(game.pays(node, p).win) for p in (0, 1)] for node in game.tree.endings()}
        self.turns = [node for node in game.tree.nodes if node.children]

    def ending(self, node: Node, player: int, reach: np.ndarray) -> np.ndarray:
        return self.stakes[node][player] * ((self.chance if node.verb == "fold" else self.lead)[player] @ reach)

    def value(self, strategy: Strategy, player: int, best: bool = False) -> float:
        def walk(node: Node, reach: np.ndarray) -> np.ndarray:
            if node.player is None:
                return self.ending(node, player, reach)
            if node.player != player:
                return sum(walk(child, reach * chances) for child, chances in zip(node.children, strategy[node]))
            worth = np.array([walk(child, reach) for child in node.children])
            return worth.max(axis=0) if best else (strategy[node] * worth).sum(axis=0)

        return float(walk(self.tree.root, self.everybody(1 - player)).sum())

    def exploitability(self, strategy: Strategy) -> float:
        return (self.value(strategy, 0, best=True) + self.value(strategy, 1, best=True)) / 2

    def read(self, table: Mapping[str, float]) -> Strategy:
        return {
            node: np.array(
                [[table[f"{name}:{a.line}"] for name in self.names[node.player]] for a in node.children], float
            )
            for node in self.turns
        }

    def solve(self, accuracy: float) -> Strategy:
        regrets = {n: np.zeros((len(n.children), len(self.names[n.player])), self.dtype) for n in self.turns}
        sums = {node: table.copy() for node, table in regrets.items()}

        def walk(node: Node, player: int, own: np.ndarray, reach: np.ndarray, t: int) -> np.ndarray:
            if node.player is None:
                return self.ending(node, player, reach)
            mix = normalised(regrets[node].clip(0))
            if node.player != player:
                return sum(walk(child, player, own, reach * row, t) for child, row in zip(node.children, mix))
            worth = np.array([walk(child, player, own * row, reach, t) for child, row in zip(node.children, mix)])
            value = (mix * worth).sum(axis=0)
            regrets[node] += worth - value
            regrets[node] *= np.where(regrets[node] > 0, t**1.5 / (t**1.5 + 1), 0.5)
            sums[node] += t**2 * own * mix
            return value

        t = 0
        while True:
            t += 1
            for player in 0, 1:
                walk(self.tree.root, player, self.everybody(player), self.everybody(1 - player), t)
            if t % 10 == 0 and self.exploitability(average := {n: normalised(sums[n]) for n in sums}) <= accuracy:
                return average

    def everybody(self, player: int) -> np.ndarray:
        return np.ones(len(self.names[player]), self.dtype)


def normalised(odds: np.ndarray) -> np.ndarray:
    totals = odds.sum(axis=0)
    return np.divide(odds, totals, out=np.full_like(odds, 1 / len(odds)), where=totals > 0)
