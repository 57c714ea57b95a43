"""Pages on a terminal, or as plain text."""

from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import zip_longest
from typing import TextIO

import rich.cells
import rich.console
import rich.measure
import rich.segment
import rich.table
import rich.text

from halfstreet.views.media.blocks import (
    Beside,
    Block,
    Cell,
    Equation,
    Heading,
    Lines,
    Page,
    Picture,
    Table,
    Text,
    toned,
)
from halfstreet.views.media.blocks import printable as printable

_STYLES = {"strong": "bold", "faint": "dim", "good": "green", "bad": "red", "passive": "cyan", "aggressive": "magenta"}
_GUTTER, _PADDING = 6, 3
_LONG = 100  # rows
_Drawn = Heading | Text | Table | Beside | Lines | Equation


def show(page: Page, file: TextIO | None = None, width: int | None = None) -> None:
    console = rich.console.Console(file=file, width=width, markup=False, emoji=False, highlight=False)
    with console.capture() as drawn:
        previous: Block | None = None
        for block in _flat(page):
            if previous is not None and not (isinstance(previous, Text | Equation) and type(block) in (Text, Equation)):
                console.print()
            console.print(_renderable(block, console))
            previous = block
    console.file.write("".join(line.rstrip() + "\n" for line in drawn.get().splitlines()))


def text(page: Page, width: int = 100) -> str:
    show(page, file := StringIO(), width)
    return file.getvalue().rstrip("\n")


def _flat(page: Page) -> Iterator[_Drawn]:
    for block in page:
        if isinstance(block, Picture):
            yield from _flat(list(block.instead))
        else:
            yield block


def _renderable(block: _Drawn, console: rich.console.Console) -> rich.console.RenderableType:
    match block:
        case Heading(title, detail):
            return rich.text.Text.assemble((printable(title), "bold"), printable(f" · {detail}") if detail else "")
        case Text():
            return _words(block)
        case Table():
            return _tables([block])[0]
        case Beside(tables):
            return _shelves(_tables(tables), console)
        case Lines(lines):
            return _words("\n".join(lines))
        case Equation():
            return _words(f"    {block.text}")


def _shelves(tables: list[rich.console.RenderableType], console: rich.console.Console) -> rich.table.Table:
    """The tables in as many columns as fit."""
    widths = [console.measure(table).maximum + _GUTTER for table in tables]
    counts = range(min(len(tables), 4), 1, -1)
    count = next((n for n in counts if sum(max(widths[i::n]) for i in range(n)) <= console.width + _GUTTER), 1)
    grid = rich.table.Table.grid(padding=(0, _GUTTER, 0, 0))
    for start in range(0, len(tables), count):
        if start:
            grid.add_row()
        grid.add_row(*tables[start : start + count])
    return grid


def _words(cell: Cell) -> rich.text.Text:
    words = toned(cell)
    return rich.text.Text(printable(words.text), _STYLES.get(words.tone, ""))


def _tables(tables: Sequence[Table]) -> list[rich.console.RenderableType]:
    long = sum(len(table.rows) for table in tables) > _LONG
    return [_Padded(table) if long else _folding(table) for table in tables]


def _folding(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=None, pad_edge=False, padding=(0, 0, 0, _PADDING), show_header=any(table.header))
    for column, title in enumerate(table.header):
        drawn.add_column(_words(title), justify="left" if column < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_words, row))
    return drawn


class _Padded:
    """Rich is slow to fit each cell to its column. Where none has to fold, padding gives the same lines."""

    def __init__(self, table: Table) -> None:
        self.table = table
        header = [[Text(title, "strong") for title in table.header]] * any(table.header)
        self.rows = [[(printable(cell.text), cell.tone) for cell in map(toned, row)] for row in [*header, *table.rows]]
        columns = zip_longest(*self.rows, fillvalue=("", "plain"))
        self.widths = [max(rich.cells.cell_len(words) for words, _ in column) for column in columns]
        self.width = sum(self.widths) + _PADDING * (len(self.widths) - 1)

    def __rich_measure__(self, _: rich.console.Console, __: rich.console.ConsoleOptions) -> rich.measure.Measurement:
        return rich.measure.Measurement(len(self.widths), self.width)

    def __rich_console__(
        self, console: rich.console.Console, options: rich.console.ConsoleOptions
    ) -> rich.console.RenderResult:
        if self.width > options.max_width or any("\n" in words for row in self.rows for words, _ in row):
            yield _folding(self.table)
            return
        styles = {tone: console.get_style(style) for tone, style in _STYLES.items()}
        for row in self.rows:
            for column, ((words, tone), width) in enumerate(zip(row, self.widths)):
                gap, spare = " " * _PADDING * bool(column), " " * (width - rich.cells.cell_len(words))
                padded = words + spare if column < self.table.labels else spare + words
                yield rich.segment.Segment(gap + padded, styles.get(tone))
            yield rich.segment.Segment.line()
