"""The figures in a table's column, brought to one notation so that they compare at a glance."""

import re
from collections.abc import Sequence
from fractions import Fraction

from halfstreet.numbers.money import rounded

_FIGURES = re.compile(r"(?:[-+−0-9/.,*\[\] ·]|(?<=[0-9])e[+−])+")  # A cell with words in it is left alone.
_FRACTION = re.compile(r"(?<![0-9.,/])[0-9]{1,12}/[1-9][0-9]{0,11}(?![0-9./])")
_DECIMAL = re.compile(r"[0-9](?:\.[0-9]|e[+−])")
_LONE = re.compile(r"([+−]?)([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.([0-9]+))?")
_PLACES = 3  # A figure with fewer is exact, so zeros may be added to it.


def in_one_notation(cells: Sequence[str]) -> Sequence[str]:
    """Beside a decimal, fractions become decimals too, and the points line up."""
    figures = {cell for cell in cells if _FIGURES.fullmatch(cell)}
    if not any(map(_DECIMAL.search, figures)):
        return cells
    shown = {cell: _FRACTION.sub(lambda found: rounded(Fraction(found[0])), cell) for cell in figures}
    lone = {cell: found.groups("") for cell, text in shown.items() if (found := _LONE.fullmatch(text))}
    places = min(_PLACES, max((len(after) for _, _, after in lone.values()), default=0))
    for cell, (sign, whole, after) in lone.items() if places else ():
        shown[cell] = f"{sign}{int(whole.replace(',', '')):,}.{after:0<{places}}"
    return [shown.get(cell, cell) for cell in cells]
