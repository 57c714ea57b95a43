"""Logs of what an opponent did: CSV with the columns address, count and of."""

import re
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote
from halfstreet.formats.sheets.rows import SEPARATORS, SheetRow, rows
from halfstreet.keyboard import halfwidth

_COLUMNS = ["address", "count", "of"]
_INCOMPLETE = 'needs one address, one count and one "of", like "K:bet,call",22,40.'
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,]0{1,2})?|[0-9]{1,3}(?:[,' \u00a0\u202f][0-9]{3}){1,4}")
_ADDRESS = re.compile(r".*:.+|(?:bet|check|call|fold|raise)\b.*", re.IGNORECASE)


class Entry(NamedTuple):
    line: int
    address: str
    times: int
    of: int


def read(text: str) -> list[Entry]:
    """The header may be left out, or stand under a title. Commas in an address need no quotes."""
    text = halfwidth(text)
    for separator in SEPARATORS:
        sheet = rows(text, separator)
        for index, (_, cells, _) in enumerate(sheet):
            names = [cell.lower() for cell in cells]
            if set(_COLUMNS) <= set(names):
                return _entries(sheet[index + 1 :], names)
            if len(filled := [cell for cell in cells if cell]) > 2 and all(map(_WHOLE.fullmatch, filled[-2:])):
                _check_titles(sheet[:index])
                return _entries(
                    [SheetRow(line, list(filter(None, cells))) for line, cells, _ in sheet[index:]], _COLUMNS
                )
    raise InputError('holds no observations. Give the header address,count,of and rows like "K:bet,call",22,40.')


def tally(count: str, of: str) -> tuple[int, int]:
    """How often something happened, and how often it could have."""
    times, chances = _whole(count), _whole(of)
    if times > chances:
        raise InputError(f"{times} of {chances} is more than every time. Put the smaller number first.")
    return times, chances


def _check_titles(above: list[SheetRow]) -> None:
    """Without a header, a first row that lacks a count would pass for a title."""
    for line, cells, _ in above:
        if any(map(_WHOLE.fullmatch, cells[1:])):
            raise InputError(f"line {line}: {_INCOMPLETE} If it is a title, put address,count,of below it.")


def _entries(sheet: list[SheetRow], header: list[str]) -> list[Entry]:
    start = header.index("address")
    entries: list[Entry] = []
    for line, cells, _ in sheet:
        if [cell.lower() for cell in cells[: len(header)]] == header:
            continue  # Logs that were pasted together repeat it.
        if line == sheet[-1].line and _is_total(cells, entries):
            break
        end = start + 1
        while len(cells) - (end - start) >= len(header) and cells[end] and not _WHOLE.fullmatch(cells[end]):
            end += 1
        row = dict(zip(header, [*cells[:start], ",".join(cells[start:end]), *cells[end:]]))
        with at(f"line {line}"):
            if not all(row.get(column) for column in _COLUMNS) or any(cells[len(header) + end - start - 1 :]):
                raise InputError(_INCOMPLETE)
            entries.append(Entry(line, row["address"], *tally(row["count"], row["of"])))
    return entries


def _is_total(cells: list[str], entries: list[Entry]) -> bool:
    """Whether a row holds the sums of those above it, under whatever word, and no address."""
    sums = {sum(entry.times for entry in entries), sum(entry.of for entry in entries)}
    return sums <= {_whole(cell) for cell in cells if _WHOLE.fullmatch(cell)} and not any(map(_ADDRESS.match, cells))


def _whole(text: str) -> int:
    if not (match := _WHOLE.fullmatch(halfwidth(text).strip())):
        raise InputError(f"{quote(text)} is no count. Write a whole number, like 22.")
    return int(match[1] or re.sub(r"\D", "", match[0]))
