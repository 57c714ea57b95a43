"""`look`: one spot of a solved game, with the proof that stands behind it."""

from collections.abc import Mapping
from dataclasses import dataclass

from halfstreet.errors import at
from halfstreet.games.game import Game
from halfstreet.numbers.expressions import Written
from halfstreet.result import Json, Result, plain
from halfstreet.strategy.solution import Solution
from halfstreet.strategy.spot import Spot
from halfstreet.study.solve import solve


@dataclass(frozen=True)
class Look(Result):
    solution: Solution
    spot: Spot

    def to_json(self) -> Json:
        solution = self.solution
        facts = {key: getattr(solution, key) for key in ("parameters", "ev", "exact", "exploitability")}
        extras = {key: part for key in ("locks", "notes") if (part := getattr(solution, key))}
        return {"game": solution.game.name, **plain(facts), **self.spot.to_json(), **plain(extras)}


def look(
    game: Game,
    line: str = "",
    *,
    locks: Mapping[str, Written] | None = None,
    ev: str = "share",
    method: str | None = None,
    accuracy: Written | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Look:
    with at(game.name):
        game.find(line)  # A slip should not wait for the solve.
    solution = solve(game, locks=locks, ev=ev, method=method, accuracy=accuracy, threads=threads, memory=memory)
    return Look(solution, solution.at(line, ev=ev))
