"""`solve`: an equilibrium, by whichever engine suits the game."""

from collections.abc import Mapping
from dataclasses import replace

from halfstreet.engines.chooser import choose
from halfstreet.errors import at
from halfstreet.games.game import Game
from halfstreet.machine import Machine
from halfstreet.numbers.expressions import Written
from halfstreet.strategy import frequencies
from halfstreet.strategy.ev import convention
from halfstreet.strategy.solution import Solution


def solve(
    game: Game,
    *,
    locks: Mapping[str, Written] | None = None,
    all: bool = False,
    ev: str = "net",
    method: str | None = None,
    accuracy: Written | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Solution:
    """An equilibrium with its proof.

    `locks` holds addresses to probabilities. `all` adds `spans`, or `equilibria`. `ev` says how the money of hands
    and actions is counted. `method` is "exact" or "cfr", by default whichever suits the game's size; CFR stops at an
    exploitability of `accuracy`, in chips or as a percentage of the pot. A turn or flop is solved on so many `threads`,
    and refused if the process would need more than `memory`, in bytes or like "4GB".

    A game from a .hsol file gives the solution in it, unless these ask for another.
    """
    counting, engine = convention(ev), choose(game, method, accuracy, machine=Machine.read(threads, memory))
    locks = locks or (game.saved.facts["locks"] if game.saved else {})
    with at("lock"):
        game = game.resolving(locks)
        stated, held = engine.held(game, locks)

    def described(found: Solution) -> Solution:
        others = None if found.equilibria is None else list(map(described, found.equilibria))
        return replace(found, ev=counting, locks=frequencies.table(stated), equilibria=others)

    if (saved := engine.recall(game, frequencies.table(stated))) and not all:
        return described(replace(saved, spans=None, equilibria=None, components=None))
    if saved and (saved.spans or saved.equilibria):
        return described(saved)
    return described(engine.solve_all(game, held) if all else engine.solve(game, held))
