"""Strategies of a [0,1] game as people read them: for each decision, the spans of hands that play alike."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeAlias

from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.games.cards.interval import Interval, Span, across
from halfstreet.games.poker.game import PokerGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Number, Row, exact, fraction
from halfstreet.seats import PLAYERS, Player, both
from halfstreet.strategy.profile import Profile, Strategy


class Region(NamedTuple):
    span: Span
    mix: tuple[Number, ...]  # by the decision's action


Regions: TypeAlias = dict[Node, list[Region]]  # weakest first, and each as wide as it can be


def regions(game: PokerGame, bands: Sequence[Band]) -> Regions:
    def at(node: Node, player: Player) -> list[Region]:
        sequences = [action.sequence for action in node.children]
        held = [band for band in bands if player in band.zone.holders]
        runs = groupby(held, key=lambda band: tuple(band.choices[player][s] for s in sequences))
        return [Region(across([band.span for band in run]), mix) for mix, run in runs]

    return {node: at(node, player) for player in PLAYERS for node in game.tree.turns(player)}


def bands_of(continuum: Continuum, strategy: Regions) -> list[Band]:
    """The opposite of `regions`."""

    def choices(cell: Span, player: Player) -> Row:
        return {
            action.sequence: chance
            for node, row in strategy.items()
            if node.player == player
            for span, mix in row
            if span.covers(cell)
            for action, chance in zip(node.children, mix)
        }

    cells = continuum.cards.cut_at(region.span for row in strategy.values() for region in row).spans
    return [Band(continuum.zone_of(cell), cell, (choices(cell, 0), choices(cell, 1))) for cell in cells]


def profile_of(continuum: Continuum, bands: Sequence[Band]) -> Profile:
    """The same strategies in the game whose hands are the bands."""
    game = continuum.game.on(Interval.of(continuum.cards.held, (band.span for band in bands)))

    def strategy(player: Player) -> Strategy:
        held = [list(map(fraction, band.behaviour(player))) for band in bands if player in band.zone.holders]
        return list(zip(*held))

    return Profile(game, both(strategy))


def bands_in(continuum: Continuum, profile: Profile) -> list[Band]:
    """The opposite of `profile_of`: a band for each span of the continuum's game, which is the profile's."""

    def choices(player: Player) -> dict[int, Row]:
        by_hand = zip(continuum.cards.ranges[player], zip(*profile.strategies[player]))
        return {hand.strength: dict(enumerate((exact(Fraction(c)) for c in own[1:]), 1)) for hand, own in by_hand}

    first, second = both(choices)
    spans = enumerate(continuum.cards.spans)
    return [Band(continuum.zone_of(span), span, (first.get(place, {}), second.get(place, {}))) for place, span in spans]


def joined(bands: Sequence[Band]) -> list[Band]:
    """The same strategies in as few bands as can be."""
    runs = (list(run) for _, run in groupby(bands, key=lambda band: (band.zone, band.choices)))
    return [run[0]._replace(span=across([band.span for band in run])) for run in runs]
