"""The payoffs in a sheet's cells: `3`, `58%`, `$5`, or `3,1`, or `(3, 1)`.

Where commas do not separate the cells, `1,5` may be a pair or a decimal. The other cells settle which, or it is
refused.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from halfstreet.display import Notation
from halfstreet.errors import InputError, at, quote
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import share
from halfstreet.numbers.money import THOUSANDS_COMMA, money, payoff_notation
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
_GROUPED = re.compile(rf"{_SIGN}[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}\.|\.[0-9]{{3}},)[0-9]+")
_PERCENTAGE = re.compile(rf"(?:{_EITHER}|{_NUMBER})\s?%")
_LONGEST_WITH_UNITS = 100  # characters


class Cell(NamedTuple):
    text: str
    line: int

    def remark(self, words: str) -> str:
        return f"line {self.line}: {quote(self.text)} {words}"

    def refusal(self, cause: str) -> InputError:
        return InputError(self.remark(cause))


def is_bare(text: str) -> bool:
    """Whether a cell is a payoff with no unit, in ordinary characters."""
    return bool(_bare_parts(text))


def is_payoff(text: str) -> bool:
    return bool(parts(text))


def may_be_decimal(text: str) -> bool:
    return bool(_DOUBTFUL.fullmatch(text))


@lru_cache(maxsize=4096)
def _bare_parts(text: str) -> tuple[str, ...]:
    if _SINGLE.fullmatch(text):
        return (text,)
    return next((found.groups() for pair in _PAIRS if (found := pair.fullmatch(text))), ())


@lru_cache(maxsize=4096)
def parts(text: str) -> tuple[str, ...]:
    """The numbers in a cell, with `1,5` taken for two and `1,5 €` for one."""
    if (bare := _bare_parts(text := halfwidth(text))) or len(text) > _LONGEST_WITH_UNITS:
        return bare
    if _is_marked(text):
        return (text,)
    inside = text[1:-1] if text.startswith(("(", "[")) and text.endswith((")", "]")) else text
    splits = ((inside[: mark.start()].strip(), inside[mark.end() :].strip()) for mark in re.finditer("[,;]", inside))
    pairs = [pair for pair in splits if all(_is_marked(part) or _SINGLE.fullmatch(part) for part in pair)]
    return pairs[0] if len(pairs) == 1 and (inside != text or ";" not in text) else ()


def unit(part: str) -> str:
    return "%" if part.endswith("%") else lone.unit if (lone := money(part)) else ""


def _is_marked(text: str) -> bool:
    """Whether a unit, or a mark for thousands that can be nothing else, shows the text to be one number."""
    if lone := money(text):
        return bool(lone.unit or re.search(r"[0-9][\s'’][0-9]", text))
    return bool(_PERCENTAGE.fullmatch(text))


def payoffs(cells: Sequence[Cell], decimal_commas: bool) -> Mapping[str, Pair[Number]]:
    """By the text of a cell. One number is paid to the row player by the column player."""
    for cell in cells:
        if re.fullmatch(r"\([^,;()-]+\)|[^,;-]+-", cell.text) and is_payoff(loss := cell.text.strip("()-")):
            raise cell.refusal(f"may be a loss, as accountants write it. Write -{loss}, or {loss} for a gain.")
        if not is_payoff(cell.text):
            raise cell.refusal("is no payoff. Write one number, like 3 or -1/2, or one for each player, like (3, 1).")
    singles = [cell for cell in cells if len(parts(cell.text)) == 1]
    doubtful = [cell for cell in cells if may_be_decimal(cell.text)]
    pairs = [cell for cell in cells if len(parts(cell.text)) == 2 and not may_be_decimal(cell.text)]
    if pairs and all(_GROUPED.fullmatch(cell.text) for cell in pairs):
        raise pairs[0].refusal("may have a mark for thousands. Leave that out, or write a pair as (3, 1).")
    if singles and pairs:
        raise singles[0].refusal(f"is one number, but {quote(pairs[0].text)} is a pair. Give every cell both payoffs.")
    decimals = bool(doubtful) and not pairs and _are_decimals(doubtful, singles, decimal_commas)

    def value(cell: Cell) -> Pair[Number]:
        written = [cell.text] if decimals else parts(cell.text)
        if re.fullmatch(r"[^/]*/ ?0+", written[0]):
            raise cell.refusal("divides by zero. Write a pair with a comma, like (3, 0).")
        with at(f"line {cell.line}"):
            won = [share(part.replace(",", ".") if may_be_decimal(part) else part) for part in written]
        return won[0], won[1] if len(won) == 2 else -won[0]

    return {cell.text: value(cell) for cell in cells}


def notation(values: Mapping[str, Pair[Number]]) -> Notation:
    """Of what `payoffs` read. A cell like `1,5` was taken for a decimal if it pays a fraction."""
    written = (
        [text.replace(",", ".")] if may_be_decimal(text) and won.q > 1 else parts(text)
        for text, (won, _) in values.items()
    )
    return payoff_notation(map(list, written))


def _are_decimals(doubtful: Sequence[Cell], singles: Sequence[Cell], decimal_commas: bool) -> bool:
    """Whether cells like `1,5` are decimals, in a sheet where no cell is plainly a pair."""
    padded = [cell for cell in doubtful if re.search(",0[0-9]", cell.text)]  # Nobody writes a pair as 1,05.
    if not (singles or padded or decimal_commas):
        return False
    cell, thousands = (padded or doubtful)[0], all(THOUSANDS_COMMA.fullmatch(cell.text) for cell in doubtful)
    if (singles or padded) and not thousands and decimal_commas and not any("." in cell.text for cell in singles):
        return True
    one, two = parts(cell.text)
    whole = f", a whole number as {one}{two}" * thousands
    raise cell.refusal(
        f"may be a pair or a decimal{', or have a comma for thousands' * thousands}. "
        f"Write a decimal as {one}.{two}{whole}, or a pair in every cell, like ({one}, {two})."
    )
