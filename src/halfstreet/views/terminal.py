"""Pages on a terminal, or as plain text."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import TextIO

import rich.columns
import rich.console
import rich.table
import rich.text

from halfstreet.views.blocks import Beside, Block, Cell, Equation, Heading, Lines, Page, Picture, Table, Text, toned

_STYLES = {"strong": "bold", "faint": "dim", "good": "green", "bad": "red", "passive": "cyan", "aggressive": "magenta"}
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_GUTTER = 6


def printable(words: str) -> str:
    """Users' text without the control characters that a terminal would obey."""
    return _CONTROLS.sub(" ", words)


def show(page: Page, file: TextIO | None = None, width: int | None = None) -> None:
    console = rich.console.Console(file=file, width=width, markup=False, emoji=False, highlight=False)
    with console.capture() as drawn:
        previous: Block | None = None
        for block in _flat(page):
            if previous is not None and not (isinstance(previous, Text | Equation) and type(block) in (Text, Equation)):
                console.print()
            console.print(_renderable(block))
            previous = block
    console.file.write("".join(line.rstrip() + "\n" for line in drawn.get().splitlines()))


def text(page: Page, width: int = 100) -> str:
    show(page, file := StringIO(), width)
    return file.getvalue().rstrip("\n")


def _flat(page: Page) -> Iterator[Heading | Text | Table | Beside | Lines | Equation]:
    for block in page:
        if isinstance(block, Picture):
            yield from _flat(list(block.instead))
        else:
            yield block


def _renderable(block: Heading | Text | Table | Beside | Lines | Equation) -> rich.console.RenderableType:
    match block:
        case Heading(title, detail):
            return rich.text.Text.assemble((printable(title), "bold"), printable(f" · {detail}") if detail else "")
        case Text():
            return _words(block)
        case Table():
            return _table(block)
        case Beside(tables):
            return rich.columns.Columns(map(_table, tables), padding=(1, _GUTTER, 0, 0))
        case Lines(lines):
            return _words("\n".join(lines))
        case Equation():
            return _words(f"    {block.text}")


def _words(cell: Cell) -> rich.text.Text:
    words = toned(cell)
    return rich.text.Text(printable(words.text), _STYLES.get(words.tone, ""))


def _table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=None, pad_edge=False, padding=(0, 0, 0, 3), show_header=any(table.header))
    for column, title in enumerate(table.header):
        drawn.add_column(_words(title), justify="left" if column < table.labels else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(_words, row))
    return drawn
