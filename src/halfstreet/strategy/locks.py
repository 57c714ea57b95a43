"""Putting locks on a game, and naming those that cannot be kept together."""

from dataclasses import replace

from halfstreet.engines.exact.form import SequenceForm
from halfstreet.engines.exact.maximin import plans_of
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.games.game import FiniteGame
from halfstreet.numbers.linear.simplex import InfeasibleError
from halfstreet.seats import PLAYERS
from halfstreet.strategy.frequencies import Frequency, locks

_MOST_SIFTED = 20  # Each lock takes a program to clear, and a message could not list more.


def locked_form(game: FiniteGame, stated: list[Frequency]) -> SequenceForm:
    """The game's form under these locks, once it is known that they can all be kept."""
    with at(game.name):
        form = game.form
    with at("lock"):
        if stated and not _can_keep(game, stated):
            named = listed(quote(f"{entry.address}={entry.value}") for entry in _clashing(game, stated))
            raise InputError(f"no strategy keeps {named} together. Change or drop one.")
        return replace(form, locks=locks(game, stated)) if stated else form


def _clashing(game: FiniteGame, stated: list[Frequency]) -> list[Frequency]:
    """The locks without those that play no part in the clash. Of very many, those on a whole range come first."""
    if len(stated) > _MOST_SIFTED:
        return sorted(stated, key=lambda entry: isinstance(entry.target, int))
    for entry in list(stated):
        if not _can_keep(game, rest := [other for other in stated if other is not entry]):
            stated = rest
    return stated


def _can_keep(game: FiniteGame, stated: list[Frequency]) -> bool:
    form = replace(game.form, locks=locks(game, stated))
    try:
        for player in PLAYERS:
            if form.locks[player].quotas:
                plans_of(form, player).maximize({})
    except InfeasibleError:
        return False
    return True
