"""[0,1] poker: a betting game in which each hand is a real number, drawn evenly from a span."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise, product
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote
from halfstreet.games.bias import Bias
from halfstreet.games.cards.ranked import Deal, Hand
from halfstreet.games.game import Game, Kind
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node, PublicTree
from halfstreet.numbers.expressions import Parameters, share
from halfstreet.numbers.rationals import ONE, ZERO, Number, total
from halfstreet.result import Json
from halfstreet.seats import Pair, Player, both


class Span(NamedTuple):
    """The hands between two numbers. A single hand is never dealt, so it does not matter who owns an end."""

    low: Number
    high: Number

    @property
    def name(self) -> str:
        return f"{self.low}..{self.high}"

    @property
    def width(self) -> Number:
        return self.high - self.low

    def covers(self, other: "Span") -> bool:
        return self.low <= other.low and other.high <= self.high

    def meets(self, other: "Span") -> bool:
        return self.low < other.high and other.low < self.high


EVERY_HAND = Span(ZERO, ONE)


def span(written: object, parameters: Parameters) -> Span:
    """A span as users write it: `1/4..1`."""
    low, dots, high = str(written).partition("..")
    if not (isinstance(written, str) and dots and low.strip() and high.strip()):
        raise InputError(f'{quote(written)} is no span of hands. Write both ends, like "1/4..1".')
    found = Span(share(low, parameters), share(high, parameters))
    if not EVERY_HAND.covers(found):
        raise InputError(f"the span {found.name} leaves [0,1]. Keep both ends between 0 and 1.")
    if found.high <= found.low:
        raise InputError(f"the span {found.name} holds no hand. Write the weaker end first, and a stronger one last.")
    return found


def cut(spans: Iterable[Span]) -> list[Span]:
    """What the ends of all these spans cut the line into, weakest first."""
    cuts = [end for end, _ in groupby(sorted(end for span in spans for end in span))]
    return [Span(low, high) for low, high in pairwise(cuts)]


class SpanBias(NamedTuple):
    """`player` feels `amount` once in every play that passes `node` with hands in these spans."""

    player: Player
    node: Node
    spans: Pair[Span]  # by player
    amount: Number

    def covers(self, spans: Pair[Span]) -> bool:
        return all(wanted.covers(held) for wanted, held in zip(self.spans, spans))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class UniformGame(Game):
    tree: PublicTree
    ranges: Pair[Span]
    biases: Sequence[SpanBias] = ()

    _view = "solutions.interval:page"

    @cached_property
    def kind(self) -> Kind:
        return Kind(dynamic=True, private_information=True, zero_sum=all(map(self._cancels, self.biases)))

    def _cancels(self, bias: SpanBias) -> bool:
        """Whether the players feel opposite amounts at this bias's node, whatever they hold."""
        here = [other for other in self.biases if other.node is bias.node]
        deals = product(*both(lambda player: cut(other.spans[player] for other in here)))
        return not any(total(b.amount for b in here if b.covers((one, two))) for one, two in deals)

    def hands(self, player: Player, written: object) -> Span:
        """The part of a player's range that lies in a span as users write it."""
        named, held = span(written, self.arguments), self.ranges[player]
        if not named.meets(held):
            raise InputError(f"player {player + 1} holds no hand in {named.name}. Their range is {held.name}.")
        return Span(max(named.low, held.low), min(named.high, held.high))

    def locate(self, address: str) -> tuple[Node, Span | None]:
        """The action that an address names, and the hands that take it unless it means the whole range."""
        hands, colon, line = address.rpartition(":")
        node = self.tree.find(line, hands + colon)
        with at(quote(address)):
            return node, self.hands(node.actor, hands) if colon else None

    def cells(self, marked: Iterable[Span] = ()) -> list[Span]:
        """The hands that are dealt, cut at the ends of the ranges, the biases and the `marked` spans."""
        spans = [*self.ranges, *(span for bias in self.biases for span in bias.spans), *marked]
        return [cell for cell in cut(spans) if any(held.covers(cell) for held in self.ranges)]

    @cached_property
    def one_hand(self) -> BettingGame:
        """The tree with one hand a player. Its sequences are those that every real hand chooses among."""
        hands = [Hand(EVERY_HAND.name, 0, ONE)]
        return self._with(Deal((hands, hands)), ())

    def sequence(self, action: Node) -> int:
        """An action's number among the sequences of `one_hand`."""
        return self.one_hand.sequences[action.index][0]

    def on_cells(self, spans: Sequence[Span]) -> BettingGame:
        """The finite game whose hands are these spans, weakest first, which no range or bias may cut.

        Two hands from one span win equally often, as if they split the pot. So strategies that treat each span alike
        earn just what they earn with real hands.
        """
        held = both(lambda p: [(rank, span) for rank, span in enumerate(spans) if self.ranges[p].covers(span)])
        deal = Deal(both(lambda player: [Hand(span.name, rank, span.width) for rank, span in held[player]]))

        def hands(player: Player, wanted: Span) -> Sequence[int | None]:
            inside = [hand for hand, (_, span) in enumerate(held[player]) if wanted.covers(span)]
            return [None] if len(inside) == len(held[player]) else inside

        biases = [
            Bias(bias.player, bias.node, pair, bias.amount)
            for bias in self.biases
            for pair in product(hands(0, bias.spans[0]), hands(1, bias.spans[1]))
        ]
        return self._with(deal, biases)

    def _with(self, deal: Deal, biases: Sequence[Bias]) -> BettingGame:
        return BettingGame(
            origin=self.origin,
            title=self.title,
            about=self.about,
            players=self.players,
            arguments=self.arguments,
            tree=self.tree,
            deal=deal,
            biases=biases,
        )

    def to_json(self) -> Json:
        return super().to_json() | {"ranges": [{held.name: "1"} for held in self.ranges]} | self.tree.to_json()
