"""The hands at which a player of a [0,1] game changes action, and what the two actions earn there."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from halfstreet.engines.exact.response import played_values
from halfstreet.engines.interval.model import Band, Continuum
from halfstreet.numbers.rationals import Vector, figure, total
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.play import Threshold


class _Played(NamedTuple):
    """A band, with what each sequence is worth to its weakest hand and to its strongest."""

    band: Band
    plan: Vector
    money: Pair[Vector]
    felt: Pair[Vector]


def thresholds(continuum: Continuum, bands: Sequence[Band]) -> list[Threshold]:
    """Those that the player's own choices lead to, from both sides."""
    return [threshold for player in PLAYERS for threshold in _of(continuum, bands, player)]


def _of(continuum: Continuum, bands: Sequence[Band], player: Player) -> Iterator[Threshold]:
    game, played = continuum.game, list(_played(continuum, bands, player))
    opposing = [continuum.mass(band, 1 - player) for band in bands]
    for node, decision in zip(game.tree.turns(player), continuum.form.decisions[player]):
        lines = {action.sequence: action.line for action in node.children}
        met = total(mass[node.sequences[1 - player]] for mass in opposing)
        for weak, strong in pairwise(played):
            rise = {s: strong.band.choices[player][s] - weak.band.choices[player][s] for s in decision.sequences}
            if weak.plan[decision.parent] and strong.plan[decision.parent] and any(rise.values()):
                below, above = min(rise, key=rise.__getitem__), max(rise, key=rise.__getitem__)
                yield Threshold(
                    player=player + 1,
                    line=node.line,
                    at=figure(weak.band.span.high),
                    below=lines[below],
                    above=lines[above],
                    value=figure(weak.money[1][below] / met) if met else None,
                    indifferent=weak.felt[1][below] == strong.felt[0][above],
                )


def _played(continuum: Continuum, bands: Sequence[Band], player: Player) -> Iterator[_Played]:
    form = continuum.form
    for band, money, felt in zip(bands, continuum.payoffs(bands, player, felt=False), continuum.payoffs(bands, player)):
        if player in band.zone.holders:
            behaviour = band.behaviour(player)
            worth = partial(played_values, form, player, behaviour=behaviour)
            plan = form.plan(player, behaviour)
            yield _Played(band, plan, (worth(money[0]), worth(money[1])), (worth(felt[0]), worth(felt[1])))
