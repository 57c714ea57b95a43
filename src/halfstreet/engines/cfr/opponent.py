"""The opponent as they were seen, in floating point: see `analysis.opponent` for what the observations mean."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from halfstreet.engines.cfr.form import Form
from halfstreet.engines.cfr.hands import floats
from halfstreet.engines.cfr.kernels import Array
from halfstreet.engines.cfr.play import by_row
from halfstreet.engines.cfr.tables import held_by_hand
from halfstreet.engines.exact.equilibrium import trembling
from halfstreet.errors import InputError, listed, quote
from halfstreet.games.poker.game import BettingGame
from halfstreet.seats import Pair, both
from halfstreet.strategy.frequencies import Frequency

# Enough to judge hands in a spot that the equilibrium never leads to, and too little to matter elsewhere.
_TREMBLE = 1e-9
_SOLVED, _INFEASIBLE = 0, 2  # SciPy's statuses


def as_seen(game: BettingGame, form: Form, equilibrium: Pair[Array], seen: Sequence[Frequency]) -> Array:
    """The behaviour of the player who was seen."""
    player, other = seen[0].player, 1 - seen[0].player
    trembles = both(lambda side: form.plan(side, by_row(game, form, side, floats(trembling(game, side)))))
    rival = form.plan(other, equilibrium[other]) + _TREMBLE * trembles[other]
    payoffs, (masses, _) = form.payoffs(player, rival), form.meetings(player, rival)

    form = held_by_hand(game, form, player, seen)
    bests = form.bests(player, form.played(player, payoffs, equilibrium[player]))
    behaviour, free = form.behaviour(player, equilibrium[player], bests), form.trees[player].free

    entries = {entry.target: entry for entry in seen}
    for node, (parent, actions) in zip(game.tree.turns(player), form.decisions(player)):
        if not (here := {place: entries[action] for place, action in enumerate(node.children) if action in entries}):
            continue
        mass, reach = masses[form.rows[node.last[other]]], form.plan(player, behaviour)[parent]
        presence = form.ranges[player].weights * mass.clip(0) * reach
        if not presence.any():
            presence = form.ranges[player].weights * mass.clip(0) * trembles[player][parent]
        hands = np.flatnonzero(presence)
        behaviour[actions, hands] = _shifted(
            behaviour[actions, hands],
            free[actions, hands] > 0 if len(free) else True,
            form.played(player, payoffs, behaviour)[actions, hands] / mass[hands],
            presence[hands] / presence.sum(),
            here,
        )
    return behaviour


def _shifted(mix: Array, free: Array | bool, values: Array, presence: Array, seen: dict[int, Frequency]) -> Array:
    """One decision's mix, by action and hand, with the `seen` shares reached at the least cost.

    Hands move only from actions that are taken too often to those taken too seldom. Otherwise the small errors of an
    approximate equilibrium would reshuffle hands that were never in question.
    """
    (actions, hands), named = mix.shape, list(seen)
    shares = np.array([float(entry.value) for entry in seen.values()])
    lacking = shares - mix[named] @ presence
    grows = np.full((actions, 1), lacking.sum() < 0)
    grows[named, 0] = lacking > 0
    costs = (values.max(axis=0) - values) * presence
    whole = sparse.kron(np.ones((1, actions)), sparse.eye(hands))
    found = linprog(
        costs.ravel() * hands / (costs.max() or 1),
        A_eq=sparse.vstack([whole, sparse.kron(np.eye(actions)[named], presence[None] * hands)]),
        b_eq=np.append(np.ones(hands), shares * hands),
        bounds=np.stack([np.where(free & ~grows, 0, mix).ravel(), np.where(free & grows, 1, mix).ravel()], axis=1),
    )
    if found.status not in (_SOLVED, _INFEASIBLE):
        raise ArithmeticError(found.message)
    if not found.success:
        observed = listed(quote(f"{entry.address}={entry.value}") for entry in seen.values())
        raise InputError(f"{observed} contradicts what was seen of single hands there. Change or drop one.")
    shifted: Array = found.x.reshape(mix.shape).clip(0)
    shifted /= shifted.sum(axis=0)
    return shifted
