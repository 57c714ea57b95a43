"""The ranges and biases of a betting game with `hands = "uniform"`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from halfstreet import limits
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.toml.schema import BiasTable
from halfstreet.games.cards.interval import EVERY_HAND, Span, SpanBias, UniformGame, span
from halfstreet.numbers.expressions import number
from halfstreet.seats import Pair, Player, both, seated


def read_uniform(common: dict[str, Any], ranges: Pair[object], bias_tables: Sequence[BiasTable]) -> UniformGame:
    def held(player: Player) -> Span:
        with at(f"p{player + 1}.range"):
            return EVERY_HAND if ranges[player] is None else span(ranges[player], common["arguments"])

    game = UniformGame(**common, ranges=both(held))
    limits.BIASES.check(len(bias_tables))
    return replace(game, biases=[_bias(table, place, game) for place, table in enumerate(bias_tables, 1)])


def _bias(table: BiasTable, place: int, game: UniformGame) -> SpanBias:
    with at(f"bias {place}"):
        if str(table.player) not in ("1", "2"):
            raise InputError(f"player must be 1 or 2, not {quote(table.player)}.")
        node, hands = game.locate(table.on)
        actor, other = node.actor, 1 - node.actor
        against = game.ranges[other] if table.against is None else game.hands(other, table.against)
        spans = seated(actor, hands or game.ranges[actor], against)
        return SpanBias(int(table.player) - 1, node, spans, number(table.add, game.arguments))
