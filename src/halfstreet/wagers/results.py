"""What the results of all wagers share."""

import math
from dataclasses import dataclass
from typing import Any

from halfstreet import display
from halfstreet.numbers.algebraic import Algebraic
from halfstreet.result import Json, Result, plain


class Figures(Result):
    """A result whose floats may be algebraic or infinite. JSON holds those as strings."""

    def to_json(self) -> Json:
        document: Json = _spelled(plain(self))
        return document


class Advice(Figures):
    """The answer about a wager, which can show its working."""

    def explain(self) -> "Derivation":
        return Derivation(self)


@dataclass(frozen=True)
class Derivation(Result):
    """How the figures of `advice` come about."""

    advice: Advice

    def to_json(self) -> Json:
        return self.advice.to_json() | {"steps": plain(display.views().as_blocks(self))}


def _spelled(value: Any) -> Any:
    match value:
        case dict():
            return {key: _spelled(part) for key, part in value.items()}
        case list():
            return list(map(_spelled, value))
        case Algebraic():
            return value.formula
        case float() if math.isinf(value):
            return "oo" if value > 0 else "-oo"
    return value
