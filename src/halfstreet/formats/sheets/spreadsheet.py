"""Matrix games from a sheet saved as CSV: labels in the first row and column, or none.

The separator is the one that leaves most payoffs in cells of their own. Rows above the matrix are its title and
description, and a note may follow below an empty row.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from halfstreet import limits, progress
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.sheets.cells import Cell, is_payoff, payoffs
from halfstreet.formats.sheets.rows import SEPARATORS, SheetRow, rows
from halfstreet.games.game import Origin
from halfstreet.games.labels import chosen, numbered
from halfstreet.games.matrix import MatrixGame
from halfstreet.numbers.expressions import number

_SEPARATOR_LINE = re.compile(r'\A"?sep=.*', re.IGNORECASE)  # Excel's hint


def read(origin: Origin) -> MatrixGame:
    separator, sheet = _split(_SEPARATOR_LINE.sub("", origin.text.removeprefix("\ufeff")))
    above, header, body = _parts(_without_empty_columns(sheet))
    labelled = header is not None
    width = len(header.cells if header else body[0].cells) - labelled
    limits.MATRIX_CELLS.check(width * len(body))
    for row in body:
        _check_row(row, row.cells[labelled:], width)
    cells = [Cell(text, row.line) for row in body for text in row.cells[labelled:]]
    values = payoffs(cells, decimal_commas=separator != ",")
    strategies = numbered(len(body)), numbered(width)
    if header:
        _check_totals(header, body[-1])
        with at(f"line {header.line}"):
            columns = chosen(header.cells[1:])
        strategies = chosen([row.cells[0] for row in body]), columns
    if doubt := _doubt(header, body, width):
        progress.announce(f"{origin.name}: {doubt}, so the matrix is {len(body)}×{width}.")
    title, *about = [" ".join(", ".join(filter(None, row.cells)).split()) for row in above] or [""]
    money = [[values[text] for text in row.cells[labelled:]] for row in body]
    return MatrixGame(origin=origin, title=title, about=" ".join(about), strategies=strategies, money=money)


def _doubt(header: SheetRow | None, body: list[SheetRow], width: int) -> str:
    """What was taken for layout, but might be numbers that are missing."""
    if header:
        return "the first row and column are read as labels" * _looks_like_payoffs(header, body)
    if min(row.width for row in body) > width:
        return "an empty column is skipped"
    return "an empty row is skipped" * any(below.line > row.line + 1 for row, below in pairwise(body))


def _split(text: str) -> tuple[str, list[SheetRow]]:
    def score(separator: str) -> int:
        with suppress(InputError):
            return sum(is_payoff(cell) for row in _rows(text, separator) for cell in row.cells)
        return 0

    present = [separator for separator in SEPARATORS if separator in text] or [","]
    best = max(present, key=score) if len(present) > 1 else present[0]
    return best, _rows(text, best)


def _rows(text: str, separator: str) -> list[SheetRow]:
    """The rows, with the halves of a pair joined again where it was typed as (3, 1) without quotes."""
    found = []
    for line, written, width in rows(text, separator):
        cells = written[:1]
        for cell in written[1:]:
            if (
                cells[-1].startswith(("(", "["))
                and cell.endswith((")", "]"))
                and is_payoff(cells[-1] + separator + cell)
            ):
                cells[-1] += separator + cell
            else:
                cells.append(cell)
        found.append(SheetRow(line, cells, width - len(written) + len(cells)))
    return found


def _without_empty_columns(sheet: list[SheetRow]) -> list[SheetRow]:
    """Without the columns that the matrix leaves empty. A title, which has one cell, may lie anywhere."""
    table = [row for row in sheet if _filled(row) > 1 or _has_payoff(row)]
    used = {column for row in table for column, cell in enumerate(row.cells) if cell}
    return [row._replace(cells=[cell for c, cell in enumerate(row.cells) if cell or c in used]) for row in sheet]


def _parts(sheet: list[SheetRow]) -> tuple[list[SheetRow], SheetRow | None, list[SheetRow]]:
    """The rows above the matrix, the columns' labels if there are any, and the rows of payoffs."""
    start = _past_numeric_titles(sheet)
    numeric = [index for index, row in enumerate(sheet) if index >= start and _has_payoff(row)]
    if not numeric:
        raise InputError("holds no payoffs. Give each row a line, with a number or a pair in each cell.")
    end = next((i for i in range(numeric[-1] + 1, len(sheet)) if _is_note(sheet[i - 1], sheet[i])), len(sheet))
    above, (first, *rest) = sheet[: numeric[0]], sheet[numeric[0] : end]
    if rest and not first.cells[0]:
        if _looks_like_payoffs(first, rest) and not _looks_like_labels(first, rest):
            raise InputError(
                f"line {first.line}: the first cell is empty, and only numbers lie beside and below it. "
                "If a payoff is missing, fill it in. If they are labels, write Ann \\ Bob there, or any two names."
            )
        return above, first, rest
    if above and (header := _header(above[-1], first)):
        return above[:-1], header, [first, *rest]
    if is_payoff(first.cells[0]):
        return above, None, [first, *rest]
    if rest and _heads(first, rest):
        return above, first, rest
    raise InputError(
        f"line {first.line}: it is not clear whether this row holds payoffs or the columns' labels. "
        "Start the matrix with a row of labels whose first cell is empty."
    )


def _past_numeric_titles(sheet: list[SheetRow]) -> int:
    """Where to look for payoffs. A line like `Week, 3` is a title if a wider row of labels follows it."""
    widest = 0
    for index, row in enumerate(sheet[:-1]):
        if _has_payoff(row):
            widest = max(widest, len(row.cells))
        elif _filled(row) > 1:
            return index if len(row.cells) > widest and _has_payoff(sheet[index + 1]) else 0
    return 0


def _header(row: SheetRow, below: SheetRow) -> SheetRow | None:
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


def _looks_like_payoffs(header: SheetRow, below: list[SheetRow]) -> bool:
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


def _has_payoff(row: SheetRow) -> bool:
    return any(map(is_payoff, row.cells))


def _check_totals(header: SheetRow, last: SheetRow) -> None:
    for line, label in (header.line, header.cells[-1]), (last.line, last.cells[0]):
        if re.fullmatch(r"(grand )?(totals?|sum):?", label, re.IGNORECASE):
            raise InputError(
                f"line {line}: {quote(label)} seems to hold sums. Delete it, or rename it if it is a strategy."
            )


def _check_row(row: SheetRow, cells: Sequence[str], width: int) -> None:
    if len(cells) != width or not all(cells):
        advice = "Fill every cell." if len(cells) <= width else "Write a pair as (3, 1), and a decimal as 1.5."
        count = sum(map(bool, cells))
        raise InputError(
            f"line {row.line}: the row needs one payoff in each of {width} columns, but has {count}. {advice}"
        )
