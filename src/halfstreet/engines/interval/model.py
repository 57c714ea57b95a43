"""What real hands earn.

Against a fixed opponent, a sequence earns a constant plus twice the stake for each weaker opposing hand that it meets
at a showdown. So where the opponent treats a band of hands alike, every sequence's payoff is linear in the hand.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from halfstreet import limits
from halfstreet.engines.exact.form import Behaviour, Locks, SequenceForm
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, Vector, add, dot
from halfstreet.seats import PLAYERS, Pair, Player, both, seated


class SpanLock(NamedTuple):
    """Hands in `span` are held to the probabilities `fixed`, by sequence."""

    player: Player
    span: Span
    fixed: Row


@dataclass(frozen=True, eq=False)
class Zone:
    """Hands that no range, bias or lock tells apart."""

    index: int
    span: Span
    holders: tuple[Player, ...]
    form: SequenceForm  # of one hand, with the locks on it


class Band(NamedTuple):
    """Hands within one zone that each player treats alike. A list of bands, weakest first, is a pair of strategies."""

    zone: Zone
    span: Span
    choices: Pair[Row]  # by the sequences of one hand, the probability of the last action; some may be open

    def behaviour(self, player: Player) -> Behaviour:
        return [ONE, *(self.choices[player].get(s, ZERO) for s in range(1, self.zone.form.sizes[player]))]


class Continuum:
    """A [0,1] game as its solver reads it. Payoffs are weighed by the width of the opposing hands that get there."""

    def __init__(
        self, game: UniformGame, locks: Sequence[SpanLock] = (), quotas: Pair[Sequence[Row]] = ((), ())
    ) -> None:
        self.game, self.form, self.locks = game, game.one_hand.form, locks
        self.quotas = quotas  # functions of a player's plan whose mean over their range must be zero
        limits.ZONES.check(len(cells := game.cells(lock.span for lock in locks)))
        self.zones = [self._zone(index, cell) for index, cell in enumerate(cells)]
        self.climb = both(self._climb)  # what each sequence gains for each opposing hand that it overtakes
        self.floor = cache(self._floor)

    def _zone(self, index: int, span: Span) -> Zone:
        def fixed(player: Player) -> Locks:
            own = [lock for lock in self.locks if lock.player == player and lock.span.covers(span)]
            return Locks({sequence: chance for lock in own for sequence, chance in lock.fixed.items()})

        holders = tuple(player for player in PLAYERS if self.game.ranges[player].covers(span))
        return Zone(index, span, holders, replace(self.form, locks=both(fixed)))

    def zone_of(self, cell: Span) -> Zone:
        return next(zone for zone in self.zones if zone.span.covers(cell))

    def _climb(self, player: Player) -> list[Row]:
        tree = self.game.tree
        return self._rows(player, ((end, 2 * tree.stake(end)) for end in tree.endings() if end.verb != "fold"))

    def _floor(self, player: Player, zone: Zone, opposing: Zone, felt: bool = True) -> list[Row]:
        """What the weakest hand of a zone earns with each sequence, against the opponent's plan in `opposing`."""
        tree, spans = self.game.tree, seated(player, zone.span, opposing.span)
        showdown = 1 if opposing.index < zone.index else -1
        amounts = [(ending, tree.payoff(ending, player, showdown)) for ending in tree.endings()]
        biases = [(b.node, b.amount) for b in self.game.biases if felt and b.player == player and b.covers(spans)]
        return self._rows(player, amounts + biases)

    def _rows(self, player: Player, amounts: Iterable[tuple[Node, Number]]) -> list[Row]:
        rows: list[Row] = [{} for _ in range(self.form.sizes[player])]
        for node, amount in amounts:
            own, other = (self.game.one_hand.sequences[node.last[who]][0] for who in (player, 1 - player))
            add(rows[own], {other: amount})
        return rows

    def mass(self, band: Band, player: Player) -> list[Number]:
        """By sequence, the width of the band's hands that play it."""
        width = band.span.width if player in band.zone.holders else ZERO
        return [width * reach if reach else reach for reach in self.form.plan(player, band.behaviour(player))]

    def payoffs(self, bands: Sequence[Band], player: Player, felt: bool = True) -> Iterator[Pair[Vector]]:
        """For each band, what each of the player's sequences earns with its weakest hand and with its strongest."""
        masses = [self.mass(band, 1 - player) for band in bands]
        totals = {
            zone: [sum(column, ZERO) for column in zip(*(m for band, m in zip(bands, masses) if band.zone is zone))]
            for zone in self.zones
        }
        zone, high = None, list[Number]()
        for band, mass in zip(bands, masses):
            if band.zone is not zone:
                zone, high = band.zone, [ZERO] * self.form.sizes[player]
                for opposing, held in totals.items():
                    high = _plus(high, self.floor(player, zone, opposing, felt), held)
            low, high = high, _plus(high, self.climb[player], mass)
            yield low, high

    @property
    def deals(self) -> Number:
        """The weight of all deals together."""
        return self.game.ranges[0].width * self.game.ranges[1].width


def _plus(payoffs: Vector, rows: Sequence[Row], mass: Vector) -> list[Number]:
    return [payoff + dot(row, mass) if row else payoff for payoff, row in zip(payoffs, rows)]
