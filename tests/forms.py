"""The exact engine's own view of a game, for tests of what lies inside it."""

from halfstreet.engines.exact.expansion import Expansion


def form(game):
    return Expansion(game).form


def addresses(game):
    """Each player's, by sequence of the form."""
    return Expansion(game).addresses
