"""Logs of what an opponent did: CSV with the columns address, count and of."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote

_COLUMNS = ["address", "count", "of"]
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,]0{1,2})?|[0-9]{1,3}(?:[,' \u00a0\u202f][0-9]{3}){1,4}")


class Entry(NamedTuple):
    line: int
    address: str
    times: int
    of: int


def read(text: str) -> list[Entry]:
    """The header may be left out, or stand under a title. Commas in an address need no quotes."""
    for separator in "\t;|,":
        rows = list(_rows(text, separator))
        for index, (_, cells) in enumerate(rows):
            names = [cell.lower() for cell in cells]
            if set(_COLUMNS) <= set(names):
                return _entries(rows[index + 1 :], names)
            if len(filled := [cell for cell in cells if cell]) > 2 and all(map(_WHOLE.fullmatch, filled[-2:])):
                return _entries([(line, [cell for cell in cells if cell]) for line, cells in rows[index:]], _COLUMNS)
    raise InputError('holds no observations. Give the header address,count,of and rows like "K:bet,call",22,40.')


def tally(count: str, of: str) -> tuple[int, int]:
    """How often something happened, and how often it could have."""
    times, chances = _whole(count), _whole(of)
    if times > chances:
        raise InputError(f"{times} of {chances} is more than every time. Put the smaller number first.")
    return times, chances


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}.") from None


def _entries(rows: list[tuple[int, list[str]]], header: list[str]) -> list[Entry]:
    while not header[-1]:
        header = header[:-1]
    start, entries = header.index("address"), []
    for line, cells in rows:
        if [cell.lower() for cell in cells[: len(header)]] == header:
            continue  # Logs that were pasted together repeat it.
        end = start + 1
        while len(cells) - (end - start) >= len(header) and cells[end] and not _WHOLE.fullmatch(cells[end]):
            end += 1
        row = dict(zip(header, [*cells[:start], ",".join(cells[start:end]), *cells[end:]]))
        with at(f"line {line}"):
            if not all(row.get(column) for column in _COLUMNS) or any(cells[len(header) + end - start - 1 :]):
                raise InputError('needs one address, one count and one "of", like "K:bet,call",22,40.')
            entries.append(Entry(line, row["address"], *tally(row["count"], row["of"])))
    return entries


def _whole(text: str) -> int:
    if not (match := _WHOLE.fullmatch(text.strip())):
        raise InputError(f"{quote(text)} is no count. Write a whole number, like 22.")
    return int(match[1] or re.sub(r"\D", "", match[0]))
