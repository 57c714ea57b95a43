"""A matrix game as fields to edit. The browser writes them back as the game's text, in TOML."""

import json
from collections.abc import Mapping, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from halfstreet.errors import InputError
from halfstreet.formats import documents
from halfstreet.games.game import Game
from halfstreet.games.labels import numbered
from halfstreet.games.matrix import MatrixGame
from halfstreet.web.state import Source

_MOST_STRATEGIES = 12


class Editor(NamedTuple):
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    rest: str  # the game's other keys, as TOML
    most: int = _MOST_STRATEGIES


def editor(source: Source, game: Game | None) -> Editor | None:
    """TOML is taken as written, so that expressions stay, and a half-typed cell does not take the editor away."""
    if source.format == "toml":
        try:
            document = {key.lower(): value for key, value in documents.parse(source.text).items()}
        except InputError:
            return None
    else:
        document = _document(game)
    payoffs = document.pop("payoffs", None)
    if not (payoffs and isinstance(payoffs, list) and all(line and isinstance(line, list) for line in payoffs)):
        return None
    rows = document.pop("rows", list(numbered(len(payoffs))))
    columns = document.pop("columns", list(numbered(len(payoffs[0]))))
    if not (isinstance(rows, list) and isinstance(columns, list)) or max(len(rows), len(columns)) > _MOST_STRATEGIES:
        return None
    if [len(line) for line in payoffs] != [len(columns)] * len(rows):
        return None
    cells = [[", ".join(map(str, c)) if isinstance(c, list) else str(c) for c in line] for line in payoffs]
    return Editor(rows, columns, cells, "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in document.items()))


@singledispatch
def _document(game: Game | None) -> dict[str, Any]:
    return {}


@_document.register
def _matrix_document(game: MatrixGame) -> dict[str, Any]:
    zero_sum = not any(one + two for line in game.money for one, two in line)
    return {
        "title": game.title,
        "p1": {"name": game.players[0]},
        "p2": {"name": game.players[1]},
        "rows": list(game.strategies[0]),
        "columns": list(game.strategies[1]),
        "payoffs": [[cell[0] if zero_sum else list(cell) for cell in line] for line in game.money],
    }


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_toml(key)} = {_toml(part)}" for key, part in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False, default=str)
