"""Dominance in a [0,1] game, between the solution's thresholds: an action goes only if it does for a whole cell."""

from collections.abc import Iterator, Sequence

from halfstreet.engines.exact.dominance.poker import Removal, dominated
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.ev import Convention
from halfstreet.strategy.play import Play
from halfstreet.study.explain import deals, thresholds
from halfstreet.study.explain.reasons import Reasons, runs, shown
from halfstreet.study.explain.steps import Case, Dominance

_MOST_PAIRS = 2_000  # of a cell and a node


def dominance(game: UniformGame, play: Play, ev: Convention) -> Dominance | None:
    """None where the game is too large to search."""
    if max(map(len, play.game.deal.ranges)) * len(game.tree.nodes) > _MOST_PAIRS:
        return None
    ends = both(lambda player: [edge.game for edge in thresholds.edges(play, player)])
    rounds = _SpanReasons(game, play, ev).rounds(_leading_to(play, dominated(play.game, ends=ends)))
    biased = {bias.player for bias in game.biases}
    folds = [node.line for node in game.tree.nodes if node.verb == "fold" and node.actor not in biased]
    return Dominance(list(rounds), weakest_first=folds)


def _leading_to(play: Play, removals: Sequence[Removal]) -> list[Removal]:
    """An equilibrium may take a weakly dominated action. That one stays, and so does all that later rounds remove."""
    taken = [removal for removal in removals if play.reach(removal.action, removal.action.actor)[removal.hand]]
    return [removal for removal in removals if not taken or (removal.round <= taken[0].round and removal not in taken)]


class _SpanReasons(Reasons):
    def __init__(self, game: UniformGame, play: Play, ev: Convention) -> None:
        super().__init__(play.game, ev)
        self.by_hand = False
        self.ends = both(lambda player: thresholds.bounds(game, play, player))

    def _name(self, player: Player, run: Sequence[int]) -> str:
        return Span(self.ends[player][run[0]], self.ends[player][run[-1] + 1]).name

    def _addresses(self, removals: Sequence[Removal]) -> list[str]:
        return [self._address(run, action) for run, action in runs(removals)]

    def _example(self, alike: list[Removal]) -> list[Removal]:
        """The strongest cells, as far down as they run without a gap."""
        example = alike[:1]
        for removal in alike[1:]:
            if removal != example[-1]._replace(hand=example[-1].hand - 1):
                break
            example.append(removal)
        return example

    def _cases(self, example: list[Removal]) -> list[Case]:
        return [*self._case(example, "better hands", -1), *self._case(example, "worse hands", 1)]

    def _case(self, example: list[Removal], against: str, result: int) -> Iterator[Case]:
        """A hand's own cell holds better hands and worse ones."""
        action = example[0].action
        met = [
            (removal, other)
            for removal in example
            for other in self._present(removal)
            if deals.showdown(self.game, action.actor, removal.hand, other) in (0, result)
        ]
        if met:
            earns, instead = zip(*(self._bounds(removal, other, result) for removal, other in met))
            replies = {self._reply(action, other) for _, other in met}
            reply = replies.pop() if len(replies) == 1 else None
            yield Case(against, shown(_hull(earns)), shown(_hull(instead)), result, reply)


def _hull(bounds: Sequence[Pair[Number]]) -> Pair[Number]:
    return min(least for least, _ in bounds), max(most for _, most in bounds)
