"""CFR: against plain NumPy and OpenSpiel, and its memory, its growth with size, and its start-up."""

import os
import sys
from collections.abc import Iterator
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pyspiel

import halfstreet as hs
from benchmarks.dense import Dense
from benchmarks.timing import HALFSTREET, Comparison, peak_mebibytes, process_seconds, seconds
from halfstreet.formats.games import loads

THREE_SIZES = '["50%", "100%", "allin"]', '["3x", "allin"]'
SIX_SIZES = '["25%", "50%", "75%", "100%", "150%", "allin"]', '["2.5x", "4x", "allin"]'
WIDE = "22+, A2+, K2s+, K7o+, Q4s+, Q8o+, J6s+, J8o+, T6s+, T8o+, 96s+, 98o, 85s+, 75s+, 64s+, 54s"


def river(board: str, stack: int, sizes: tuple[str, str], hands: str = "random") -> str:
    seat = f'{{ range = "{hands}", bet = {sizes[0]}, raise = {sizes[1]} }}'
    return f'board = "{board}"\npot = 1000\nstack = {stack}\np1 = {seat}\np2 = {seat}\n'


FULL = river("Ks Th 7d 4c 2s", 5000, THREE_SIZES)
DEEP = river("Ah 8h 5h Jc 3d", 10000, SIX_SIZES)
UNMERGED = river("Ks Th 7d 4c 2s", 5000, THREE_SIZES, WIDE)  # Suited hands and four suits on the board: none are alike.


def dense_seconds(text: str) -> float:
    peer = Dense(loads(text, "river"), np.float32)
    return seconds(lambda: peer.solve(accuracy=1), repeats=1, warm=False)


def against_numpy(work: str, text: str, at_least: float) -> Comparison:
    game = loads(text, "river")
    ours = seconds(lambda: hs.solve(game, accuracy="0.1%"), repeats=20)
    with patch.dict(os.environ, OPENBLAS_NUM_THREADS="1"), get_context("spawn").Pool(1) as one_thread:
        theirs = one_thread.apply(dense_seconds, [text])
    return Comparison(work, "dense NumPy DCFR", ours, theirs, at_least=at_least)


def against_open_spiel(folder: Path, accuracy: float = 1e-4) -> Comparison:
    """OpenSpiel's iterations alone are timed, without its checks of the accuracy."""
    game = hs.load("kuhn-n", n=50)
    hs.export(game, path := folder / "kuhn.efg")
    peer = pyspiel.load_efg_game(path.read_text())
    solver, theirs = pyspiel.CFRPlusSolver(peer), 0.0
    while not theirs or pyspiel.nash_conv(peer, solver.average_policy()) / 2 > accuracy:
        theirs += sum(seconds(solver.evaluate_and_update_policy, repeats=1, warm=False) for _ in range(10))
    ours = seconds(lambda: hs.solve(game, method="cfr", accuracy=accuracy), repeats=20)
    return Comparison("Kuhn, 50 cards, to 0.0001", "OpenSpiel's CFR+", ours, theirs, at_least=100)


def per_cell(cards: int, streets: int) -> float:
    """Nanoseconds for one hand at one node in one iteration. No two cards of a deck can be merged."""
    seat = "{ bet = [1, 2], raise = 2 }"
    game = loads(f"pot = 2\ndeck = {cards}\nstreets = {streets}\np1 = {seat}\np2 = {seat}", "deck")
    runs = [hs.solve(game, method="cfr", accuracy="0.01%") for _ in range(3)]
    return min(run.seconds / run.iterations for run in runs) / game.cells * 1e9


def comparisons() -> Iterator[Comparison]:
    yield against_numpy("river, full ranges, to 0.1%", FULL, at_least=70)
    yield against_numpy("river, no hands to merge, to 0.1%", UNMERGED, at_least=10)
    with TemporaryDirectory() as folder:
        yield against_open_spiel(Path(folder))
        (deep := Path(folder, "deep.toml")).write_text(DEEP)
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
