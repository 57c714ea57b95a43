"""`python -m benchmarks [TOPIC | TOPIC:ROW]…`: print the table, and draw it as `build/bench.png`."""

import os
import platform
import re
import sys
from collections.abc import Callable, Iterable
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
    ours, theirs = result.ours, result.theirs
    costs = [f"{cost:,.{4 if cost >= 1000 else 3}g} {result.unit}" if cost else "" for cost in (ours, theirs)]
    if theirs is None:
        ratio = ""
    elif ours < theirs and not result.at_most:
        ratio = f"{theirs / ours:,.1f}× faster"
    else:
        ratio = f"{ours / theirs:,.2f}× as much"
    if result.margin is None:
        return [result.work, result.peer, *costs, ratio, "", ""]
    target = f"≥ {result.at_least:g}×" if result.at_least else f"≤ {result.at_most:g}×"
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


def parts() -> dict[str, Callable[[], Iterable[Comparison]]]:
    """Each topic, and each row that can be run apart."""
    found = {}
    for each in iter_modules(benchmarks.__path__):
        if each.name.startswith("bench_"):
            topic, module = each.name.removeprefix("bench_"), import_module(f"benchmarks.{each.name}")
            found[topic] = module.comparisons
            found |= {f"{topic}:{name}": part for name, part in getattr(module, "ROWS", {}).items()}
    return found


def main(names: list[str]) -> None:
    known, results = parts(), list[Comparison]()
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no benchmark {unknown[0]}. Use {', '.join(known)}.")
    for name in names or [topic for topic in known if ":" not in topic]:
        for result in known[name]():
            print(*filter(None, row(result)), sep=" · ", file=sys.stderr)
            results.append(result)
    table = Table(["work", "peer", "ours", "theirs", "ratio", "target", ""], list(map(row, results)), labels=2)
    show([Heading("halfstreet benchmarks"), Text(machine()), table], width=170)
    if with_targets := [result for result in results if result.margin]:
        draw(with_targets)
        show([Text(f"Drawn in {PLOT}.")])


if __name__ == "__main__":
    main(sys.argv[1:])
