"""The indifference equations of a finite game, from the last decision backwards.

The unknowns are the opponent's mixed frequencies. After each of the two actions the player keeps to one best plan,
so no frequency of their own enters.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from halfstreet.engines.exact.form import Decision
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ZERO, Number, fraction, total
from halfstreet.seats import PLAYERS, Pair, Player, seated
from halfstreet.strategy.ev import Convention
from halfstreet.study.explain import deals
from halfstreet.study.explain.algebra import Equation, Expression, Factor, System, Term, constant
from halfstreet.study.explain.choices import Choices, Symbols
from halfstreet.study.explain.steps import Balance, Indifference, Unknown

_MOST_UNKNOWNS = 10
_MOST_IN_A_FAMILY = 6  # unknowns; with more, the equations are those of the solution alone
_MOST_TIES = 40  # of actions that are not played, tried for an equation that settles something
_NEVER, _ALWAYS = constant(Fraction(0)), constant(Fraction(1))


class Tie(NamedTuple):
    player: Player
    decision: Decision
    sequences: Pair[int]
    mixes: bool


def balance(choices: Choices, family: Pair[set[int]], ev: Convention) -> Balance | None:
    """None where the unknowns are too many. The actions in `family` are played in other equilibria."""
    symbols = Symbols(choices, family)
    if not (whole := len(symbols.unknowns) <= _MOST_IN_A_FAMILY and _is_small(choices)):
        symbols = Symbols(choices)
    if len(symbols.unknowns) > _MOST_UNKNOWNS:
        return None
    game = choices.game
    writer = _BettingWriter(symbols, game, ev) if isinstance(game, BettingGame) else _TreeWriter(symbols)
    ties = sorted(
        _ties(symbols) if _is_small(choices) else _outermost(symbols),
        key=lambda tie: (not tie.mixes, -writer.depth(tie)),
    )
    # An action that ties without being played marks the edge of a family, and would pin the family to that edge.
    wanted = sum(tie.mixes for tie in ties) + (0 if whole and any(family) else _MOST_TIES)
    return solved(symbols.unknowns, (writer.indifference(tie) for tie in ties[:wanted]))


def solved(unknowns: Sequence[Unknown], stated: Iterator[Indifference]) -> Balance:
    """The equations in turn, each with what follows from it."""
    system, shown = System({each.name: each.value for each in unknowns}), []
    for entry in stated:
        if (follows := system.add(entry.equation)) or entry.mixes:
            shown.append(replace(entry, by=system.involved(entry.equation), follows=follows))
        if len(system.known) == len(unknowns) and not entry.mixes:
            break
    return Balance(unknowns, shown, [each.name for each in unknowns if each.name not in system.known], system.relations)


def endings(action: Node, choose: Callable[[Node], Node]) -> Iterator[list[Node]]:
    """The lines from an action to the end, when its player goes on as `choose` says."""
    pending = [[action]]
    while pending:
        *_, node = line = pending.pop()
        if node.player is None:
            yield line
        else:
            onward = [choose(node)] if node.player == action.actor else node.children
            pending += [[*line, child] for child in reversed(onward)]


def payment(game: BettingGame, line: list[Node], hand: int, other: int, ev: Convention) -> Factor:
    """What a line pays the player of its first action in one deal: the money, and then any bias."""
    player = line[0].actor
    result = deals.showdown(game, player, hand, other)
    money = game.tree.payoff(line[-1], player, result)
    money += deals.allowance(game, line[0].parent or line[0], player, result, ev)
    return _felt(money, total(deals.bias(game, node, player, hand, other) for node in line))


def is_biased(equation: Equation) -> bool:
    payments = (term[-1] for side in (equation.left, equation.right) for term in side.terms)
    return any(len(factor) > 1 and not any(name for _, name in factor) for factor in payments)


def _felt(money: Number, bias: Number) -> Factor:
    return constant(fraction(money), fraction(bias)) if bias else constant(fraction(money))


def _is_small(choices: Choices) -> bool:
    return not isinstance(choices.game, BettingGame) or deals.has_few_hands(choices.game)


def _ties(symbols: Symbols) -> Iterator[Tie]:
    choices = symbols.choices
    for player in reversed(PLAYERS) if choices.play else PLAYERS:
        for decision, (first, *others) in symbols.live[player]:
            for sequence, cost in choices.costs(player, decision).items():
                if not cost and sequence != first and (sequence in others or sequence not in choices.removed[player]):
                    yield Tie(player, decision, (min(first, sequence), max(first, sequence)), sequence in others)


def _outermost(symbols: Symbols) -> Iterator[Tie]:
    """Of many hands that tie between two actions without mixing, only the weakest and the strongest."""
    alike: dict[tuple[Node, ...], list[Tie]] = defaultdict(list)
    for tie in _ties(symbols):
        if tie.mixes:
            yield tie
        else:
            alike[tuple(symbols.choices.places[tie.player][s][0] for s in tie.sequences)].append(tie)
    yield from (tie for ties in alike.values() for tie in dict.fromkeys((ties[0], ties[-1])))


class _Writer(ABC):
    def __init__(self, symbols: Symbols) -> None:
        self.symbols, self.choices = symbols, symbols.choices

    def indifference(self, tie: Tie) -> Indifference:
        equation = Equation(*(Expression(self.terms(tie.player, sequence)) for sequence in tie.sequences))
        one, two = (self.choices.game.addresses[tie.player][sequence] for sequence in tie.sequences)
        return Indifference(
            tie.player + 1, (one, two), tie.mixes, equation, (), (), self.odds(tie), is_biased(equation)
        )

    @abstractmethod
    def depth(self, tie: Tie) -> int:
        """How late in the play the decision comes."""

    @abstractmethod
    def terms(self, player: Player, sequence: int) -> Iterator[Term]:
        """What an action earns: chance times the opponent's frequencies times the payoff, for each way to end."""

    def odds(self, tie: Tie) -> dict[str, Expression] | None:
        return None


class _BettingWriter(_Writer):
    def __init__(self, symbols: Symbols, game: BettingGame, ev: Convention) -> None:
        super().__init__(symbols)
        self.game, self.ev = game, ev

    def depth(self, tie: Tie) -> int:
        return len(self.choices.places[tie.player][tie.decision.first][0].path())

    def terms(self, player: Player, sequence: int) -> Iterator[Term]:
        action, hand = self.choices.places[player][sequence]

        def choose(node: Node) -> Node:
            best = self.choices.best(player, [self.game.sequences[child.index][hand] for child in node.children])
            return self.choices.places[player][best][0]

        lines, weights = list(endings(action, choose)), defaultdict[Term, Fraction](Fraction)
        for other, chance in self._faced(player, hand):
            reaches = [(self._reach(line[-1], 1 - player, other), line) for line in lines]
            ways = [(*r, payment(self.game, line, hand, other, self.ev)) for r, line in reaches if _NEVER not in r]
            if len(ways) > 1 and len({paid for *_, paid in ways}) == 1:
                ways = [(*self._reach(action, 1 - player, other), ways[0][-1])]  # What they do next does not matter.
            for way in ways:
                weights[way] += chance
        return ((constant(weight), *rest) for rest, weight in weights.items())

    def odds(self, tie: Tie) -> dict[str, Expression] | None:
        action, hand = self.choices.places[tie.player][tie.decision.first]
        opponent = 1 - tie.player
        if not (deals.has_few_hands(self.game) and action.last[opponent]):
            return None
        odds = {
            self.game.deal.ranges[opponent][other].name: weight
            for other, chance in self._faced(tie.player, hand)
            if (weight := Expression([(constant(chance), *self._reach(action, opponent, other))])).terms
        }
        return odds if len(odds) > 1 else None

    def _faced(self, player: Player, hand: int) -> list[tuple[int, Fraction]]:
        """The opposing hands, strongest first, each with its chance once the player has seen their own."""
        deal = self.game.deal
        ways = {other: deal.ways(*seated(player, hand, other)) for other in range(len(deal.ranges[1 - player]))}
        whole = total(ways.values())
        return [(other, fraction(weight / whole)) for other, weight in reversed(ways.items()) if weight]

    def _reach(self, node: Node, player: Player, hand: int) -> Term:
        own = (self.game.sequences[action.index][hand] for action in node.path() if action.actor == player)
        factors = (self.symbols.factor(player, sequence) for sequence in own)
        return tuple(factor for factor in factors if factor != _ALWAYS)


class _TreeWriter(_Writer):
    def __init__(self, symbols: Symbols) -> None:
        super().__init__(symbols)
        self.form = self.choices.form
        self.parents = [{s: d.parent for d in decisions for s in d.sequences} for decisions in self.form.decisions]

    def depth(self, tie: Tie) -> int:
        return len(self._chain(tie.player, tie.decision.first))

    def terms(self, player: Player, sequence: int) -> Iterator[Term]:
        form, course = self.form, {sequence}
        for decision in form.decisions[player]:
            if decision.parent in course:
                course.add(self.choices.best(player, decision.sequences))
        for own in sorted(course):
            for other, chance in sorted((form.endings or form.money)[player].rows[own].items()):
                money, felt = (paid[player].rows[own].get(other, ZERO) / chance for paid in (form.money, form.felt))
                reach = (self.symbols.factor(1 - player, step) for step in self._chain(1 - player, other))
                yield constant(fraction(chance)), *reach, _felt(money, felt - money)

    def _chain(self, player: Player, sequence: int) -> list[int]:
        chain = []
        while sequence:
            chain.append(sequence)
            sequence = self.parents[player][sequence]
        return chain[::-1]
