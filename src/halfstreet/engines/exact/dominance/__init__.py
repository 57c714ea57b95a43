"""Iterated weak dominance. Poker has its own argument, which grows with the kinds of hand and not with the deals."""

from functools import singledispatch

from halfstreet.engines.exact.dominance.poker import dominated
from halfstreet.engines.exact.dominance.trees import eliminated
from halfstreet.engines.exact.expansion import Expansion
from halfstreet.games.game import Game
from halfstreet.games.poker.game import PokerGame
from halfstreet.seats import Pair, both
from halfstreet.strategy.locks import Locks


@singledispatch
def dominated_sequences(game: Game, expansion: Expansion, locks: Pair[Locks]) -> Pair[set[int]]:
    entries = [] if any(locks) or game.has_cards else eliminated(expansion.form)
    return both(lambda player: {entry.sequence for entry in entries if entry.player == player})


@dominated_sequences.register
def _in_poker(game: PokerGame, expansion: Expansion, locks: Pair[Locks]) -> Pair[set[int]]:
    """A lock may force a dominated action."""
    spared = both(lambda player: locks[player].bound(len(game.cards.ranges[player])))
    removed: Pair[set[int]] = set(), set()
    for _, hand, action, *_ in dominated(game, spared):
        removed[action.actor].add(expansion.sequences[action.actor][action.sequence][hand])
    return removed
