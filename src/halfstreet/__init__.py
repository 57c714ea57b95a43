"""An exact solver and study lab for poker toy games and wagers.

    >>> import halfstreet as hs
    >>> hs.solve(hs.load("akq")).values[0]
    Fraction(1, 18)

The names here are the public interface; modules below are not. Each loads on first use, so that a command pays only
for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from halfstreet.analysis.check import check as check
    from halfstreet.analysis.solution import Solution as Solution
    from halfstreet.analysis.solve import solve as solve
    from halfstreet.errors import InputError as InputError
    from halfstreet.formats.games import load as load
    from halfstreet.model.game import Game as Game

_HOMES = {
    "Game": "model.game",
    "InputError": "errors",
    "Solution": "analysis.solution",
    "check": "analysis.check",
    "load": "formats.games",
    "solve": "analysis.solve",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'halfstreet' has no attribute {name!r}")
        return getattr(import_module(f"halfstreet.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted(__all__)
