"""A player's strategy as the lab lists it, in any kind of game: a few rows of hands for each decision."""

from collections.abc import Sequence
from typing import NamedTuple

from halfstreet.engines.exact.form import Decision
from halfstreet.games.cards.interval import Span, UniformGame, span
from halfstreet.games.poker.lines import Node
from halfstreet.games.tree import TreeGame
from halfstreet.seats import Player
from halfstreet.strategy.play import Play
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import number
from halfstreet.views.solutions import hands as betting
from halfstreet.views.solutions.hands import between
from halfstreet.web.parts import bars

FEW_HANDS = 13  # Up to here each hand has a row of its own.
_MOST_ROWS = 12
_MOST_SPOTS = 12


class Row(NamedTuple):
    name: str
    mix: list[bars.Share]
    prefixes: Sequence[str]  # each makes an address with an action's label
    reached: bool = True  # by the player's own choices
    hands: Sequence[int] = ()
    span: Span | None = None  # of hands in [0,1]


class Spot(NamedTuple):
    title: str
    actions: list[bars.Action]
    rows: list[Row]  # from the strongest hands down
    line: str = ""  # what comes between a hand's colon and the action in an address


def spots(solution: Solution, player: Player) -> list[Spot]:
    """The player's first real decisions."""
    if play := solution._play:
        nodes = sorted((n for n in play.game.tree.turns(player) if len(n.children) > 1), key=lambda n: n.depth)
        return [at_node(solution, play, node) for node in nodes[:_MOST_SPOTS]]
    decisions = [decision for decision in solution._played.decisions[player] if len(decision.actions) > 1]
    return [_at_decision(solution, player, decision) for decision in decisions[:_MOST_SPOTS]]


def at_node(solution: Solution, play: Play, node: Node, only: Sequence[int] | None = None) -> Spot:
    """With `only`, a row for each of those hands."""
    player, line = node.player or 0, f"{node.line}," if node.line else ""
    hands, reach = play.game.deal.ranges[player], play.reach(node, player)
    continuous = isinstance(solution.game, UniformGame)
    if only is not None or (len(hands) <= FEW_HANDS and not continuous):
        runs: list[Sequence[int]] = [[hand] for hand in (range(len(hands)) if only is None else only)]
    else:
        runs = bars.runs(play, node, len(hands) if continuous else _MOST_ROWS)

    def row(run: Sequence[int], mix: list[bars.Share]) -> Row:
        first, last, reached = hands[run[0]].name, hands[run[-1]].name, any(reach[hand] for hand in run)
        if continuous:
            return of_span(Span(span(first, {}).low, span(last, {}).high), mix, line)._replace(
                reached=reached, hands=run
            )
        return Row(between(first, last), mix, [f"{hands[hand].name}:{line}" for hand in run], reached, run)

    rows = list(map(row, runs, bars.mixes(play, node, runs)))
    return Spot(betting.spot(play, node), bars.actions_at(node), rows[::-1], line)


def of_span(hands: Span, mix: list[bars.Share], line: str) -> Row:
    return Row(f"{number(hands.low)} to {number(hands.high)}", mix, [f"{hands.name}:{line}"], span=hands)


def _at_decision(solution: Solution, player: Player, decision: Decision) -> Spot:
    game, actions = solution.game, bars.actions_named(decision.actions)
    title = game.players[player]
    if isinstance(game, TreeGame):
        at = next(at for at, own in game.tree.decisions[player].items() if own is decision)
        title += f", set {at.number}{f' ({at.label})' if at.label else ''}"
    mix = bars.mix(actions, (solution._profile[player][sequence] for sequence in decision.sequences))
    return Spot(title, actions, [Row("", mix, [decision.prefix])])
