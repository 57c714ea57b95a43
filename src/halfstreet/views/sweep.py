"""A sweep for people: one row a point."""

from halfstreet.analysis.sweep import Point, Sweep
from halfstreet.views.blocks import Cell, Page, Table, Text
from halfstreet.views.figures import counted, decimal, frequency, is_short, number
from halfstreet.views.parameter import heading, moving

_MOST_COLUMNS = 4


def page(sweep: Sweep) -> Page:
    points, addresses = sweep.points, changing(sweep, _MOST_COLUMNS)
    players = (0,) if all(not sum(point.values) for point in points) else (0, 1)
    rough = not all(point.exact for point in points)
    header = [sweep.parameter, *(title for p in players for title in (sweep.game.players[p] + " wins", "exactly"))]

    def row(point: Point) -> list[Cell]:
        values = [point.values[player] for player in players]
        return [
            number(point.at),
            *(cell for value in values for cell in (decimal(value, 4), number(value) * is_short(value))),
            *(frequency((point.strategy or {})[address]) for address in addresses),
            *["exact" if point.exact else decimal(point.exploitability, 4)] * rough,
        ]

    table = [[*header, *addresses, *["exploitability"] * rough], *map(row, points)]
    filled = [column for column in zip(*table) if any(column[1:])]
    titles, *rows = zip(*filled)
    title = heading(sweep.game, sweep.parameter, sweep.parameters)
    return [title, Table(titles, rows, labels=0), *_verdict(sweep, rough)]


def changing(sweep: Sweep, most: int) -> list[str]:
    """The addresses whose frequency changes along the sweep, if they are few enough to show."""
    if len({frozenset(a.rpartition(":")[0] for a in point.strategy or ()) for point in sweep.points}) > 1:
        return []  # Where the deck changes, a hand's name no longer tells its strength.
    columns = {a: tuple((point.strategy or {})[a] for point in sweep.points) for a in sweep.addresses}
    found = moving(address for address, column in columns.items() if len(set(column)) > 1)
    return found if len(found) <= most else []


def _verdict(sweep: Sweep, rough: bool) -> Page:
    blocks: Page = [Text(f"Failed at {sweep.parameter} = {f.at}: {f.error}", "bad") for f in sweep.failed]
    if sweep.skipped:
        blocks.append(Text(f"Interrupted: {counted(len(sweep.skipped), 'point')} not solved.", "bad"))
    if rough:
        return [*blocks, Text("Approximate: exploitability is what a best response gains, on average.")]
    return [*blocks, Text("Exact at each point shown: neither player can gain by deviating.", "good")]
