"""The deals of a betting game, what each line pays, and names for runs of hands."""

from collections.abc import Iterable, Sequence
from itertools import groupby, product

from halfstreet.errors import listed
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ZERO, Number, figure, total
from halfstreet.seats import Player, seated
from halfstreet.strategy.ev import Convention
from halfstreet.study.explain.steps import Matchup, Setup

FEW_HANDS = 6  # Up to here each hand is spoken of by name.
_MOST_DEALS = 6
_MOST_LINES = 16


def setup(game: BettingGame, ev: Convention, continuous: bool) -> Setup:
    deal, tree = game.deal, game.tree
    endings = list(tree.endings())
    shortest = sorted(sorted(endings, key=lambda node: node.depth)[:_MOST_LINES], key=lambda node: node.index)

    def matchup(hands: tuple[str, str] | None, result: int, weight: Number) -> Matchup:
        offset = allowance(game, tree.root, 0, result, ev)
        payoffs = {node.line: figure(tree.payoff(node, 0, result) + offset) for node in shortest}
        return Matchup(hands, result, figure(weight / deal.mass), payoffs)

    pairs = product(*(reversed(range(len(hands))) for hands in deal.ranges))
    if not continuous and has_few_hands(game) and len(dealt := [p for p in pairs if deal.ways(*p)]) <= _MOST_DEALS:
        rows = [
            matchup((deal.ranges[0][one].name, deal.ranges[1][two].name), showdown(game, 0, one, two), weight)
            for one, two in dealt
            for weight in [deal.ways(one, two)]
        ]
    else:
        won, tied, lost = (total(h.weight * m for h, m in zip(deal.ranges[0], met)) for met in deal.opposition[0])
        # Within one cell of [0,1], either hand is as likely to be the higher.
        weights = (won + tied / 2, ZERO, lost + tied / 2) if continuous else (won, tied, lost)
        rows = [matchup(None, result, weight) for result, weight in zip((1, 0, -1), weights) if weight]
    return Setup(rows, len(endings) - len(shortest))


def has_few_hands(game: BettingGame) -> bool:
    return max(map(len, game.deal.ranges)) <= FEW_HANDS


def showdown(game: BettingGame, player: Player, hand: int, other: int) -> int:
    own, opposing = game.deal.ranges[player][hand].strength, game.deal.ranges[1 - player][other].strength
    return (own > opposing) - (own < opposing)


def allowance(game: BettingGame, spot: Node, player: Player, result: int, ev: Convention) -> Number:
    """What a convention adds to net money at `spot`, in a deal with this `result` at showdown."""
    half_pot = game.tree.rules.pot / 2
    return {"net": ZERO, "share": half_pot + spot.put[player], "ex-showdown": -half_pot * result}[ev]


def bias(game: BettingGame, node: Node, player: Player, hand: int, other: int) -> Number:
    """What the player feels on passing `node` in this deal."""
    hands = seated(player, hand, other)
    return total(b.amount for b in game.biases if b.player == player and b.node is node and b.covers(hands))


def below(node: Node) -> list[Node]:
    """The node and all that follow from it."""
    found = [node]
    for each in found:
        found += each.children
    return found


def runs(hands: Iterable[int]) -> list[list[int]]:
    """Rising hands, in stretches without a gap."""
    return [[hand for _, hand in run] for _, run in groupby(enumerate(hands), key=lambda pair: pair[1] - pair[0])]


def stretch(game: BettingGame, player: Player, run: Sequence[int]) -> str:
    low, high = (game.deal.ranges[player][hand].name for hand in (run[0], run[-1]))
    return low if low == high else f"{low}–{high}"


def named(game: BettingGame, player: Player, hands: Sequence[int]) -> str:
    """`A or K`, or `9–13 or 1–2`."""
    parts = [[hand] for hand in hands] if len(hands) <= 3 else runs(hands)
    if len(parts) > 3:
        return f"{len(hands)} hands in {stretch(game, player, hands)}"
    return listed((stretch(game, player, run) for run in reversed(parts)), "or")
