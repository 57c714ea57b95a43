"""Whether one game, with its parameters set, has an equilibrium that shows what was seen."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Any, NamedTuple

from halfstreet.engines.exact.equilibrium import equilibrium, finished, tastes
from halfstreet.engines.exact.fitting import Bounded, fit, measure
from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.engines.interval.strategies import Regions
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ZERO, Number, total
from halfstreet.seats import PLAYERS, Pair
from halfstreet.strategy.ev import Convention
from halfstreet.strategy.frequencies import frequency
from halfstreet.strategy.solution import Solution, appraise
from halfstreet.study.opponents.observations import Observation


class Finding(NamedTuple):
    fits: bool
    thorough: bool  # every equilibrium was considered
    shares: Sequence[Number | None]  # each observed frequency, in the equilibrium that was known


def examine(game: Game, known: Any, seen: Sequence[Observation], widened: bool) -> Finding:
    """Start from a `known` equilibrium: a profile, or the regions of a [0,1] game.

    With `widened`, a count need only be met within its confidence interval.
    """
    if isinstance(game, UniformGame):
        shares = [_share(game, known, observation.address) for observation in seen]
        return Finding(all(o.allows(share, widened) for o, share in zip(seen, shares)), False, shares)
    assert isinstance(game, FiniteGame)
    plans, bounds = game.form.plans(known), _bounds(game, seen, widened)
    found = fit(game, game.form, plans, bounds)
    return Finding(found.plans is not None, found.thorough, [measure(game, plans, bound.frequency) for bound in bounds])


def fitting_plans(
    game: FiniteGame, form: SequenceForm, seen: Sequence[Observation], widened: bool
) -> Pair[Plan] | None:
    return fit(game, form, form.plans(equilibrium(game, form)), _bounds(game, seen, widened)).plans


def witness(game: Game, seen: Sequence[Observation], ev: Convention) -> Solution | None:
    """A proved equilibrium that shows what was seen."""
    if not isinstance(game, FiniteGame) or not (plans := fitting_plans(game, game.form, seen, widened=False)):
        return None
    return appraise(game, finished(game.form, plans, tastes(game, game.form)), (ZERO, ZERO), ev)


def shows_bias(game: Game, seen: Sequence[Observation]) -> bool | None:
    """Whether these counts rule out players who care for money alone. None if nobody here feels anything else."""
    if isinstance(game, BettingGame):
        plain = replace(game, biases=())
        return fitting_plans(plain, plain.form, seen, widened=True) is None if game.biases else None
    if not isinstance(game, FiniteGame) or all(game.form.felt[p] == game.form.money[p] for p in PLAYERS):
        return None
    form = replace(game.form, felt=game.form.money, constant_sum=False)
    return fitting_plans(game, form, seen, widened=True) is None


def _bounds(game: FiniteGame, seen: Sequence[Observation], widened: bool) -> list[Bounded]:
    return [Bounded(frequency(game, o.address, o.value), *o.bounds(widened)) for o in seen]


def _share(game: UniformGame, regions: Regions, address: str) -> Number | None:
    """How often the hands of an address take its action, of the times that they face the choice."""
    action, hands = game.locate(address)
    hands = hands or game.ranges[action.actor]
    steps = [(step.parent, step) for step in action.path() if step.parent and step.actor == action.actor]

    def chance(cell: Span, node: Node, step: Node) -> Number:
        return next(region.mix[node.children.index(step)] for region in regions[node] if region.span.covers(cell))

    held = list(
        filter(hands.covers, game.cells([hands, *(region.span for node, _ in steps for region in regions[node])]))
    )
    taken, faced = (
        total(prod((chance(cell, *step) for step in path), start=cell.width) for cell in held)
        for path in (steps, steps[:-1])
    )
    return taken / faced if faced != ZERO else None
