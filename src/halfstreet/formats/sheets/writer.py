"""Writing a table that any spreadsheet reads as it is meant: figures as decimals, and words as words."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from io import StringIO
from itertools import chain, islice
from pathlib import Path

from halfstreet.formats import files
from halfstreet.numbers.rationals import Figure

_AT_ONCE = 10_000  # rows
_FORMULA = re.compile(r"[=+@]|-(?![0-9/]+\Z)")  # A negative fraction is none.


def write(path: Path, header: Sequence[str], rows: Iterable[Sequence[str | Figure | None]]) -> None:
    files.write(path, _pieces(chain([header], rows)))


def _pieces(rows: Iterator[Sequence[str | Figure | None]]) -> Iterator[str]:
    while some := list(islice(rows, _AT_ONCE)):
        csv.writer(text := StringIO()).writerows(map(_cell, row) for row in some)
        yield text.getvalue()


def _cell(value: str | Figure | None) -> str:
    """A spreadsheet would run words that start like a formula."""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    if isinstance(value, Fraction) and abs(value) > sys.float_info.max:
        return f"{Decimal(value.numerator) / value.denominator:.15g}"
    return "" if value is None else f"{float(value):.15g}"
