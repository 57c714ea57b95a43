"""CFR: against plain NumPy and OpenSpiel, and its memory, its growth with size, and its start-up."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyspiel

import halfstreet as hs
from benchmarks import peers
from benchmarks.spots import RIVER_DEEP, RIVER_FULL, RIVER_UNMERGED
from benchmarks.timing import HALFSTREET, Comparison, peak_mebibytes, process_seconds, seconds
from halfstreet.formats.games import loads


def against_numpy(work: str, text: str, at_least: float) -> Comparison:
    game = loads(text, "river")
    ours = seconds(lambda: hs.solve(game, accuracy="0.1%"), repeats=20)
    return Comparison(work, "dense NumPy DCFR", ours, peers.dense_numpy(text), at_least=at_least)


def against_open_spiel(folder: Path, accuracy: float = 1e-4) -> Comparison:
    game = hs.load("kuhn-n", n=50)
    hs.export(game, path := folder / "kuhn.efg")
    theirs = peers.open_spiel(pyspiel.load_efg_game(path.read_text()), accuracy)
    ours = seconds(lambda: hs.solve(game, method="cfr", accuracy=accuracy), repeats=20)
    return Comparison("Kuhn, 50 cards, to 0.0001", "OpenSpiel's CFR+", ours, theirs, at_least=100)


def per_cell(cards: int, streets: int) -> float:
    """Nanoseconds for one hand at one node in one iteration. No two cards of a deck can be merged."""
    seat = "{ bet = [1, 2], raise = 2 }"
    game = loads(f"pot = 2\ndeck = {cards}\nstreets = {streets}\np1 = {seat}\np2 = {seat}", "deck")
    runs = [hs.solve(game, method="cfr", accuracy="0.01%") for _ in range(3)]
    return min(run.seconds / run.iterations for run in runs) / game.cells * 1e9


def comparisons() -> Iterator[Comparison]:
    yield against_numpy("river, full ranges, to 0.1%", RIVER_FULL, at_least=70)
    yield against_numpy("river, no hands to merge, to 0.1%", RIVER_UNMERGED, at_least=10)
    with TemporaryDirectory() as folder:
        yield against_open_spiel(Path(folder))
        (deep := Path(folder, "deep.toml")).write_text(RIVER_DEEP)
        for work, options in ("deep river, memory", []), ("deep river as JSON, memory", ["--json"]):
            peak = peak_mebibytes(HALFSTREET, "solve", str(deep), *options)
            yield Comparison(work, "300 MiB", peak, 300, at_most=1, unit="MiB")
    small = per_cell(200, 1)
    for work, large in ("10× the hands", per_cell(2000, 1)), ("a second street", per_cell(200, 2)):
        yield Comparison(f"a hand at a node, with {work}", "ourselves, small", large, small, at_most=1.5, unit="ns")
    whole, importing = (
        process_seconds(HALFSTREET, "solve", "river"),
        process_seconds(sys.executable, "-c", "import numba"),
    )
    yield Comparison("solve river, whole process", "importing numba", whole, importing, at_most=3)
