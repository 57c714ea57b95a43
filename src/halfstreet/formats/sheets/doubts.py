"""Sheets that can be read, but may have been meant another way. Each doubt says what was read, and the other way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import gcd

from halfstreet.errors import quote
from halfstreet.formats.sheets.cells import Cell, may_be_decimal, parts, unit
from halfstreet.games.matrix import Cells
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.money import THOUSANDS_COMMA, THOUSANDS_POINT
from halfstreet.numbers.rationals import Number, total
from halfstreet.seats import PLAYERS, Pair

_SLASHED = re.compile(r"([-+−–]? ?[0-9]+) ?/ ?([0-9]+)")


def of_cells(cells: Sequence[Cell], values: Mapping[str, Pair[Number]], separator: str) -> Iterator[str]:
    if separator == "," and all(may_be_decimal(cell.text) for cell in cells):
        yield from _commas(cells, [values[cell.text] for cell in cells])
    yield from _points(cells, separator)
    yield from _slashes(cells)
    yield from _units(cells, values)


def _commas(cells: Sequence[Cell], pairs: Sequence[Pair[Number]]) -> Iterator[str]:
    """Pairs that are alike for both players, or have a constant sum, are no accident of a number's digits."""
    firsts, seconds = zip(*pairs)
    if len(pairs) > 1 and (sorted(firsts) == sorted(seconds) or len({one + two for one, two in pairs}) == 1):
        return
    wholes, tails = zip(*(parts(cell.text) for cell in cells))
    read = f"is read as the pair ({wholes[0]}, {tails[0]})."
    other = "To keep the pairs, put a space after a comma."
    fixed_places = len(set(map(len, tails))) == 1 and len(tails[0]) > 1
    longer_tails = max(map(len, tails)) > max(len(whole.lstrip("-+−– ")) for whole in wholes)
    if all(THOUSANDS_COMMA.fullmatch(cell.text) for cell in cells):
        yield cells[0].remark(f"{read} If its comma marks thousands, write {wholes[0]}{tails[0]}. {other}")
    elif (
        fixed_places
        or (longer_tails and not any(tail.endswith("0") for tail in tails))
        or 1 in (len(set(firsts)), len(set(seconds)))
        or any(re.fullmatch("[-−–] ?0", whole) for whole in wholes)
    ):
        yield cells[0].remark(f"{read} For a decimal, write {wholes[0]}.{tails[0]}. {other}")


def _points(cells: Sequence[Cell], separator: str) -> Iterator[str]:
    """Semicolons come with a point for thousands. Elsewhere, a last zero is what a decimal would not need."""
    dotted = [(cell, part) for cell in cells if "." in halfwidth(cell.text) for part in parts(cell.text) if "." in part]
    if not all(THOUSANDS_POINT.fullmatch(part) for _, part in dotted):
        return
    for cell, part in dotted:
        if separator == ";" or part.endswith("0"):
            yield cell.remark(f"is read with a decimal point. If that marks thousands, write {part.replace('.', '')}.")
            return


def _slashes(cells: Sequence[Cell]) -> Iterator[str]:
    """Fractions in every cell, of which some are not in lowest terms."""
    slashed = [(cell, found) for cell in cells if (found := _SLASHED.fullmatch(halfwidth(cell.text)))]
    for cell, found in slashed if len(slashed) == len(cells) else ():
        one, two = found.groups()
        if gcd(int(one.lstrip("-+−– ")), int(two)) != 1 or int(two) == 1:
            yield cell.remark(f"is read as a fraction. For a pair, write ({one}, {two}).")
            return


def _units(cells: Sequence[Cell], values: Mapping[str, Pair[Number]]) -> Iterator[str]:
    """Two units, or a percentage beside a number that looks like one without its sign."""
    by_unit: dict[str, Cell] = {}
    for cell in cells:
        for part, value in zip(parts(cell.text), values[cell.text]):
            if (found := unit(part)) or not -1 <= value <= 1:
                by_unit.setdefault(found, cell)
    if "%" not in by_unit:
        by_unit.pop("", None)
    if len(by_unit) > 1:
        one, two, *_ = by_unit.values()
        read = "1% is read as 1/100" if "%" in by_unit else "no unit is converted"
        yield two.remark(f"is not in the unit of {quote(one.text)}, and {read}. Write all in one unit.")


def of_sums(money: Cells, labels: Pair[Sequence[str]] | None) -> Iterator[str]:
    """A last row or column that adds up the others, whatever it is called."""
    for player, (side, lines) in enumerate((("row", money), ("column", list(zip(*money))))):
        *others, last = lines
        if len(others) < 2 or len(last) < 2 or last in others:
            continue
        if all(total(line[at][p] for line in others) == cell[p] for at, cell in enumerate(last) for p in PLAYERS):
            name = f", {quote(labels[player][-1])}," if labels else ""
            yield f"the last {side}{name} is read as a strategy, but is the sum of the others. Delete it if it is none."
