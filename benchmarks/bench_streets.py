"""Hold'em and Leduc, from the game's text to the answer. The slow `ROWS` can be run apart: `streets:flop-wide`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyspiel

import halfstreet as hs
from benchmarks import peers, spots
from benchmarks.timing import HALFSTREET, Comparison, peak_mebibytes, process_seconds, seconds
from halfstreet.formats.games import loads

ROUGH = "50%"  # an accuracy that takes only a few iterations
RIVER_SPOT = "check,bet,call,7h,check,bet,call,2d,check"


@contextmanager
def written(text: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "game.toml")).write_text(text)
        yield path


def holdem(
    name: str, text: str, at_least: float, accuracy: str = "0.1%", threads: int = 1, repeats: int = 1
) -> Iterator[Comparison]:
    def solve(accuracy: str) -> None:
        solution = hs.solve(game := loads(text, name), accuracy=accuracy, threads=threads)
        assert solution.exploitability <= float(game.scale) * float(accuracy.rstrip("%")) / 100

    solve(ROUGH)
    work = f"{name}{f' on {threads} threads' * (threads > 1)}"
    ours = seconds(lambda: solve(accuracy), repeats, warm=False)
    with written(text) as path:
        command = HALFSTREET, "solve", str(path), "--accuracy", accuracy, "--threads", str(threads)
        whole = process_seconds(*command, repeats=min(repeats, 3), warm=False)
        if peers.HOLDEM_SOLVER:
            peer, theirs, target = "HALFSTREET_PEER", peers.holdem_solver(path, accuracy, threads), at_least
        elif not loads(text, name).has_cards_to_come:
            peer, theirs, target = "dense NumPy DCFR", peers.dense_numpy(text), None
        else:
            peer, theirs, target = "", None, None
    yield Comparison(f"{work}, to {accuracy}", peer, ours, theirs, at_least=target)
    yield Comparison(f"{work}, whole process", "our solve alone", whole, ours)


def within_a_gigabyte() -> Iterator[Comparison]:
    peaks = []
    with written(spots.FLOP_WIDE) as path:
        command = HALFSTREET, "solve", str(path), "--threads", "1", "--memory", "1GB", "--accuracy"
        process_seconds(*command, ROUGH, repeats=1, warm=False)  # It compiles the kernels.
        whole = seconds(lambda: peaks.append(peak_mebibytes(*command, "0.3%")), repeats=1, warm=False)
    yield Comparison("flop-wide under --memory 1GB, memory", "1 GB", *peaks, 10**9 / 2**20, at_most=1, unit="MiB")
    yield Comparison("flop-wide under --memory 1GB, whole process", "", whole, None)


def look() -> Iterator[Comparison]:
    """A rough solution is as large as a fine one."""
    with written(spots.FLOP_WIDE) as path:
        saved = str(path.with_suffix(".hsol"))
        process_seconds(HALFSTREET, "solve", str(path), "--accuracy", ROUGH, "-o", saved, repeats=1, warm=False)
        kuhn = process_seconds(HALFSTREET, "solve", "kuhn")
        for street, line in ("flop", "check"), ("river", RIVER_SPOT):
            ours = process_seconds(HALFSTREET, "look", saved, line)
            yield Comparison(f"look at a {street} of a saved flop-wide", "our solve kuhn", ours, kuhn, at_most=3)


def leduc_exact(at_least: int = 100) -> Iterator[Comparison]:
    ours = seconds(lambda: hs.solve(hs.load("leduc"), method="exact"))
    patience = (at_least + 1) * ours
    theirs = peers.gambit_lp(hs.load("leduc"), patience)
    peer = "Gambit's rational LP" + ", cut off" * (theirs is None)
    yield Comparison("Leduc, with proof", peer, ours, theirs or patience, at_least=at_least)


def leduc_cfr(accuracy: float = 1e-4) -> Iterator[Comparison]:
    ours = seconds(lambda: hs.solve(hs.load("leduc"), method="cfr", accuracy=accuracy))
    theirs = peers.open_spiel(pyspiel.load_game("leduc_poker", {"suit_isomorphism": True}), accuracy)
    yield Comparison(f"Leduc, to {accuracy}", "OpenSpiel's CFR+", ours, theirs, at_least=100)


ROWS: dict[str, Callable[[], Iterator[Comparison]]] = {
    "river-ranges": partial(holdem, "river-ranges", spots.RIVER_RANGES, at_least=2, repeats=50),
    "river-full": partial(holdem, "river-full", spots.RIVER_FULL, at_least=10, repeats=20),
    "river-deep": partial(holdem, "river-deep", spots.RIVER_DEEP, at_least=30, repeats=10),
    "turn-ranges": partial(holdem, "turn-ranges", spots.TURN_RANGES, at_least=10, repeats=2),
    "flop-3bet": partial(holdem, "flop-3bet", spots.FLOP_3BET, at_least=10),
    "flop-3bet-threads": partial(holdem, "flop-3bet", spots.FLOP_3BET, at_least=10, threads=2),
    "flop-wide": partial(holdem, "flop-wide", spots.FLOP_WIDE, at_least=10, accuracy="0.3%"),
    "flop-wide-memory": within_a_gigabyte,
    "flop-wide-look": look,
    "leduc-exact": leduc_exact,
    "leduc-cfr": leduc_cfr,
}


def comparisons() -> Iterator[Comparison]:
    for row in ROWS.values():
        yield from row()
