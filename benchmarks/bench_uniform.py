"""[0,1] games: the exact answer on the interval against a grid of 100 hands, which only comes near it."""

from collections.abc import Iterator

import halfstreet as hs
from benchmarks.timing import Comparison, seconds
from halfstreet.formats.games import loads

TREES = {
    "a check-raise": "p1 = { bet = 2, raise = 6 }\np2 = { bet = 2, raise = 6 }",
    "three raises": "max_raises = 3\np1 = { bet = 2, raise = '100%' }\np2 = { bet = 2, raise = '100%' }",
    "two streets": "streets = 2\np1.bet = '100%'\np2.bet = '100%'",
}


def solving(tree: str, hands: str) -> float:
    return seconds(lambda: hs.solve(loads(f"pot = 2\nhands = {hands}\n{tree}", "game.toml")), repeats=3)


def comparisons() -> Iterator[Comparison]:
    for name, tree in TREES.items():
        ours, grid = solving(tree, '"uniform"'), solving(tree, "100")
        yield Comparison(f"[0,1] poker, {name}", "ourselves at 100 hands", ours, grid, at_most=2)
