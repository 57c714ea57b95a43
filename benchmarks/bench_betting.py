"""Exact betting games: against Gambit's rational LP, against ourselves at a tenth of the size, and start-up."""

import sys
from collections.abc import Iterator

import halfstreet as hs
from benchmarks import peers
from benchmarks.timing import HALFSTREET, Comparison, peak_mebibytes, process_seconds, seconds
from halfstreet.formats.games import loads

BIASES = """
[[bias]]
player = 1
on = "bet"
add = "1/10"

[[bias]]
player = 2
on = "bet,fold"
add = "-1/8"
"""


def kuhn(cards: int, biases: str = "") -> float:
    """From the game's text to the proved answer."""
    text = hs.load("kuhn-n").origin.text + biases
    return seconds(lambda: hs.solve(loads(text, "kuhn-n", parameters={"n": cards})), repeats=3 + 200 // cards)


def comparisons() -> Iterator[Comparison]:
    gambit = peers.gambit_lp(hs.load("kuhn-n", n=16))
    yield Comparison("Kuhn, 16 cards, with proof", "Gambit's rational LP", kuhn(16), gambit, at_least=300)
    yield Comparison("Kuhn, 1,000 cards", "ourselves at 100 cards", kuhn(1000), kuhn(100), at_most=30)
    peak = peak_mebibytes(HALFSTREET, "solve", "kuhn-n", "-p", "n=1000")
    yield Comparison("Kuhn, 1,000 cards, memory", "1 GiB", peak, 1024, at_most=1, unit="MiB")
    whole, importing = (
        process_seconds(HALFSTREET, "solve", "kuhn"),
        process_seconds(sys.executable, "-c", "import pygambit"),
    )
    yield Comparison("solve kuhn, whole process", "importing pygambit", whole, importing, at_least=2)
    yield Comparison(
        "Kuhn, 50 cards, general-sum biases", "ourselves without them", kuhn(50, BIASES), kuhn(50), at_most=20
    )
