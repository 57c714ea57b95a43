"""The rounds of dominance, each removal with the payoffs that show it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from halfstreet.analysis.ev import Convention
from halfstreet.analysis.explain import deals
from halfstreet.analysis.explain.steps import Case, Dominance, Left, Reason, Round
from halfstreet.model.betting import BettingGame
from halfstreet.model.game import FiniteGame
from halfstreet.model.lines import Node
from halfstreet.model.matrix import MatrixGame
from halfstreet.model.numbers import ONE, PLAYERS, ZERO, Figure, Number, Pair, Player, both, dot, figure, seated
from halfstreet.solvers.dominance import Removal, dominated
from halfstreet.solvers.tree_dominance import MOST_SEQUENCES, Elimination, Options, eliminated, options

_MOST_REASONS = 6  # a round
_MOST_DECISIONS = 6
_MOST_CASES = 6


def dominance(game: FiniteGame, ev: Convention) -> Dominance | None:
    """None for a matrix or a tree that is too large to search."""
    if isinstance(game, BettingGame):
        return Dominance(list(_Betting(game, ev).rounds()))
    return Dominance(list(_tree_rounds(game))) if sum(game.form.sizes) <= MOST_SEQUENCES else None


class _Betting:
    def __init__(self, game: BettingGame, ev: Convention) -> None:
        self.game, self.ev = game, ev
        self.removed = both(lambda player: [frozenset[Node]()] * len(game.deal.ranges[player]))

    def rounds(self) -> Iterator[Round]:
        for _, found in groupby(dominated(self.game), key=lambda removal: removal.round):
            removals = list(found)
            arguments = self._arguments(removals)
            reasons = [self._reason(alike) for alike in arguments[:_MOST_REASONS]]
            for removal in removals:
                self.removed[removal.action.actor][removal.hand] |= {removal.action}
            addresses = [self._address(removal.hand, removal.action) for removal in removals]
            yield Round(addresses, reasons, self._table(removals), sum(map(len, arguments[_MOST_REASONS:])))

    def _arguments(self, removals: list[Removal]) -> list[list[Removal]]:
        """The removals that one argument covers, the shortest line first."""
        few, alike = deals.has_few_hands(self.game), defaultdict(list)
        for removal in sorted(removals, key=lambda removal: (len(removal.action.path()), -removal.hand)):
            _, hand, action, better, strict, _ = removal
            alike[action.actor, hand if few else None, action.verb, better.verb, strict].append(removal)
        return sorted(alike.values(), key=lambda group: not group[0].strict)

    def _reason(self, alike: list[Removal]) -> Reason:
        _, hand, action, better, strict, calls_down = alike[0]
        player, by_line = action.actor, defaultdict(list)
        for removal in alike[1:]:
            by_line[removal.action.line].append(removal.hand)
        likewise = [
            f"{deals.stretch(self.game, player, run)}:{line}"
            for line, hands in by_line.items()
            for run in deals.runs(sorted(hands))
        ]
        chooses_again = any(node.player == player and len(node.children) > 1 for node in deals.below(better))
        plan = ("call down" if calls_down else "give up") if chooses_again else None
        rival = {self._address(hand, better): figure(ONE)}
        return Reason(player + 1, self._address(hand, action), rival, strict, self._cases(alike[0]), likewise, plan)

    def _cases(self, removal: Removal) -> list[Case]:
        game, (_, hand, action, better, _, calls_down) = self.game, removal
        player, spot = action.actor, action.parent or action
        biased = {bias.hands[1 - player] for bias in game.biases}
        kinds, outcomes = defaultdict(list), defaultdict[tuple[Pair[Number], Pair[Number], int, str], list[int]](list)
        for other, removed in enumerate(self.removed[1 - player]):
            if game.deal.ways(*seated(player, hand, other)) and removed.isdisjoint(spot.path()):
                result = deals.showdown(game, player, hand, other)
                kinds[result, removed, other if other in biased else None].append(other)

        def plain(left: list[Node]) -> list[Node]:
            return [left[calls_down and left[0].verb == "fold" and len(left) > 1]]

        for (result, removed, _), others in kinds.items():
            replies = [child.verb for child in action.children if action.is_wager and child not in removed]
            earns = self._bounds(action, spot, hand, others[0], list)
            instead = self._bounds(better, spot, hand, others[0], plain)
            outcomes[earns, instead, result, (replies[0] or "") if len(replies) == 1 else ""] += others
        return [
            Case(deals.named(game, 1 - player, sorted(others)), _shown(earns), _shown(instead), result, reply or None)
            for (earns, instead, result, reply), others in sorted(outcomes.items(), key=lambda item: -max(item[1]))
        ]

    def _bounds(
        self, action: Node, spot: Node, hand: int, other: int, choose: Callable[[list[Node]], list[Node]]
    ) -> Pair[Number]:
        """The least and the most that an action can earn in one deal, if the player keeps to what `choose` allows."""
        game, player = self.game, action.actor
        result, removed = deals.showdown(game, player, hand, other), self.removed[player][hand]
        removed |= self.removed[1 - player][other]
        pending, ends = [(action, deals.allowance(game, spot, player, result, self.ev))], []
        while pending:
            node, felt = pending.pop()
            felt += deals.bias(game, node, player, hand, other)
            if left := [child for child in node.children if child not in removed]:
                pending += [(child, felt) for child in (choose(left) if node.player == player else left)]
            else:
                ends.append(felt + game.tree.payoff(node, player, result))
        return min(ends), max(ends)

    def _table(self, removals: list[Removal]) -> list[Left]:
        """Every decision, or in a larger tree the first of those that the round has changed."""
        nodes = [node for node in self.game.tree.nodes if len(node.children) > 1]
        if len(nodes) > _MOST_DECISIONS:
            changed = {removal.action.parent for removal in removals}
            nodes = [node for node in nodes if node in changed]
        return [self._left(node) for node in sorted(nodes, key=lambda node: len(node.path()))[:_MOST_DECISIONS]]

    def _left(self, node: Node) -> Left:
        player, path = node.player or 0, node.path()
        left = [
            [child.label for child in node.children if child not in removed and removed.isdisjoint(path)]
            for removed in self.removed[player]
        ]
        alike = groupby(
            range(len(left)), key=(lambda hand: hand) if deals.has_few_hands(self.game) else left.__getitem__
        )
        stretches = reversed([list(run) for _, run in alike])
        return Left(player + 1, node.line, {deals.stretch(self.game, player, run): left[run[0]] for run in stretches})

    def _address(self, hand: int, action: Node) -> str:
        return f"{self.game.deal.ranges[action.actor][hand].name}:{action.line}"


def _shown(bounds: Pair[Number]) -> Pair[Figure]:
    return figure(bounds[0]), figure(bounds[1])


def _tree_rounds(game: FiniteGame) -> Iterator[Round]:
    removed: Pair[set[int]] = (set(), set())
    for _, found in groupby(eliminated(game.form), key=lambda entry: entry.round):
        entries = list(found)
        reasons = [_tree_reason(game, entry, removed) for entry in entries[:_MOST_REASONS]]
        for entry in entries:
            removed[entry.player].add(entry.sequence)
        left = [row for player in PLAYERS for row in _tree_left(game, player, removed[player])]
        addresses = [game.addresses[entry.player][entry.sequence] for entry in entries]
        yield Round(addresses, reasons, left[: 2 * _MOST_DECISIONS], len(entries) - len(reasons))


def _tree_reason(game: FiniteGame, entry: Elimination, removed: Pair[set[int]]) -> Reason:
    player, addresses = entry.player, game.addresses[entry.player]
    better = {addresses[sequence]: figure(chance) for sequence, chance in entry.better.items()}
    left = both(lambda who: options(game.decisions[who], removed[who]))
    cases = _matrix_cases(game, entry, left) if isinstance(game, MatrixGame) else _tree_cases(game, entry, left)
    return Reason(player + 1, addresses[entry.sequence], better, entry.strict, cases, margin=_shown(entry.margin))


def _matrix_cases(game: MatrixGame, entry: Elimination, left: Pair[Options]) -> list[Case]:
    def against(reply: int) -> Case:
        earned = [row.get(reply, ZERO) for row in game.form.felt[entry.player].rows]
        own, better = figure(earned[entry.sequence]), figure(dot(entry.better, earned))
        return Case(game.addresses[1 - entry.player][reply], (own, own), (better, better))

    [replies] = left[1 - entry.player][0]
    return list(map(against, replies)) if len(replies) <= _MOST_CASES else []


def _tree_cases(game: FiniteGame, entry: Elimination, left: Pair[Options]) -> list[Case]:
    """One case, if every ending after the better action is as good as every ending after the other."""
    player, form = entry.player, game.form

    def bounds(action: int) -> Pair[Figure]:
        onward = [action]
        for sequence in onward:
            onward += [later for actions in left[player][sequence] for later in actions]
        paid = [
            form.felt[player].rows[own].get(other, ZERO) / chance
            for own in onward
            for other, chance in (form.endings or form.felt)[player].rows[own].items()
            if other in left[1 - player]
        ]
        return figure(min(paid)), figure(max(paid))

    case = Case("", bounds(entry.sequence), bounds(next(iter(entry.better))))
    return [case] if len(entry.better) == 1 and case.earns[1] <= case.instead[0] else []


def _tree_left(game: FiniteGame, player: Player, removed: set[int]) -> Iterator[Left]:
    playable = options(game.decisions[player], removed)
    for decision in game.decisions[player]:
        if decision.parent in playable and len(decision.actions) > 1:
            actions = [action for action, s in zip(decision.actions, decision.sequences) if s in playable]
            yield Left(player + 1, decision.prefix, {"": actions})
