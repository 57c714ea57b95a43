"""The rounds of dominance in a matrix or a tree, each removal with the payoffs that show it."""

from collections.abc import Iterator
from itertools import groupby

from halfstreet.engines.exact.dominance.trees import Elimination, Options, eliminated, options
from halfstreet.games.game import FiniteGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.numbers.rationals import ZERO, Figure, dot, figure
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.study.explain.reasons import MOST_REASONS, shown
from halfstreet.study.explain.steps import Case, Left, Reason, Round

_MOST_DECISIONS = 12
_MOST_CASES = 6


def rounds(game: FiniteGame) -> Iterator[Round]:
    removed: Pair[set[int]] = (set(), set())
    for _, found in groupby(eliminated(game.form), key=lambda entry: entry.round):
        entries = list(found)
        reasons = [_reason(game, entry, removed) for entry in entries[:MOST_REASONS]]
        for entry in entries:
            removed[entry.player].add(entry.sequence)
        left = [row for player in PLAYERS for row in _left(game, player, removed[player])]
        addresses = [game.addresses[entry.player][entry.sequence] for entry in entries]
        yield Round(addresses, reasons, left[:_MOST_DECISIONS], len(entries) - len(reasons))


def _reason(game: FiniteGame, entry: Elimination, removed: Pair[set[int]]) -> Reason:
    player, addresses = entry.player, game.addresses[entry.player]
    better = {addresses[sequence]: figure(chance) for sequence, chance in entry.better.items()}
    left = both(lambda who: options(game.decisions[who], removed[who]))
    cases = _matrix_cases(game, entry, left) if isinstance(game, MatrixGame) else _tree_cases(game, entry, left)
    return Reason(player + 1, addresses[entry.sequence], better, entry.strict, cases, margin=shown(entry.margin))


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


def _left(game: FiniteGame, player: Player, removed: set[int]) -> Iterator[Left]:
    playable = options(game.decisions[player], removed)
    for decision in game.decisions[player]:
        if decision.parent in playable and len(decision.actions) > 1:
            actions = [action for action, s in zip(decision.actions, decision.sequences) if s in playable]
            yield Left(player + 1, decision.prefix, {"": actions})
