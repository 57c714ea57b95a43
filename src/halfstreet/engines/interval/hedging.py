"""Safe exploits in a [0,1] game: the best that treat each cell of a fine grid alike.

Against such a strategy, what the opponent's best response earns is convex in their hand within a cell. So it is at most
the mean of what they earn at the cell's two ends. A finite game that deals them only those ends therefore never
understates a risk, and states it exactly wherever one response is best all over each cell, as against an equilibrium.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from halfstreet.engines.exact.equilibrium import trembling
from halfstreet.engines.exact.hedging import Exploiter, Point
from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.engines.interval.response import best_replies
from halfstreet.engines.interval.span_tables import SpanTable
from halfstreet.engines.interval.strategies import profile, recut
from halfstreet.games.cards.interval import Span
from halfstreet.games.cards.ranked import Deal, Hand
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import Player, seated

_MOST_PARTS = 40  # of a range
_QUICK_CHOICES = 1_500  # cells × nodes


class Grid:
    """Each of the `landmarks`, a pair of strategies, lies on it. One must be an equilibrium of the game."""

    def __init__(
        self, money: Continuum, player: Player, opponent: Sequence[Band], landmarks: Sequence[Sequence[Band]]
    ) -> None:
        self.player, game, other = player, money.game, 1 - player
        marked = [*_even_parts(money), *(span for bands in landmarks for span in _cuts(money, bands, other))]
        self.bands = recut(money, (opponent, opponent), marked)
        self.table = SpanTable(game, {}, [band.span for band in self.bands])
        finite = _dealing_ends(self.table.finite, other)
        seen = profile(game, [band for band in self.bands for _end in range(2)])[other]
        form = finite.form
        trembles = form.money[player].against(form.plan(other, trembling(finite, other)))
        self.exploiter = Exploiter(form, player, form.plan(other, seen), trembles)

    @property
    def is_quick(self) -> bool:
        """Whether a whole frontier is worth the wait."""
        return len(self.bands) * len(self.table.game.tree.nodes) <= _QUICK_CHOICES

    def best(self, risk: Number) -> list[Band]:
        """The exploit that earns most within `risk`, together with the opponent as they were seen."""
        return self.table.playing(self.bands, self.player, self.exploiter.best(risk))

    def frontier(self) -> list[Point]:
        exploiter = self.exploiter
        return exploiter.frontier(exploiter.point(exploiter.best(ZERO)), exploiter.point(exploiter.best()))


def _even_parts(money: Continuum) -> Iterator[Span]:
    parts = max(1, min(_MOST_PARTS, _QUICK_CHOICES // len(money.game.tree.nodes)))
    for held in money.game.ranges:
        step = held.width / parts
        yield from (Span(held.low + part * step, held.low + (part + 1) * step) for part in range(parts))


def _cuts(money: Continuum, bands: Sequence[Band], other: Player) -> Iterator[Span]:
    """The bands, and the spans on which the opponent's best response to them stays the same."""
    yield from (band.span for band in bands)
    yield from (reply.span for _, reply in best_replies(money, recut(money, (bands, bands)), other))


def _dealing_ends(cells: BettingGame, other: Player) -> BettingGame:
    """The game in which each of the opponent's cells is two hands: one just below it, and one just above."""
    own = [hand._replace(strength=2 * hand.strength) for hand in cells.deal.ranges[1 - other]]
    ends = [
        Hand(f"{end} of {hand.name}", 2 * hand.strength + side, hand.weight / 2)
        for hand in cells.deal.ranges[other]
        for end, side in (("bottom", -1), ("top", 1))
    ]
    return replace(cells, deal=Deal(seated(other, ends, own)))
