"""Money as people write it: `$22.75`, `22.75bb`, `$1,000`, `5,00 €`. A unit is a label, and changes no number."""

import re
from typing import NamedTuple

from halfstreet.errors import InputError, quote, warn

_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₽₩]|USD|EUR|GBP|CHF|CNY|RMB)"
_GAP = r"[ \u00a0\u202f]"
_MONEY = re.compile(
    rf"""(?P<sign>[-+−–]?) {_GAP}? (?: (?P<before>{_CURRENCY}) {_GAP}? (?P<inner_sign>[-−–]?) )?
    (?P<digits> [0-9]++ (?: [.,'’][0-9]++ | {_GAP}[0-9]{{3}}(?![0-9]) )*+ (?:/[0-9]++)? | \.[0-9]++ )
    (?(before) | {_GAP}? (?P<after>{_CURRENCY} | [元块] | bbs? | chips?)? )""",
    re.VERBOSE | re.IGNORECASE,
)
_ORDINARY = re.compile(r"[0-9]*\.?[0-9]+|[0-9]+/[0-9]+")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([^0-9/])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
THOUSANDS_POINT = re.compile(r"[-+−–]?[1-9][0-9]{0,2}\.[0-9]{3}")
THOUSANDS_COMMA = re.compile(r"[-+−–]?[1-9][0-9]{0,2},[0-9]{3}")


class Money(NamedTuple):
    figure: str  # in ordinary notation, like -1000.50
    unit: str  # empty where none was written


def money(text: str) -> Money | None:
    """What a lone figure says, unless the text is something else, such as an expression."""
    found = _MONEY.fullmatch(text.strip())
    if not found or (found["sign"] and found["inner_sign"]) or not (figure := _ordinary(found["digits"])):
        return None
    sign = "-" if (found["sign"] or found["inner_sign"] or "+") != "+" else ""
    return Money(sign + figure, (found["before"] or found["after"] or "").lower().removesuffix("s"))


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
