"""A betting game's rules, and the tree that they build."""

from collections.abc import Iterator

from halfstreet.errors import listed
from halfstreet.games.cards.holdem.river import RiverDeal
from halfstreet.games.game import Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.seats import PLAYERS, Player
from halfstreet.views.figures import counted, number
from halfstreet.views.games import outline as any_game
from halfstreet.views.media.blocks import Heading, Lines, Page, Table, Text

_MOST_LINES = 400


def page(game: BettingGame) -> Page:
    ranges = " ".join(_range(game, player) for player in PLAYERS)
    sequences = sum(len(game.deal.ranges[node.actor]) for node in game.tree.nodes[1:])
    return [
        heading(game, game.tree),
        *any_game.outline(
            game,
            information=f"Each sees their own hand and every action. {ranges}",
            strategies=any_game.strategy_counts(game),
            payoffs=payoffs(game.tree),
        ),
        *_biases(game),
        *tree_blocks(game, game.tree),
        Text(f"Size: {counted(len(game.tree.nodes), 'node')}, {counted(sequences, 'address', 'addresses')}."),
    ]


def heading(game: Game, tree: PublicTree) -> Heading:
    rules = tree.rules
    bets = dict.fromkeys(
        number(size.amount) if size.unit == "chips" else size.label for sizes in rules.bets for size in sizes
    )
    return any_game.heading(
        game,
        " ".join(game.deal.board) if isinstance(game, BettingGame) and isinstance(game.deal, RiverDeal) else "",
        f"pot {number(rules.pot)}",
        f"bet {', '.join(bets)}" if bets else "",
        f"stack {number(rules.stack)}" if rules.stack is not None else "",
        counted(rules.streets, "street") if rules.streets > 1 else "",
    )


def payoffs(tree: PublicTree) -> str:
    return (
        f"Each has put in half of the pot of {number(tree.rules.pot)}. "
        "A fold gives it up; otherwise the better hand takes it, and equal hands split it."
    )


def tree_blocks(game: Game, tree: PublicTree) -> Page:
    """Every line, or, where they are too many, the lines down to a depth that fits."""
    depths = [node.depth for node in tree.nodes]
    deepest = sorted(depths)[_MOST_LINES] - 1 if len(depths) > _MOST_LINES else max(depths)
    rows = [(f"{game.players[0]} acts first", ""), *_branches(game, tree, deepest)]
    width = max(len(branch) for branch, _ in rows) + 3
    blocks: Page = [Lines([f"{branch:{width}}{outcome}" for branch, outcome in rows])]
    if deepest < max(depths):
        blocks.append(Text(f"Lines go on past {counted(deepest, 'action')}. --json lists them all.", "faint"))
    return blocks


def _branches(game: Game, tree: PublicTree, deepest: int) -> Iterator[tuple[str, str]]:
    for node in tree.nodes[1:]:
        if len(path := node.path()) <= deepest:
            *above, last = (step.parent is not None and step is step.parent.children[-1] for step in path)
            stem = "".join("   " if done else "│  " for done in above) + ("└─ " if last else "├─ ")
            yield f"{stem}{game.players[node.actor]}: {node.label}", _outcome(game, tree, node)


def _outcome(game: Game, tree: PublicTree, node: Node) -> str:
    if node.verb == "fold":
        return f"{game.players[1 - node.actor]} wins {number(tree.stake(node))}"
    if node.player is None:
        return f"showdown for {number(tree.stake(node))}"
    pot = f"pot {number(tree.rules.pot + node.put[0] + node.put[1])}"
    if node.is_wager:
        return f"{number(node.to_call)} to call, {pot}{', all in' * (max(node.put) == tree.rules.stack)}"
    return f"street {node.street}, {pot}" if node.parent and node.street > node.parent.street else ""


def _range(game: BettingGame, player: Player) -> str:
    hands = game.deal.ranges[player]
    if len(hands) > 8:
        noun = "combos" if isinstance(game.deal, RiverDeal) else "hands"
        held = f"one of {len(hands):,} {noun}, from {hands[0].name} to {hands[-1].name}"
    else:
        even = all(hand.weight == hands[0].weight for hand in hands)
        held = listed((hand.name if even else f"{hand.name} (weight {number(hand.weight)})" for hand in hands), "or")
    return f"{game.players[player]} holds {held}."


def _biases(game: BettingGame) -> Page:
    def name(player: Player, hand: int | None) -> str:
        return "any hand" if hand is None else game.deal.ranges[player][hand].name

    rows = [
        [
            game.players[bias.player],
            bias.node.line,
            name(actor := bias.node.actor, bias.hands[actor]),
            name(1 - actor, bias.hands[1 - actor]),
            number(bias.amount),
        ]
        for bias in game.biases
    ]
    return [Table(["Bias of", "on", "with", "against", "feels"], rows, labels=4)] if rows else []
