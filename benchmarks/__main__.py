"""`python -m benchmarks [TOPIC…]`: print the table, and draw it as `build/bench.png`."""

import os
import platform
import re
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from pkgutil import iter_modules

import benchmarks
from benchmarks.timing import Comparison
from halfstreet.views.media import plots
from halfstreet.views.media.blocks import Heading, Table, Text
from halfstreet.views.media.terminal import show

PLOT = Path("build/bench.png")
PACKAGES = "halfstreet", "highspy", "python-flint", "numba", "numpy", "pygambit", "open_spiel"


def machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    processor = model[1] if model else platform.processor()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n{versions}"


def row(result: Comparison) -> list[str]:
    if result.at_least:
        ratio, target = f"{result.theirs / result.ours:,.1f}× faster", f"≥ {result.at_least:g}×"
    else:
        ratio, target = f"{result.ours / result.theirs:,.2f}× as much", f"≤ {result.at_most:g}×"
    costs = [f"{cost:,.{4 if cost >= 1000 else 3}g} {result.unit}" for cost in (result.ours, result.theirs)]
    return [result.work, result.peer, *costs, ratio, target, "met" if result.margin >= 1 else "MISSED"]


def draw(results: list[Comparison]) -> None:
    with plots.canvas(11, 1.6 + 0.35 * len(results)) as figure:
        axes = figure.subplots()
        colours = [plots.COLOURS[result.margin < 1] for result in results]
        axes.barh(range(len(results)), [result.margin for result in results], color=colours, log=True)
        axes.set_yticks(range(len(results)), [result.work for result in results])
        axes.axvline(1, color="black")
        axes.invert_yaxis()
        axes.set_xlabel("times better than the target")
        figure.suptitle(machine(), fontsize=8)
    PLOT.parent.mkdir(exist_ok=True)
    plots.save(figure, PLOT)


def main(topics: list[str]) -> None:
    names = [module.name for module in iter_modules(benchmarks.__path__) if module.name.startswith("bench_")]
    results: list[Comparison] = []
    for name in [f"bench_{topic}" for topic in topics] or names:
        print(f"{name}…", file=sys.stderr)
        results += import_module(f"benchmarks.{name}").comparisons()
    table = Table(["work", "peer", "ours", "theirs", "ratio", "target", ""], list(map(row, results)), labels=2)
    draw(results)
    show([Heading("halfstreet benchmarks"), Text(machine()), table, Text(f"Drawn in {PLOT}.")], width=170)


if __name__ == "__main__":
    main(sys.argv[1:])
