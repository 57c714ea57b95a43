"""What the solution is worth, how it compares with the rules of thumb, and its proof."""

from collections.abc import Container, Mapping, Sequence

from halfstreet.errors import listed
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import PLAYERS, Pair
from halfstreet.strategy.play import Play
from halfstreet.study.explain.steps import Holding, Proof, Value
from halfstreet.views.explain import prices
from halfstreet.views.explain.words import Voice, capital, paragraph, transposed
from halfstreet.views.figures import counted, number, numbers, percent
from halfstreet.views.media.blocks import Beside, Page, Table, Text
from halfstreet.views.solutions import solution as solution_view
from halfstreet.views.solutions.hands import EV_TITLES

_MOST_LISTED = 6
_MOST_ACROSS = 4  # hands, and the whole range


def blocks(voice: Voice, step: Value) -> Page:
    solution = voice.solution
    return [
        *_strategies(voice),
        *solution_view.outcome(solution),
        *(text for price in step.prices for text in prices.blocks(voice, price)),
        *_family(step.family, voice.removed),
        *_others(step),
        *([_holdings(voice, step.holdings)] if step.holdings else []),
    ]


def proof(voice: Voice, step: Proof) -> Page:
    solution = voice.solution
    best = listed(f"{number(step.best[player])} for {solution.game.players[player]}" for player in PLAYERS)
    search = f"Against the other's strategy, the best action at every decision gets {best}"
    if not solution.exact:
        return [Text(f"{search}. The solution is approximate: deviations gain {listed(map(number, solution.gains))}.")]
    verdict = Text(
        f"{search}: just what each {'feels' if voice.is_biased else 'earns'} now. No deviation gains.", "good"
    )
    if not step.deviations:
        return [verdict]
    free = [each.address for each in step.deviations if not each.cost]
    costs = [f"{each.address} loses {number(each.cost)}" for each in step.deviations if each.cost]
    ties = [f"{listed(free)} {'breaks' if len(free) == 1 else 'break'} even"] if free else []
    return [verdict, Text(f"Of the unplayed actions, these come closest: {'; '.join(ties + costs)}.")]


def _holdings(voice: Voice, holdings: Pair[Sequence[Holding]]) -> Beside:
    """A few hands go across the page, and more go down it."""
    across = all(len(held) <= _MOST_ACROSS and all(len(each.hands) <= 3 for each in held) for held in holdings)
    tables = []
    for name, held in zip(voice.solution.game.players, holdings):
        values = numbers([each.value for each in held])
        rows = [[each.hands, percent(each.equity), value] for each, value in zip(held, values)]
        tables.append(Table([f"{name} holds", "equity", EV_TITLES[voice.solution.ev]], rows))
    return Beside(list(map(transposed, tables)) if across else tables)


def _strategies(voice: Voice) -> Page:
    solution = voice.solution
    if play := solution._play:
        decisions = [node for node in play.game.tree.nodes if len(node.children) > 1]
        if not voice.is_continuous and len(decisions) <= 2 and max(map(len, play.game.deal.ranges)) <= 3:
            return [paragraph(_in_words(play, node) for node in decisions)] if decisions else []
        return next(([block] for block in solution_view.page(solution) if isinstance(block, Beside)), [])
    played = {address: chance for address, chance in solution.strategy.items() if chance}
    sides = ({a: played[a] for a in addresses if a in played} for addresses in solution._played.addresses)
    if voice.is_matrix:
        sides = ({voice.action(address): chance for address, chance in side.items()} for side in sides)
    return [paragraph(f"{name} plays {_mix(side)}." for name, side in zip(solution.game.players, sides) if side)]


def _in_words(play: Play, node: Node) -> str:
    """`Y bets A, checks K and bets Q 1/3 of the time.`"""
    player, clauses = node.player or 0, []
    for hand, held in reversed(list(enumerate(play.game.deal.ranges[player]))):
        taken = [(action, chance) for action in node.children if (chance := play.frequency(action)[hand])]
        for action, chance in taken[1:] or taken:
            size = action.label.partition(" ")[2]
            clause = f"{action.verb}s {size} with {held.name}" if size else f"{action.verb}s {held.name}"
            clauses.append(clause if chance == 1 else f"{clause} {number(chance)} of the time")
    return f"{play.game.players[player]} {listed(clauses)}."


def _mix(strategy: Mapping[str, Figure]) -> str:
    return listed((a if chance == 1 else f"{a} ({number(chance)})" for a, chance in strategy.items()), most=24)


def _family(spans: Mapping[str, Pair[Figure]] | None, removed: Container[str]) -> Page:
    if not spans:
        return []
    ranges = [
        f"{address}{', though dominated,' if address in removed else ''} runs from {number(low)} to {number(high)}"
        for address, (low, high) in spans.items()
    ]
    within = listed([ranges[0], *(each.replace(" runs from ", " from ") for each in ranges[1:])])
    if len(ranges) > _MOST_LISTED:
        within = f"{len(ranges)} frequencies vary: {ranges[0]}, for one. solve --all shows the rest"
    return [Text(f"This is one of a family of equilibria, all with the same value. Within it {within}.")]


def _others(step: Value) -> Page:
    if not step.others:
        return []
    count = capital(counted(len(step.others), "more extreme equilibrium", "more extreme equilibria"))
    return [Text(f"{count}: {'; '.join(map(_mix, step.others[:_MOST_LISTED]))}.")]
