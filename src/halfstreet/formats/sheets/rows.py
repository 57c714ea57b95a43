"""The rows of a sheet that was saved as text."""

import csv
from io import StringIO
from typing import NamedTuple

from halfstreet.errors import InputError

SEPARATORS = "\t;|,"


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
            if cells:
                found.append(SheetRow(line, cells, len(written)))
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: {error}. Check that every quote is closed.") from None
    return found
