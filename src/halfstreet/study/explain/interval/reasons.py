"""Dominance in a [0,1] game, between the solution's thresholds: an action goes only if it does for a whole span."""

from collections.abc import Iterator, Sequence

from halfstreet.engines.exact.dominance.poker import Removal, dominated
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair, both
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.study.explain.freedom import Freedom
from halfstreet.study.explain.poker.reasons import PokerReasons
from halfstreet.study.explain.reasons import shown
from halfstreet.study.explain.steps import Case, Dominance

_MOST_CELLS = 2_000


def dominance(start: PokerSpot, edges: Pair[Pair[PokerSpot]], freedom: Freedom) -> Dominance | None:
    """None where the game is too large to search."""
    if (game := start.game).cells > _MOST_CELLS:
        return None
    ends = both(lambda player: [edge.game for edge in edges[player]])
    removals = _leading_to(start, dominated(game, both(freedom.locked_hands), ends))
    bound = {bias.player for bias in game.biases} | {player for player, own in enumerate(freedom.locks) if own}
    folds = [node.line for node in game.tree.nodes if node.verb == "fold" and node.actor not in bound]
    return Dominance(list(_SpanReasons(game, start.ev).rounds(removals)), weakest_first=folds)


def _leading_to(start: PokerSpot, removals: Sequence[Removal]) -> list[Removal]:
    """An equilibrium may take a weakly dominated action. That one stays, and so does all that later rounds remove."""
    taken = [each for each in removals if start.at(each.action).reaches(each.action.actor)[each.hand]]
    return [removal for removal in removals if not taken or (removal.round <= taken[0].round and removal not in taken)]


class _SpanReasons(PokerReasons):
    def _addresses(self, removals: Sequence[Removal]) -> list[str]:
        return [self._address(run, action) for run, action in self._runs(removals)]

    def _example(self, alike: list[Removal]) -> list[Removal]:
        """The strongest spans, as far down as they run without a gap."""
        example = alike[:1]
        for removal in alike[1:]:
            if removal != example[-1]._replace(hand=example[-1].hand - 1):
                break
            example.append(removal)
        return example

    def _cases(self, example: list[Removal]) -> list[Case]:
        return [*self._case(example, "better hands", -1), *self._case(example, "worse hands", 1)]

    def _case(self, example: list[Removal], against: str, result: int) -> Iterator[Case]:
        """A hand's own span holds better hands and worse ones."""
        action = example[0].action
        met = [
            (removal, other)
            for removal in example
            for other in self._present(removal)
            if self.game.cards.showdown(action.actor, removal.hand, other) in (0, result)
        ]
        if met:
            earns, instead = zip(*(self._bounds(removal, other, result) for removal, other in met))
            replies = {self._reply(action, other) for _, other in met}
            reply = replies.pop() if len(replies) == 1 else None
            yield Case(against, shown(_hull(earns)), shown(_hull(instead)), result, reply)


def _hull(bounds: Sequence[Pair[Number]]) -> Pair[Number]:
    return min(least for least, _ in bounds), max(most for _, most in bounds)
