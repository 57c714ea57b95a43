"""Strategies of a [0,1] game as people read them: for each decision, the spans of hands that play alike."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from halfstreet.model.continuum import Band
from halfstreet.model.lines import Node
from halfstreet.model.numbers import PLAYERS, Number, Player
from halfstreet.model.uniform import Span, UniformGame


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


def table(found: Regions) -> dict[str, Number]:
    """Address to probability."""
    return {
        f"{region.span.name}:{action.line}": chance
        for node, row in found.items()
        for region in row
        for action, chance in zip(node.children, region.mix)
    }


def joined(bands: Sequence[Band]) -> list[Band]:
    """The same strategies in as few bands as can be."""
    runs = (list(run) for _, run in groupby(bands, key=lambda band: (band.zone, band.choices)))
    return [run[0]._replace(span=_across(run)) for run in runs]


def _across(run: Sequence[Band]) -> Span:
    return Span(run[0].span.low, run[-1].span.high)
