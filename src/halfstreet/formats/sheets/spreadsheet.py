"""Matrix games from a sheet saved as CSV, or typed as text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from halfstreet.errors import InputError, at, quote, warn
from halfstreet.formats.sheets import doubts
from halfstreet.formats.sheets.cells import Cell, is_bare, is_payoff, notation, payoffs
from halfstreet.formats.sheets.layout import Layout, layout
from halfstreet.formats.sheets.rows import SEPARATORS, SheetRow, rows, spaced_rows
from halfstreet.games.game import Origin
from halfstreet.games.labels import chosen, numbered
from halfstreet.games.matrix import MatrixGame
from halfstreet.keyboard import halfwidth

_SEPARATOR_LINE = re.compile(r'\A"?sep=.*', re.IGNORECASE)  # Excel's hint
_TYPED_SEPARATORS = "；｜，、 "
_STUCK = re.compile(r"[\d%€)][\s;|,，；]+[-−($]*\d")


def read(origin: Origin) -> MatrixGame:
    separator, sheet = _laid_out(_SEPARATOR_LINE.sub("", origin.text.removeprefix("\ufeff")))
    first: dict[str, Cell] = {}
    for row in sheet.body:
        for text in sheet.payoffs(row):
            first.setdefault(text, Cell(text, row.line))
    cells = list(first.values())
    values = payoffs(cells, decimal_commas=halfwidth(separator) != ",")
    money = [[values[text] for text in sheet.payoffs(row)] for row in sheet.body]
    labels = None
    if header := sheet.header:
        _check_totals(header, sheet.body[-1])
        with at(f"line {header.line}"):
            columns = chosen(header.cells[1:])
        labels = chosen([row.cells[0] for row in sheet.body]), columns
    for doubt in *sheet.doubts(), *doubts.of_cells(cells, values, separator), *doubts.of_sums(money, labels):
        warn(doubt)
    between = " " if separator == " " else ", "
    title, *about = [" ".join(between.join(filter(None, row.cells)).split()) for row in sheet.above] or [""]
    return MatrixGame(
        origin=origin,
        title=title,
        about=" ".join(about),
        players=(sheet.players[0] or "Player 1", sheet.players[1] or "Player 2"),
        strategies=labels or (numbered(len(money)), numbered(sheet.width)),
        money=money,
        notation=notation(values),
    )


def _laid_out(text: str) -> tuple[str, Layout]:
    """The separator, and where the matrix lies. Labels often look like `50%` or `$5`, so those are taken for payoffs
    only where bare numbers make no matrix.
    """
    present = [separator for separator in SEPARATORS if separator in text]
    usual = max(present, key=lambda each: _bare_cells(text, each)) if len(present) > 1 else "".join(present) or ","
    with suppress(InputError):
        sheet = layout(_rows(text, usual), is_bare)
        if all(is_bare(cell) for row in sheet.body for cell in sheet.payoffs(row)) and not _has_lost_a_row(sheet):
            return usual, sheet
    others = [separator for separator in SEPARATORS + _TYPED_SEPARATORS if separator in text.replace("\u3000", " ")]
    best = max([usual] * bool(present) + others or [usual], key=lambda each: _whole_rows(text, each))
    return best, layout(_rows(text, best), is_payoff)


def _has_lost_a_row(sheet: Layout) -> bool:
    """Whether a row of payoffs with units was taken for the labels, and those for a title."""
    if not (sheet.header and sheet.has_two_headers):
        return False
    return all(map(is_payoff, sheet.header.cells[1:]))


def _bare_cells(text: str, separator: str) -> int:
    with suppress(InputError):
        return sum(is_bare(cell) for row in _rows(text, separator) for cell in row.cells)
    return 0


def _whole_rows(text: str, separator: str) -> int:
    """How many rows hold payoffs alone, after any labels. A wrong separator leaves numbers stuck together."""

    def is_whole(cells: Sequence[str]) -> bool:
        if separator == "," and any(re.fullmatch("[0-9]+ [0-9]+", cell) for cell in cells):
            return False  # the pairs 1,1 100,2 rather than a thousand and a hundred
        labels = list(takewhile(lambda cell: not is_payoff(cell), cells))
        rest = list(filter(None, cells[len(labels) :]))
        return bool(rest) and all(map(is_payoff, rest)) and not any(map(_STUCK.search, labels))

    with suppress(InputError):
        return sum(is_whole(row.cells) for row in _rows(text, separator))
    return 0


def _rows(text: str, separator: str) -> list[SheetRow]:
    """The rows, with the halves of a pair joined again where it was typed as (3, 1) without quotes."""
    found = []
    for line, written, width in spaced_rows(text) if separator == " " else rows(text, separator):
        cells = written[:1]
        for cell in written[1:]:
            if (
                cells[-1].startswith(tuple("([（【"))
                and cell.endswith(tuple(")]）】"))
                and is_payoff(cells[-1] + separator + cell)
            ):
                cells[-1] += separator + cell
            else:
                cells.append(cell)
        found.append(SheetRow(line, cells, width - len(written) + len(cells)))
    return found


def _check_totals(header: SheetRow, last: SheetRow) -> None:
    for line, label in (header.line, header.cells[-1]), (last.line, last.cells[0]):
        if re.fullmatch(r"(grand )?(totals?|sum):?", label, re.IGNORECASE):
            raise InputError(
                f"line {line}: {quote(label)} seems to hold sums. Delete it, or rename it if it is a strategy."
            )
