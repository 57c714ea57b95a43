"""Numbers for people: short fractions as they are, long ones as decimals."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from halfstreet.games.cards.interval import EVERY_HAND, Span
from halfstreet.numbers.rationals import Figure, Number, figure
from halfstreet.views.media.blocks import Cell, Text

Shown = Figure | Number | int


def is_short(value: Shown) -> bool:
    """Whether a number is exact and reads at a glance."""
    if isinstance(value, float):
        return False
    top, bottom = abs(int(value.numerator)), int(value.denominator)
    return bottom < 1000 and top < (10**12 if bottom == 1 else 10**6)


def decimal(value: Shown, digits: int = 3) -> str:
    """`digits` places after the point, or two significant digits of a number too small for that."""
    value = _figure(value)
    near = Decimal(value) if isinstance(value, float) else Decimal(value.numerator) / value.denominator
    fits = not near or Decimal(10) ** -digits <= abs(near) < 10**12
    return (f"{near + 0:,.{digits}f}" if fits else f"{near:.2g}").replace("-", "−")


def number(value: Shown) -> str:
    """`1/18`, or `0.056` where the fraction is long."""
    return str(value).replace("-", "−") if is_short(value) else decimal(value)


def numbers(values: Sequence[Shown]) -> list[str]:
    """Figures that are to be compared: all as fractions, or all as decimals."""
    return list(map(number if all(map(is_short, values)) else decimal, values))


def amount(value: Shown) -> str:
    """`1/18 (0.056)`: a headline figure, both ways where they differ."""
    if isinstance(value, float) or value.denominator == 1 or int(value.denominator) > 10**9 or abs(int(value)) > 10**9:
        return number(value)
    return f"{value} ({decimal(value)})".replace("-", "−")


def percent(value: Shown, digits: int = 1) -> str:
    return f"{float(value):.{digits}%}".replace(f".{'0' * digits}%", "%").replace("-", "−")


def frequency(value: Shown) -> Cell:
    """A probability in a table, where never is a dot."""
    return number(shown) if (shown := rounded(value)) else Text("·", "faint")


def rounded(chance: Shown) -> Shown:
    """A probability without the traces that CFR leaves of every action."""
    return round(chance, 3) if isinstance(chance, float) else chance


def stated(frequencies: Mapping[str, Figure]) -> str:
    """Locks or observations, as `Q:bet = 1/3, bet,call = 1/2`."""
    return ", ".join(f"{address} = {number(value)}" for address, value in frequencies.items())


def spans(column: Sequence[Span]) -> list[str]:
    """If any fraction is long, all show as decimals, with enough places to tell the nearest ends apart."""
    if all(is_short(end) for span in column for end in span):
        return [span.name for span in column]
    places = max(3, len(str(int(1 / min(span.width for span in column)))) + 1)
    return ["..".join(str(end) if end in EVERY_HAND else decimal(end, places) for end in span) for span in column]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def _figure(value: Shown) -> Figure:
    return Fraction(value) if isinstance(value, int | Fraction) else figure(value)
