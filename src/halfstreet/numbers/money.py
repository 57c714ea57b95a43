"""Money as people write it: `$22.75`, `22.75bb`, `$1,000`, `5,00 €`. A unit is a label, and changes no number."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from halfstreet.display import DECIMALS, FRACTIONS, Notation
from halfstreet.errors import InputError, quote, warn
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.rationals import Figure, Number, figure

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₽₩]|USD|EUR|GBP|CHF|CNY|RMB)"
_GAP = r"[ \u00a0\u202f]"
_MONEY = (  # It is slow to compile, and most games never need it.
    rf"""(?xi) (?P<sign>[-+−–]?) {_GAP}? (?: (?P<before>{_CURRENCY}) {_GAP}? (?P<inner_sign>[-−–]?) )?
    (?P<digits> [0-9]++ (?: [.,'’][0-9]++ | {_GAP}[0-9]{{3}}(?![0-9]) )*+ (?:/[0-9]++)? | \.[0-9]++ )
    (?(before) | {_GAP}? (?P<after>{_CURRENCY} | [元块] | bbs? | chips?)? )"""
)
_DIGIT = re.compile("[0-9]")
_ORDINARY = re.compile(r"[0-9]*\.?[0-9]+|[0-9]+/[0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([^0-9/])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
THOUSANDS_POINT = re.compile(r"[-+−–]?[1-9][0-9]{0,2}\.[0-9]{3}")
THOUSANDS_COMMA = re.compile(r"[-+−–]?[1-9][0-9]{0,2},[0-9]{3}")
_PLACES = re.compile(r"(?<![\w.])(?=\.?[0-9])[0-9]*+(?:\.([0-9]++))?(?:[eE][-−]([0-9]{1,4}+))?")
_MOST_PLACES = 30
_USUAL_PLACES = 3
_LONGEST = 10**24  # Nobody types out a longer number.

Shown = Figure | Number | int


class Money(NamedTuple):
    figure: str  # in ordinary notation, like -1000.50
    unit: str  # empty where none was written


def money(text: str) -> Money | None:
    """What a lone figure says, unless the text is something else, such as an expression."""
    if _ORDINARY.fullmatch(text):
        return Money(text, "")
    found = _DIGIT.search(text) and re.fullmatch(_MONEY, text.strip())
    if not found or (found["sign"] and found["inner_sign"]) or not (digits := _ordinary(found["digits"])):
        return None
    sign = "-" if (found["sign"] or found["inner_sign"] or "+") != "+" else ""
    return Money(sign + digits, (found["before"] or found["after"] or "").lower().removesuffix("s"))


def _ordinary(digits: str) -> str:
    if _ORDINARY.fullmatch(digits):
        return digits
    if grouped := _GROUPED.fullmatch(digits):
        whole, mark, decimals = grouped.groups()
        return whole.replace(mark, "") + (f".{decimals}" if decimals else "")
    return digits.replace(",", ".") if _DECIMAL_COMMA.fullmatch(digits) else ""


def settled(text: str, read: Money) -> str:
    """The figure, once any other likely meaning of its comma or point has been told."""
    written = text.strip()
    if read.unit not in ("", "bb", "chip") and THOUSANDS_POINT.fullmatch(read.figure) and "," not in written:
        raise InputError(
            f"{quote(text)} may have a point for thousands. "
            f"Write {read.figure.replace('.', '')}, or {read.figure} without its unit."
        )
    if THOUSANDS_COMMA.fullmatch(written):
        if not written.endswith(",000"):
            warn(f"{quote(text)} is read as {read.figure}. For a decimal, write {written.replace(',', '.')}.")
    elif re.fullmatch(r"[-+−–]?[1-9][0-9]*,[1-9][0-9]*", written):
        warn(f"{quote(text)} is read as one decimal, {read.figure}, since only one number fits here.")
    return read.figure


def notation_of(amounts: Iterable[object]) -> Notation:
    """Decimals, if any of these numbers, expressions or lists of them is written with one."""
    return max(map(_notation, amounts), default=FRACTIONS)


def _notation(written: object) -> Notation:
    if isinstance(written, list | tuple):
        return notation_of(written)
    if not isinstance(written, str | float | Decimal):
        return FRACTIONS
    text = halfwidth(str(written))
    text = lone.figure if (lone := money(text.rstrip("%"))) else text
    places = max((len(after) + int(power or 0) for after, power in _PLACES.findall(text)), default=0)
    return Notation(True, min(places, _MOST_PLACES)) if places else FRACTIONS


def payoff_notation(cells: Iterable[object]) -> Notation:
    """A payoff of 58% is 0.58 to whoever wrote it. A size of 50% is no amount, and so says nothing."""
    parts = {part for cell in cells for part in (cell if isinstance(cell, list) else [cell]) if isinstance(part, str)}
    percentages = [part for part in parts if part.rstrip().endswith(("%", "％"))]
    hundredths = DECIMALS._replace(places=notation_of(percentages).places + 2) if percentages else FRACTIONS
    return max(notation_of(parts), hundredths)


def in_full(value: Shown, notation: Notation) -> str:
    """The exact number, if it is short enough to read in this notation; else nothing."""
    if isinstance(value, float):
        return ""
    top, bottom = int(value.numerator), int(value.denominator)
    if bottom == 1:
        return str(top) if abs(top) < 10**12 else ""
    if not notation.decimal:
        return f"{top}/{bottom}" if bottom < 1000 and abs(top) < 10**6 else ""
    places = max(notation.places, _USUAL_PLACES)
    return _with_point(top, bottom, places, cents=notation.places == 2) if abs(top) < 10**12 * bottom else ""


def as_typed(value: Shown, notation: Notation = DECIMALS) -> str:
    """A number that the user gave. It is not rounded, so a third stays 1/3 among decimals."""
    if isinstance(value, float) or max(abs(top := int(value.numerator)), bottom := int(value.denominator)) > _LONGEST:
        return in_full(value, notation) or rounded(value)
    pointed = notation.decimal and bottom > 1 and _with_point(top, bottom, _MOST_PLACES, cents=notation.places == 2)
    return pointed or str(Fraction(top, bottom))


def brief(value: Shown, notation: Notation) -> str:
    """A number that was worked out: exact if that is short."""
    return in_full(value, notation) or rounded(value, 4 if notation.decimal and -1 < value * 100 < 1 and value else 3)


def rounded(value: Shown, places: int = _USUAL_PLACES) -> str:
    """To `places` after the point, or to two significant digits if it is too small or too large for that."""
    value = Fraction(value) if isinstance(value, int | Fraction) else figure(value)
    near = Decimal(value) if isinstance(value, float) else Decimal(value.numerator) / value.denominator
    fits = not near or Decimal(10) ** -places <= abs(near) < 10**12
    return f"{near + 0:,.{places}f}" if fits else f"{near:.2g}"


def _with_point(top: int, bottom: int, places: int, cents: bool) -> str:
    """Nothing, if the decimal does not end within `places`."""
    digits, rest = divmod(abs(top) * 10**places, bottom)
    whole, after = divmod(digits, 10**places)
    return "" if rest else f"{'-' * (top < 0)}{whole}." + f"{after:0{places}}".rstrip("0").ljust(2 * cents, "0")
