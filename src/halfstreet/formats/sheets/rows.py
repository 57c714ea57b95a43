"""The rows of a sheet that was saved as text."""

import csv
import re
from io import StringIO
from typing import NamedTuple

from halfstreet.errors import InputError

SEPARATORS = "\t;|,"

_SPACED_CELL = re.compile(r'"([^"]*+)"|([(\[（【][^()\[\]（）【】]*+[)\]）】]|(?:[^\s,]++|,\s*+)++(?:\s[%€](?!\S))?)')


class SheetRow(NamedTuple):
    line: int
    cells: list[str]  # without the spaces round them, or the empty ones at the end
    width: int = 0  # with those


def rows(text: str, separator: str) -> list[SheetRow]:
    """The rows that hold anything, each with the line on which it starts."""
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    found, line = [], 1
    try:
        for written in reader:
            cells = [cell.strip() for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not cells[0].startswith("```"):  # Text that is copied from Markdown has a fence.
                found.append(SheetRow(line, cells, len(written)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}. Check that every quote is closed.") from None
    return found


def spaced_rows(text: str) -> list[SheetRow]:
    """The rows of a table that was typed with spaces. A pair, or a label in quotes, may hold some."""
    lines = ([quoted or bare for quoted, bare in _SPACED_CELL.findall(line)] for line in text.split("\n"))
    return [SheetRow(line, cells, len(cells)) for line, cells in enumerate(lines, 1) if cells]
