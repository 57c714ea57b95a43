"""Any finite game as an explicit tree that pays what the players feel. Only writers and drawings need one."""

from halfstreet import limits
from halfstreet.games.extensive import InformationSet, Outcome, Tree
from halfstreet.games.game import FiniteGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker import lines
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.tree import TreeGame
from halfstreet.numbers.rationals import Number, total
from halfstreet.seats import Pair, Player, both


def node_count(game: FiniteGame) -> int:
    """The size of the game's tree, found without building it. Deals that cannot happen are counted too."""
    if isinstance(game, BettingGame):
        return 1 + len(game.deal.ranges[0]) * len(game.deal.ranges[1]) * len(game.tree.nodes)
    if isinstance(game, MatrixGame):
        return 1 + len(game.strategies[0]) * (1 + len(game.strategies[1]))
    return len(extensive(game).nodes)


def extensive(game: FiniteGame) -> Tree:
    if isinstance(game, TreeGame):
        return game.tree
    limits.TREE_NODES.check(node_count(game))
    if isinstance(game, MatrixGame):
        return _in_turn(game)
    assert isinstance(game, BettingGame)
    return _deal_by_deal(game)


def _in_turn(game: MatrixGame) -> Tree:
    """Player 2 moves second, but does not see the row."""
    first, second = both(lambda player: InformationSet(player, 1, "", game.strategies[player]))
    tree = Tree()
    tree.add(first)
    for row in game.felt:
        tree.add(second)
        for payoffs in row:
            tree.add(None, Outcome(payoffs))
    return tree


def _deal_by_deal(game: BettingGame) -> Tree:
    deal, (first, second) = game.deal, game.deal.ranges
    chances = {
        (i, j): ways / deal.mass for i in range(len(first)) for j in range(len(second)) if (ways := deal.ways(i, j))
    }
    names = tuple(f"{first[i].name} v {second[j].name}" for i, j in chances)
    sets = _sets(game, 0) | _sets(game, 1)
    paths = {ending: set(ending.path()) for ending in game.tree.endings()} if game.biases else {}
    tree = Tree()
    tree.add(InformationSet(None, 1, "deal", names, tuple(chances.values())))
    for hands in chances:
        for node in game.tree.nodes:
            if node.player is None:
                tree.add(None, Outcome(_felt(game, node, hands, paths.get(node, set()))))
            else:
                tree.add(sets[node, hands[node.player]])
    return tree


def _sets(game: BettingGame, player: Player) -> dict[tuple[lines.Node, int], InformationSet]:
    """By line and hand, each named as its addresses begin."""
    spots = [(node, hand) for node in game.tree.turns(player) for hand in range(len(game.deal.ranges[player]))]
    return {
        spot: InformationSet(player, number, decision.prefix[:-1], decision.actions)
        for number, (spot, decision) in enumerate(zip(spots, game.decisions[player]), 1)
    }


def _felt(game: BettingGame, ending: lines.Node, hands: Pair[int], path: set[lines.Node]) -> Pair[Number]:
    one, two = both(lambda player: game.deal.ranges[player][hands[player]].strength)
    won = game.tree.payoff(ending, 0, showdown=(one > two) - (one < two))
    biases = [bias for bias in game.biases if bias.node in path and bias.covers(hands)]
    return both(lambda player: (-won if player else won) + total(b.amount for b in biases if b.player == player))
