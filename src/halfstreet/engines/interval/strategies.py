"""Strategies of a [0,1] game as people read them: for each decision, the spans of hands that play alike."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias, TypeVar

from halfstreet.engines.exact.form import Behaviour, Profile
from halfstreet.engines.interval.model import Band, Continuum, Zone
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ONE, Number, Row
from halfstreet.seats import PLAYERS, Pair, Player, both

Part = TypeVar("Part", Band, Zone)


class Region(NamedTuple):
    span: Span
    mix: tuple[Number, ...]  # by the decision's action


Regions: TypeAlias = dict[Node, list[Region]]  # weakest first, and each as wide as it can be


def regions(game: UniformGame, bands: Sequence[Band]) -> Regions:
    def at(node: Node, player: Player) -> list[Region]:
        sequences = [game.sequence(action) for action in node.children]
        held = [band for band in bands if player in band.zone.holders]
        runs = groupby(held, key=lambda band: tuple(band.choices[player][s] for s in sequences))
        return [Region(_across(list(run)), mix) for mix, run in runs]

    return {node: at(node, player) for player in PLAYERS for node in game.tree.turns(player)}


def bands_of(continuum: Continuum, strategy: Regions) -> list[Band]:
    """The opposite of `regions`."""
    game = continuum.game

    def choices(cell: Span, player: Player) -> Row:
        return {
            game.sequence(action): chance
            for node, row in strategy.items()
            if node.player == player
            for span, mix in row
            if span.covers(cell)
            for action, chance in zip(node.children, mix)
        }

    cells = game.cells(region.span for row in strategy.values() for region in row)
    return [Band(continuum.zone_of(cell), cell, (choices(cell, 0), choices(cell, 1))) for cell in cells]


def table(found: Regions) -> dict[str, Number]:
    """Address to probability."""
    return {
        f"{region.span.name}:{action.line}": chance
        for node, row in found.items()
        for region in row
        for action, chance in zip(node.children, region.mix)
    }


def profile(game: UniformGame, bands: Sequence[Band]) -> Profile:
    """The same strategies in the finite game whose hands are the bands."""

    def behaviour(player: Player) -> Behaviour:
        held = [band.choices[player] for band in bands if player in band.zone.holders]
        decisions = game.one_hand.decisions[player]
        return [ONE, *(hand[sequence] for decision in decisions for hand in held for sequence in decision.sequences)]

    return both(behaviour)


def recut(continuum: Continuum, strategies: Pair[Sequence[Band]], marked: Iterable[Span] = ()) -> list[Band]:
    """Each player's strategy from their own row of bands, on bands that are cut wherever those or `marked` are."""
    spans = [*marked, *(part.span for row in (continuum.zones, *strategies) for part in row)]

    def band(cell: Span) -> Band:
        choices = both(lambda player: _around(strategies[player], cell).choices[player])
        return Band(_around(continuum.zones, cell), cell, choices)

    return list(map(band, continuum.game.cells(spans)))


def _around(row: Sequence[Part], cell: Span) -> Part:
    return row[bisect_right(row, cell.low, key=lambda part: part.span.low) - 1]


def joined(bands: Sequence[Band]) -> list[Band]:
    """The same strategies in as few bands as can be."""
    runs = (list(run) for _, run in groupby(bands, key=lambda band: (band.zone, band.choices)))
    return [run[0]._replace(span=_across(run)) for run in runs]


def _across(run: Sequence[Band]) -> Span:
    return Span(run[0].span.low, run[-1].span.high)
