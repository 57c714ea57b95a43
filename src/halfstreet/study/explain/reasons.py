"""The rounds of dominance in a matrix or a tree, each removal with the payoffs that show it."""

from collections.abc import Iterator
from itertools import groupby

from halfstreet.engines.exact.dominance.trees import Elimination, Options, eliminated, options
from halfstreet.engines.exact.expansion import Expansion
from halfstreet.numbers.rationals import ZERO, Figure, Number, dot, figure
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.study.explain.steps import Case, Left, Reason, Round

MOST_REASONS = 6  # a round
_MOST_DECISIONS = 12
_MOST_CASES = 6


class TreeReasons:
    def __init__(self, expansion: Expansion) -> None:
        self.form, self.addresses = expansion.form, expansion.addresses
        self.removed: Pair[set[int]] = set(), set()

    def rounds(self) -> Iterator[Round]:
        for _, found in groupby(eliminated(self.form), key=lambda entry: entry.round):
            entries = list(found)
            reasons = list(map(self._reason, entries[:MOST_REASONS]))
            for entry in entries:
                self.removed[entry.player].add(entry.sequence)
            left = [row for player in PLAYERS for row in self._left(player)]
            addresses = [self.addresses[entry.player][entry.sequence] for entry in entries]
            yield Round(addresses, reasons, left[:_MOST_DECISIONS], len(entries) - len(reasons))

    def _reason(self, entry: Elimination) -> Reason:
        player, addresses = entry.player, self.addresses[entry.player]
        better = {addresses[sequence]: figure(chance) for sequence, chance in entry.better.items()}
        cases = self._cases(entry, both(self._options))
        return Reason(player + 1, addresses[entry.sequence], better, entry.strict, cases, margin=shown(entry.margin))

    def _cases(self, entry: Elimination, left: Pair[Options]) -> list[Case]:
        """One case, if every ending after the better action is as good as every ending after the other."""
        player, form = entry.player, self.form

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

    def _options(self, player: Player) -> Options:
        return options(self.form.decisions[player], self.removed[player])

    def _left(self, player: Player) -> Iterator[Left]:
        playable = self._options(player)
        for decision in self.form.decisions[player]:
            if decision.parent in playable and len(decision.actions) > 1:
                actions = [action for action, s in zip(decision.actions, decision.sequences) if s in playable]
                yield Left(player + 1, decision.prefix, {"": actions})


class MatrixReasons(TreeReasons):
    def _cases(self, entry: Elimination, left: Pair[Options]) -> list[Case]:
        """One for each opposing strategy, if those are few."""

        def against(reply: int) -> Case:
            earned = [row.get(reply, ZERO) for row in self.form.felt[entry.player].rows]
            own, better = figure(earned[entry.sequence]), figure(dot(entry.better, earned))
            return Case(self.addresses[1 - entry.player][reply], (own, own), (better, better))

        [replies] = left[1 - entry.player][0]
        return list(map(against, replies)) if len(replies) <= _MOST_CASES else []


def shown(bounds: Pair[Number]) -> Pair[Figure]:
    return figure(bounds[0]), figure(bounds[1])
