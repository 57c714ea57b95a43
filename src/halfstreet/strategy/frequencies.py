"""Frequencies that users state, as locks or as observations: of one hand's action, or of a whole range's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from halfstreet.engines.exact.form import Locks
from halfstreet.errors import InputError, at, quote
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.expressions import probability
from halfstreet.numbers.rationals import Figure, Number, Row, Vector, add, figure, total
from halfstreet.seats import Pair, Player, both
from halfstreet.strategy.tables import check_sum, settle


@dataclass(frozen=True)
class Frequency:
    address: str  # in the game's own spelling
    player: Player
    target: int | Node  # a sequence, or an action of the whole range
    value: Number


def frequencies(game: FiniteGame, given: Mapping[str, object]) -> list[Frequency]:
    """The table's entries, once it is known that no decision's probabilities contradict each other."""
    found: dict[str, Frequency] = {}
    for address, written in given.items():
        with at(quote(address)):
            value = probability(written, game.arguments)
        stated = frequency(game, address, value)
        if found.setdefault(stated.address, stated).value != value:
            raise InputError(f"{quote(stated.address)} is given twice, with different probabilities. Keep one.")
    _check_ranges([stated for stated in found.values() if isinstance(stated.target, Node)])
    return list(found.values())


def table(stated: Iterable[Frequency]) -> dict[str, Figure]:
    return {entry.address: figure(entry.value) for entry in stated}


def frequency(game: FiniteGame, address: str, value: Number) -> Frequency:
    if isinstance(game, BettingGame):
        node, hand = game.locate(address)
        if hand is None:
            return Frequency(node.line, node.actor, node, value)
        name = game.deal.ranges[node.actor][hand].name
        return Frequency(f"{name}:{node.line}", node.actor, game.sequences[node.index][hand], value)
    player, sequence = game.find(address)
    return Frequency(game.addresses[player][sequence], player, sequence, value)


def locks(game: FiniteGame, stated: Iterable[Frequency]) -> Pair[Locks]:
    """A lock on a whole range is a share of the player's own range there: each hand's chance times its own reach."""
    stated = list(stated)

    def of(player: Player) -> Locks:
        own = [entry for entry in stated if entry.player == player]
        if not isinstance(game, BettingGame):
            return Locks(fixed(game, own))
        chances = game.deal.chances[player]
        return Locks(
            fixed(game, own), [quota(game, e.target, e.value, chances) for e in own if isinstance(e.target, Node)]
        )

    return both(of)


def fixed(game: FiniteGame, own: list[Frequency]) -> Row:
    """The probabilities that one player's frequencies of single hands settle."""
    given = {entry.target: entry.value for entry in own if isinstance(entry.target, int)}
    settled: Row = {}
    for decision in game.decisions[own[0].player] if given else ():
        if any(sequence in given for sequence in decision.sequences):
            settled |= settle(decision, given)
    return settled


def tallies(game: BettingGame, action: Node, weights: Vector) -> Pair[Row]:
    """As functions of a plan: the weight of the hands that take an action, and of those that face the choice."""
    before = action.parent.last[action.actor] if action.parent else 0
    taken: Row = {}
    faced: Row = {}
    for took, met, weight in zip(game.sequences[action.index], game.sequences[before], weights):
        add(taken, {took: weight})
        add(faced, {met: weight})
    return taken, faced


def quota(game: BettingGame, action: Node, share: Number, weights: Vector) -> Row:
    """The function of a plan that is zero when `share` of the hands that face the choice, so weighed, take `action`."""
    taken, faced = tallies(game, action, weights)
    add(taken, faced, -share)
    return taken


def _check_ranges(stated: list[Frequency]) -> None:
    by_action = {entry.target: entry for entry in stated}
    for node in dict.fromkeys(action.parent for action in by_action if isinstance(action, Node)):
        actions = node.children if node else []
        here = [by_action[action] for action in actions if action in by_action]
        used = total(entry.value for entry in here)
        check_sum(used, (entry.address for entry in here), every_action=len(here) == len(actions))
