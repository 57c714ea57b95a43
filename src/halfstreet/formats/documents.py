"""TOML and JSON as nested tables, checked against a schema."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from halfstreet import limits
from halfstreet.display import Notation
from halfstreet.errors import InputError, at, quote, unknown
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import NAME, Parameters, number
from halfstreet.numbers.money import notation_of
from halfstreet.numbers.rationals import Number

Document = dict[str, Any]

_EXPECTED = {
    "bool_type": "true or false, without quotes",
    "bool_parsing": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in [ ]",
    "dict_type": "a table",
    "model_type": "a table",
}

# tomllib's work grows with the square of a dotted key's parts.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{limits.NESTING.most}}}""")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|#.*""")


def parse(text: str, language: str = "TOML") -> Document:
    """Decimals stay as they were written, so that 0.1 is exactly 1/10."""
    if language == "TOML" and _DEEP_KEY.search(text):
        raise limits.NESTING.error()
    try:
        if language == "JSON":
            document = json.loads(text, parse_float=str, object_pairs_hook=_table)
        else:
            document = tomllib.loads(text, parse_float=lambda written: written.replace("_", ""))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"is not valid TOML: {error}. {_hint(text, str(error))}") from None
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error}. {_mistyped(text, error.lineno)}".rstrip()) from None
    except InputError:
        raise
    except ValueError:
        raise limits.DIGITS.error() from None
    except RecursionError:
        raise limits.NESTING.error() from None
    if not isinstance(document, dict):
        raise InputError("must hold a table of keys and values.")
    _check_limits(document)
    return document


def _table(pairs: list[tuple[str, Any]]) -> Document:
    """A JSON object, in which a repeated key would silently replace the first."""
    if len(table := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quote(key)} is given twice. Keep one.")
    return table


def _hint(text: str, error: str) -> str:
    line = re.search(r"at line (\d+), column \d+\)$", error)
    return (line and _mistyped(text, int(line[1]))) or 'Words, fractions and addresses need quotes, like "1/3".'


def _mistyped(text: str, line: int) -> str:
    """The advice for a character outside quotes that only looks like the right one, if the line has any."""
    syntax = _QUOTED.sub("", text.split("\n")[line - 1])
    if syntax.startswith("```"):
        return "The line is a fence from Markdown. Delete it."
    for mark in syntax:
        if mark in "\u00a0\u202f“”‘’「」":
            return "The line has a curly quote or a no-break space, as pasted text does. Type it again."
        if mark == "\u3000":
            return "The line has a full-width space. Type an ordinary one."
        if halfwidth(mark) != mark:
            return f"The line has a full-width {mark} outside quotes. Type {halfwidth(mark)} in its place."
    return ""


def _check_limits(document: Document) -> None:
    level: list[Any] = [document]
    longest = 10 ** (10 * limits.DIGITS.most)  # Shorter ones are refused by their key. These could not be printed.
    for _ in range(limits.NESTING.most):
        parts = [part for nest in level for part in (nest.values() if isinstance(nest, dict) else nest)]
        if any(isinstance(part, int) and abs(part) > longest for part in parts):
            raise limits.DIGITS.error()
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return
    raise limits.NESTING.error()


class Schema(BaseModel):
    """A table with known keys, in any letter case."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)

    @classmethod
    def keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def read(cls, document: Document) -> Self:
        try:
            return cls.model_validate(document)
        except ValidationError as errors:
            error = errors.errors()[0]
            place = "".join(f" {part + 1}" if isinstance(part, int) else f".{part}" for part in error["loc"])[1:]
            if error["type"] == "value_error":
                cause = str(error["ctx"]["error"])
            elif error["type"] == "missing":
                cause = "is missing. Add it."
            else:
                cause = f"must be {_EXPECTED.get(error['type'], 'something else')}, not {quote(error['input'])}."
            raise InputError(f"{place}: {cause}" if place else cause) from None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known, found = cls.keys(), {}
        for written, value in table.items():
            if (key := written.lower()) not in known:
                raise unknown("key", written, known)
            if key in found:
                raise InputError(f"the key {quote(key)} is given twice. Keep one.")
            found[key] = value
        return found


class GameFile(Schema):
    """The keys that every game in TOML has."""

    title: str = ""
    about: str = ""
    parameters: dict[str, Any] = {}

    def parameter_notation(self, settings: Mapping[str, object]) -> Notation:
        """A setting adds to the file's notation, so that a game in decimals stays so at every value."""
        return notation_of([*self.parameters.values(), *settings.values()])


def arguments(declared: Mapping[str, object], settings: Mapping[str, object]) -> Parameters:
    """Every parameter's value: the user's if they set one. A parameter may use those above it."""
    spellings = {halfwidth(name): name for name in declared}
    chosen = dict(declared)
    for name, written in settings.items():
        if halfwidth(name) not in spellings:
            raise unknown("parameter", name, declared)
        chosen[name if name in declared else spellings[halfwidth(name)]] = written
    values: dict[str, Number] = {}
    for name, written in chosen.items():
        with at(f"parameter {name}"):
            if not NAME.fullmatch(name):
                raise InputError("a name must be letters, digits and _, and start with a letter.")
            values[name] = number(written, values)
    return values
