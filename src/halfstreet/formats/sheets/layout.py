"""Where a matrix lies in a sheet: under labels in the first row and column, or with none.

Rows above the matrix are its title and description, and a note may follow below an empty row. The players' names may
stand in one more row and column round the labels.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from halfstreet import limits
from halfstreet.errors import InputError, quote
from halfstreet.formats.sheets.cells import is_bare
from halfstreet.formats.sheets.rows import SheetRow
from halfstreet.numbers.expressions import number
from halfstreet.seats import Pair

IsPayoff: TypeAlias = Callable[[str], bool]


@dataclass(frozen=True)
class Layout:
    above: list[SheetRow]
    header: SheetRow | None  # the columns' labels, after a cell for the corner
    body: list[SheetRow]
    players: Pair[str]  # empty where the sheet names none

    def payoffs(self, row: SheetRow) -> list[str]:
        return row.cells[bool(self.header) :]

    @property
    def width(self) -> int:
        return len(self.payoffs(self.header or self.body[0]))

    @property
    def has_two_headers(self) -> bool:
        """Whether the last row of the title would do as the labels too, and the labels as a strategy's row."""
        if not (self.above and self.header and self.header.cells[0]) or _is_corner(self.header.cells[0]):
            return False
        labels = self.above[-1].cells[1:]
        return len(labels) == len(set(labels) - {""}) == self.width and self.above[-1].line + 1 == self.header.line

    def doubts(self) -> Iterator[str]:
        """What was taken for layout, but might be numbers that are missing."""
        size = f"so the matrix is {len(self.body)}×{self.width}"
        if self.header:
            if _looks_like_payoffs(self.header, self.body, is_bare):
                yield f"the first row and column are read as labels, {size}."
            elif self.has_two_headers and self.width > 1:
                yield f"line {self.header.line} is read as labels, {size}. If it is a strategy, give it payoffs."
        elif min(row.width for row in self.body) > self.width:
            yield f"an empty column is skipped, {size}."
        elif any(below.line > row.line + 1 for row, below in pairwise(self.body)):
            yield f"an empty row is skipped, {size}."


def layout(sheet: list[SheetRow], is_payoff: IsPayoff) -> Layout:
    sheet, players = _without_players(_without_empty_columns(sheet, is_payoff), is_payoff)
    found = Layout(*_parts(sheet, is_payoff), players)
    limits.MATRIX_CELLS.check(found.width * len(found.body))
    for row in found.body:
        _check_row(row, found.payoffs(row), found.width)
    return found


def _without_players(sheet: list[SheetRow], is_payoff: IsPayoff) -> tuple[list[SheetRow], Pair[str]]:
    """The sheet without an outer column and row that hold one name each, once or repeated, and those names."""
    wide = [index for index, row in enumerate(sheet) if len(row.cells) > 2]
    top = next((one for one, two in pairwise(wide) if not sheet[one].cells[1] and sheet[two].cells[1]), None)
    if top is None:
        return sheet, ("", "")
    table = sheet[top : wide[-1] + 1]
    first = {row.cells[0] for row in table} - {""}
    second = set(sheet[top - 1].cells) - {""} if top and not sheet[top - 1].cells[0] else set()
    in_words = not any(is_payoff(cell) for row in table for cell in row.cells[1:2])
    plainly_labels = in_words or (second and all(table[0].cells[2:]))
    if len(first) != 1 or len(second) > 1 or any(map(is_payoff, first)) or not plainly_labels:
        return sheet, ("", "")
    inner = [row._replace(cells=row.cells[1:]) for row in table if row.cells[1:]]
    return [*sheet[: top - len(second)], *inner, *sheet[wide[-1] + 1 :]], ("".join(first), "".join(second))


def _without_empty_columns(sheet: list[SheetRow], is_payoff: IsPayoff) -> list[SheetRow]:
    """Without the columns that the matrix leaves empty. A title, which has one cell, may lie anywhere."""
    table = [row for row in sheet if _filled(row) > 1 or _has_payoff(row, is_payoff)]
    used = {column for row in table for column, cell in enumerate(row.cells) if cell}
    return [row._replace(cells=[cell for c, cell in enumerate(row.cells) if cell or c in used]) for row in sheet]


def _parts(sheet: list[SheetRow], is_payoff: IsPayoff) -> tuple[list[SheetRow], SheetRow | None, list[SheetRow]]:
    """The rows above the matrix, the columns' labels if there are any, and the rows of payoffs."""
    start = _past_numeric_titles(sheet, is_payoff)
    numeric = [index for index, row in enumerate(sheet) if index >= start and _has_payoff(row, is_payoff)]
    if not numeric:
        raise InputError("holds no payoffs. Give each row a line, with a number or a pair in each cell.")
    end = next((i for i in range(numeric[-1] + 1, len(sheet)) if _is_note(sheet[i - 1], sheet[i])), len(sheet))
    above, (first, *rest) = sheet[: numeric[0]], sheet[numeric[0] : end]
    if rest and not first.cells[0]:
        if _looks_like_payoffs(first, rest, is_payoff) and not _looks_like_labels(first, rest):
            raise InputError(
                f"line {first.line}: the first cell is empty, and only numbers lie beside and below it. "
                "If a payoff is missing, fill it in. If they are labels, write Ann \\ Bob there, or any two names."
            )
        return above, first, rest
    if above and (header := _header(above[-1], first, is_payoff)):
        return above[:-1], header, [first, *rest]
    if is_payoff(first.cells[0]):
        return above, None, [first, *rest]
    if rest and _heads(first, rest):
        return above, first, rest
    raise InputError(
        f"line {first.line}: it is not clear whether this row holds payoffs or the columns' labels. "
        "Start the matrix with a row of labels whose first cell is empty."
    )


def _past_numeric_titles(sheet: list[SheetRow], is_payoff: IsPayoff) -> int:
    """Where to look for payoffs. A line like `Week, 3` is a title if a wider row of labels follows it."""
    widest = 0
    for index, row in enumerate(sheet[:-1]):
        if _has_payoff(row, is_payoff):
            widest = max(widest, len(row.cells))
        elif _filled(row) > 1:
            return index if len(row.cells) > widest and _has_payoff(sheet[index + 1], is_payoff) else 0
    return 0


def _header(row: SheetRow, below: SheetRow, is_payoff: IsPayoff) -> SheetRow | None:
    """The row above the first payoffs, with a cell for the corner, unless it is a title."""
    labelled, missing = not is_payoff(below.cells[0]), len(below.cells) - len(row.cells)
    if _filled(row) == 1 and (row.cells[0] or missing):
        return None
    if not row.cells[0] or (labelled and missing != 1):
        return row
    if labelled:
        return SheetRow(row.line, ["", *row.cells])
    if missing or _is_corner(row.cells[0]):
        return None if missing else row
    raise InputError(
        f"line {row.line}: it is not clear whether the first column holds payoffs or the rows' labels. "
        f"For labels, empty the cell {quote(row.cells[0])}. For payoffs, put a column of labels in front."
    )


def _looks_like_payoffs(header: SheetRow, below: list[SheetRow], is_payoff: IsPayoff) -> bool:
    """Whether the header and the first column could as well belong to a matrix that lacks its first cell."""
    labels = [*header.cells[1:], *(row.cells[0] for row in below)]
    return not header.cells[0] and all(map(is_payoff, filter(None, labels)))


def _looks_like_labels(header: SheetRow, below: list[SheetRow]) -> bool:
    """Whether numbers run as labels do: alike for both players, rising, or unlike the cells in being pairs."""
    columns, rows = header.cells[1:], [row.cells[0] for row in below]
    if {"," in label for label in columns + rows}.isdisjoint("," in cell for row in below for cell in row.cells[1:]):
        return True
    if (count := len(columns + rows)) <= 2:
        return False
    no_accident = columns[0] == rows[0] or count >= 6  # A few payoffs often rise by chance.
    return columns == rows or (no_accident and _rises(columns) and _rises(rows))


def _rises(labels: list[str]) -> bool:
    with suppress(InputError):
        return all(one < two for one, two in pairwise(number(label.replace(",", ".")) for label in labels))
    return False


def _heads(row: SheetRow, below: list[SheetRow]) -> bool:
    """Whether a row with words in its corner and a number elsewhere holds the columns' labels."""
    corner, *labels = row.cells
    symmetric = labels == [other.cells[0] for other in below]
    over_pairs = all("," in cell for cell in below[0].cells[1:]) and not any("," in label for label in labels)
    return _is_corner(corner) or symmetric or over_pairs


def _is_corner(text: str) -> bool:
    """Whether a cell names both axes, like `Ann \\ Bob`."""
    return bool(re.search(r"\\|\w\w ?/ ?\w\w", text))


def _is_note(previous: SheetRow, row: SheetRow) -> bool:
    return _filled(row) == 1 and (row.line > previous.line + 1 or row.cells[-1].startswith("#"))


def _filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells))


def _has_payoff(row: SheetRow, is_payoff: IsPayoff) -> bool:
    return any(map(is_payoff, row.cells))


def _check_row(row: SheetRow, cells: Sequence[str], width: int) -> None:
    if len(cells) != width or not all(cells):
        advice = "Fill every cell." if len(cells) <= width else "Write a pair as (3, 1), and a decimal as 1.5."
        count = sum(map(bool, cells))
        raise InputError(
            f"line {row.line}: the row needs one payoff in each of {width} columns, but has {count}. {advice}"
        )
