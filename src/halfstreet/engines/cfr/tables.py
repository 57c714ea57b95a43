"""From probabilities that users state, as locks, observations or whole strategies, to tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from halfstreet.engines.cfr.form import Form
from halfstreet.engines.cfr.kernels import Array
from halfstreet.engines.cfr.quotas import Held, Quota
from halfstreet.engines.exact.form import Decision
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.expressions import number, probability
from halfstreet.numbers.rationals import Row
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.frequencies import Frequency
from halfstreet.strategy.tables import settle

_ROUNDING = 1e-9  # of a sum of probabilities


def locked(game: BettingGame, form: Form, stated: Sequence[Frequency]) -> tuple[Form, Pair[list[Quota]]]:
    """The form with the locks on single hands, and the locks on whole ranges, once it is known that all can be kept."""
    quotas: Pair[list[Quota]] = [], []
    for player in PLAYERS:
        own = [entry for entry in stated if entry.player == player]
        given = _of_hands(game, form, own)
        by_hand = {node for node, _ in given}
        for entry in own:
            if not isinstance(action := entry.target, Node) or not action.parent:
                continue
            if entry.value in (0, 1) and action.parent not in by_hand:
                for hand in range(len(game.deal.ranges[player])):
                    given[action.parent, hand][form.rows[action.index]] = entry.value
            else:
                faced = form.rows[action.parent.last[player]]
                quotas[player].append(Quota(form.rows[action.index], faced, float(entry.value)))
        form = _holding(game, form, player, given)
        if quotas[player] and not Held(form, player, quotas[player]).best(form.table(player)).kept:
            named = listed(quote(f"{entry.address}={entry.value}") for entry in own)
            raise InputError(f"no strategy keeps {named} together. Change or drop one.")
    return form, quotas


def held_by_hand(game: BettingGame, form: Form, player: Player, stated: Sequence[Frequency]) -> Form:
    """The form with one player's frequencies of single hands as locks."""
    return _holding(game, form, player, _of_hands(game, form, stated))


def _of_hands(game: BettingGame, form: Form, stated: Sequence[Frequency]) -> dict[tuple[Node, int], Row]:
    """By decision and hand, the probabilities given for its rows."""
    given: dict[tuple[Node, int], Row] = defaultdict(dict)
    for entry in stated:
        action, hand = game.locate(entry.address)
        if hand is not None and action.parent:
            given[action.parent, hand][form.rows[action.index]] = entry.value
    return given


def _holding(game: BettingGame, form: Form, player: Player, given: Mapping[tuple[Node, int], Row]) -> Form:
    if not given:
        return form
    free, fixed = form.table(player) + 1, form.table(player)
    for (node, hand), named in given.items():
        for row, value in settle(_decision(game, form, node, hand), named).items():
            free[row, hand], fixed[row, hand] = 0, float(value)
    return form.locked(player, free, fixed)


def _decision(game: BettingGame, form: Form, node: Node, hand: int) -> Decision:
    """One hand's decision, with rows for sequences."""
    player = node.player or 0
    name = game.deal.ranges[player][hand].name
    prefix = f"{name}:{node.line}," if node.line else f"{name}:"
    labels = tuple(action.label for action in node.children)
    return Decision(prefix, labels, form.rows[node.last[player]], form.rows[node.children[0].index])


def choices(game: BettingGame, form: Form, table: Mapping[str, object], rescale: bool) -> Pair[Array]:
    """A whole strategy for each player, as `model.strategy.choices` reads it. What stays open is NaN."""
    given = _stated(game, form, table)
    for player in PLAYERS:
        hands = len(game.deal.ranges[player])
        reached = np.ones((form.sizes[player], hands), bool)
        for node, (parent, actions) in zip(game.tree.turns(player), form.decisions(player)):
            mix = given[player][actions, :hands]
            if (wrong := _settle(mix, rescale)).any():
                hand = int(wrong.argmax())
                named = {row: number(p) for row, p in enumerate(mix[:, hand].tolist(), actions.start) if p >= 0}
                settle(_decision(game, form, node, hand), named)  # It raises the error.
            if (holes := reached[parent] & np.isnan(mix).any(axis=0)).any():
                hand = int(holes.argmax())
                addresses = _decision(game, form, node, hand).addresses
                missing = listed(quote(address) for address, p in zip(addresses, mix[:, hand]) if np.isnan(p))
                raise InputError(f"the strategy has a hole: nothing decides between {missing}. Give all but one.")
            reached[actions] = reached[parent] & (mix > 0)
    return given


def _settle(mix: Array, rescale: bool) -> Array:
    """Fill in what follows at one decision. Return, by hand, whether its probabilities contradict each other."""
    unnamed, used = np.isnan(mix), np.nansum(mix, axis=0)
    missing, whole = unnamed.sum(axis=0), abs(used - 1) <= _ROUNDING
    scaled = (missing == 0) & (whole | (rescale & (used > 0)))
    np.divide(mix, used, out=mix, where=scaled)
    np.copyto(mix, np.where(whole, 0, 1 - used), where=unnamed & (whole | ((missing == 1) & (used < 1))))
    wrong: Array = ~scaled & ~whole & ((used > 1) | (missing == 0))
    return wrong


def _stated(game: BettingGame, form: Form, table: Mapping[str, object]) -> Pair[Array]:
    given = both(lambda player: form.table(player) + np.nan)
    find_line, find_hand = cache(game.tree.find), cache(game.deal.find)
    for address, written in table.items():
        name, _, line = address.rpartition(":")
        try:
            action = find_line(line)
            place = form.rows[action.index], find_hand(action.actor, name)
        except InputError:
            game.find(address)  # Its error quotes the whole address.
            raise
        value = _probability(game, address, written)
        if (before := given[action.actor][place]) >= 0 and before != value:
            raise InputError(f"{quote(address)}: is given twice, with different probabilities. Keep one.")
        given[action.actor][place] = value
    return given


def _probability(game: BettingGame, address: str, written: object) -> float:
    """A saved river has half a million plain decimals, which need no parser of expressions."""
    if isinstance(written, str | float):
        with suppress(ValueError):
            if 0 <= (value := float(written)) <= 1:
                return value
    with at(quote(address)):
        return float(probability(written, game.arguments))
