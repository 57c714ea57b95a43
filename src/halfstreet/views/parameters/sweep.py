"""A sweep for people: one row a point."""

from collections.abc import Callable

from halfstreet.study.parameters.points import Found, Place, Swept
from halfstreet.study.parameters.sweep import Sweep
from halfstreet.views.figures import counted, decimal, frequency, in_decimals, is_short, number
from halfstreet.views.media.blocks import Cell, Page, Table, Text
from halfstreet.views.parameters.parameter import heading, moving

_MOST_COLUMNS = 4
_MOST_FAILURES = 25


def page(sweep: Sweep) -> Page:
    points, addresses = sweep.points, changing(sweep, _MOST_COLUMNS)
    players = (0,) if all(not sum(point.values) for point in points) else (0, 1)
    rough = not all(point.exact for point in points)
    columns: list[list[Cell]] = [[sweep.parameter, *(number(point.at) for point in points)]]
    for player in players:
        values = [point.values[player] for point in points]
        columns.append([f"{sweep.game.players[player]} wins", *(decimal(value, 4) for value in values)])
        if any(map(is_short, values)) and not in_decimals():
            columns.append(["exactly", *(number(value) if is_short(value) else "" for value in values)])
    columns += [[address, *map(frequency, sweep._frequencies(address))] for address in addresses]
    if rough:
        columns.append(["exploitability", *("exact" if p.exact else decimal(p.exploitability, 4) for p in points)])
    titles, *rows = zip(*columns)
    title = heading(sweep.game, sweep.parameter, sweep.parameters)
    unsolved = shortfalls(sweep, "point", lambda at: f"at {sweep.parameter} = {number(at)}")
    verdict = Text("Exact at each point shown: neither player can gain by deviating.", "good")
    if rough:
        verdict = Text("Approximate: exploitability is what a best response gains, on average.")
    return [title, Table(titles, rows, labels=0), *unsolved, verdict]


def changing(sweep: Sweep, most: int) -> list[str]:
    """The addresses whose frequency changes along the sweep, if they are few enough to show."""
    if len({frozenset(a.rpartition(":")[0] for a in point.strategy or ()) for point in sweep.points}) > 1:
        return []  # Where the deck changes, a hand's name no longer tells its strength.
    found = moving(address for address in sweep.addresses if len(set(sweep._frequencies(address))) > 1)
    return found if len(found) <= most else []


def shortfalls(sweep: Swept[Place, Found], noun: str, where: Callable[[Place], str]) -> Page:
    """What failed or was not reached."""
    blocks: Page = [Text(f"Failed {where(f.at)}: {f.error}", "bad") for f in sweep.failed[:_MOST_FAILURES]]
    if more := sweep.failed[_MOST_FAILURES:]:
        blocks.append(Text(f"{counted(len(more), f'more {noun}')} failed. -o FILE.csv or --json says why.", "bad"))
    if sweep.skipped:
        blocks.append(Text(f"Interrupted: {counted(len(sweep.skipped), noun)} not solved.", "bad"))
    return blocks
