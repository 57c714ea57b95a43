"""What was inferred of an opponent, above the solution that goes with it."""

from math import isfinite

from halfstreet.numbers.rationals import Figure
from halfstreet.study.opponents.infer import Inference
from halfstreet.views.algebra import point
from halfstreet.views.figures import decimal, number, stated
from halfstreet.views.media.blocks import Page, Text
from halfstreet.views.solutions import solution

_DECIDED = "The sample tells this opponent from an unbiased one."
_UNDECIDED = "The sample cannot tell this opponent from an unbiased one. Watch more hands, or keep the risk small."


def page(inference: Inference) -> Page:
    ((name, fits),) = inference.fits.items()
    fitting = " or ".join((_fit if inference.exact else _rough_fit)(name, *ends) for ends in fits)
    blocks: Page = [Text(f"Seen: {stated(inference.seen)}. That fits {fitting}.", "strong")]
    if inference.interval:
        low, high = (_end(end) for end in inference.interval[name])
        blocks.append(Text(f"With 95% confidence, {name} lies between {low} and {high}."))
    if inference.biased is not None:
        blocks.append(Text(_DECIDED if inference.biased else _UNDECIDED))
    place = inference.solution.parameters[name]
    blocks.append(Text(f"The equilibrium at {name} = {number(place) if inference.exact else decimal(place)}:"))
    return [*blocks, *solution.page(inference.solution)]


def _fit(name: str, low: Figure, high: Figure) -> str:
    return f"{name} = {point(low, both_ways=True)}" if low == high else f"{name} from {point(low)} to {point(high)}"


def _rough_fit(name: str, low: Figure, high: Figure) -> str:
    return f"{name} ≈ {_end(low)}" if low == high else f"{name} from about {_end(low)} to {_end(high)}"


def _end(value: Figure) -> str:
    return decimal(value) if isfinite(value) else "−∞" if value < 0 else "∞"
