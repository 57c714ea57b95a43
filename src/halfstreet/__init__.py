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
    from halfstreet.analysis.explain import explain as explain
    from halfstreet.analysis.exploit import exploit as exploit
    from halfstreet.analysis.formula import formula as formula
    from halfstreet.analysis.infer import infer as infer
    from halfstreet.analysis.simulate import simulate as simulate
    from halfstreet.analysis.solution import Solution as Solution
    from halfstreet.analysis.solve import solve as solve
    from halfstreet.analysis.sweep import sweep as sweep
    from halfstreet.errors import InputError as InputError
    from halfstreet.formats.games import load as load
    from halfstreet.model.game import Game as Game
    from halfstreet.views.export import export as export
    from halfstreet.wagers.between import in_between as in_between
    from halfstreet.wagers.hilo import hi_lo as hi_lo
    from halfstreet.wagers.kelly import kelly as kelly

_HOMES = {
    "Game": "model.game",
    "InputError": "errors",
    "Solution": "analysis.solution",
    "check": "analysis.check",
    "explain": "analysis.explain",
    "exploit": "analysis.exploit",
    "export": "views.export",
    "formula": "analysis.formula",
    "hi_lo": "wagers.hilo",
    "in_between": "wagers.between",
    "infer": "analysis.infer",
    "kelly": "wagers.kelly",
    "load": "formats.games",
    "simulate": "analysis.simulate",
    "solve": "analysis.solve",
    "sweep": "analysis.sweep",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'halfstreet' has no attribute {name!r}")
        return getattr(import_module(f"halfstreet.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted(__all__)
