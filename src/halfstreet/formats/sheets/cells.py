"""The payoffs in a sheet's cells: `3`, or `3,1`, or `(3, 1)`.

Where commas do not separate the cells, `1,5` may be a pair or a decimal. The other cells settle which, or it is
refused.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote
from halfstreet.numbers.expressions import number
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Pair

_SIGN = r"(?:[-+−–] ?)?"
_NUMBER = rf"{_SIGN}(?:[0-9]++ ?/ ?[0-9]++|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+−]?[0-9]++)?)"
_EITHER = rf"{_SIGN}[0-9]++,[0-9]++(?:[eE][-+−]?[0-9]++)?"
_SINGLE = re.compile(_NUMBER)
_DOUBTFUL = re.compile(_EITHER)
_PAIRS = [
    re.compile(rf"[(\[]?\s*+({_NUMBER})\s*+,\s*+({_NUMBER})\s*+[)\]]?"),
    re.compile(rf"[(\[]\s*+({_EITHER}|{_NUMBER})\s*+;\s*+({_EITHER}|{_NUMBER})\s*+[)\]]"),
]
_THOUSANDS = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}},[0-9]{{3}}")
_GROUPED = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}\.|\.[0-9]{{3}},)[0-9]+")


class Cell(NamedTuple):
    text: str
    line: int

    def refusal(self, cause: str) -> InputError:
        return InputError(f"line {self.line}: {quote(self.text)} {cause}")


def is_payoff(text: str) -> bool:
    return bool(_parts(text))


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    """The numbers in a cell, with `1,5` taken for two."""
    if _SINGLE.fullmatch(text):
        return (text,)
    return next((found.groups() for pair in _PAIRS if (found := pair.fullmatch(text))), ())


def payoffs(cells: Sequence[Cell], decimal_commas: bool) -> Mapping[str, Pair[Number]]:
    """By the text of a cell. One number is paid to the row player by the column player."""
    first: dict[str, Cell] = {}
    cells = [cell for cell in cells if first.setdefault(cell.text, cell) is cell]
    for cell in cells:
        if not is_payoff(cell.text):
            raise cell.refusal("is no payoff. Write one number, like 3 or -1/2, or one for each player, like (3, 1).")
    singles = [cell for cell in cells if len(_parts(cell.text)) == 1]
    doubtful = [cell for cell in cells if _DOUBTFUL.fullmatch(cell.text)]
    pairs = [cell for cell in cells if len(_parts(cell.text)) == 2 and not _DOUBTFUL.fullmatch(cell.text)]
    if pairs and all(_GROUPED.fullmatch(cell.text) for cell in pairs):
        raise pairs[0].refusal("may have a mark for thousands. Leave that out, or write a pair as (3, 1).")
    if singles and pairs:
        raise singles[0].refusal(f"is one number, but {quote(pairs[0].text)} is a pair. Give every cell both payoffs.")
    decimals = bool(doubtful) and not pairs and _are_decimals(doubtful, singles, decimal_commas)

    def value(cell: Cell) -> Pair[Number]:
        with at(f"line {cell.line}"):
            won = [number(part.replace(",", ".")) for part in ([cell.text] if decimals else _parts(cell.text))]
        return won[0], won[1] if len(won) == 2 else -won[0]

    return {cell.text: value(cell) for cell in cells}


def _are_decimals(doubtful: Sequence[Cell], singles: Sequence[Cell], decimal_commas: bool) -> bool:
    """Whether cells like `1,5` are decimals, in a sheet where no cell is plainly a pair."""
    padded = [cell for cell in doubtful if re.search(",0[0-9]", cell.text)]  # Nobody writes a pair as 1,05.
    if not (singles or padded or decimal_commas):
        return False
    cell, thousands = (padded or doubtful)[0], all(_THOUSANDS.fullmatch(cell.text) for cell in doubtful)
    if (singles or padded) and not thousands and decimal_commas and not any("." in cell.text for cell in singles):
        return True
    one, two = _parts(cell.text)
    whole = f", a whole number as {one}{two}" * thousands
    raise cell.refusal(
        f"may be a pair or a decimal{', or have a comma for thousands' * thousands}. "
        f"Write a decimal as {one}.{two}{whole}, or a pair in every cell, like ({one}, {two})."
    )
