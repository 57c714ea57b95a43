"""A sweep over boards as a CSV file, which grows as they are solved and from which a later sweep carries on."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from flint import fmpq

from halfstreet import limits
from halfstreet.engines.chooser import choose
from halfstreet.errors import InputError, at
from halfstreet.formats import files
from halfstreet.formats.sheets import writer
from halfstreet.formats.sheets.rows import SEPARATORS, SheetRow, rows
from halfstreet.formats.toml.board import without
from halfstreet.games.cards.holdem.deck import is_card
from halfstreet.games.cards.holdem.flops import TEXTURES, Texture, texture
from halfstreet.games.game import Game
from halfstreet.numbers.expressions import probability
from halfstreet.numbers.rationals import Figure, fraction
from halfstreet.result import plain
from halfstreet.seats import Pair
from halfstreet.study.parameters.points import Failure, Solver

_FIGURES = "value 1", "value 2", "equity 1", "equity 2"
_OTHER = {"game": "another game, or other parameters", "locks": "other locks", "accuracy": "another accuracy"}
_ADVICE = "Choose another name, or delete the file to start anew."
_PAUSE = 20  # times as long as writing the file took, so that quick boards do not wait for the disk


@dataclass(frozen=True)
class BoardSample:
    """The spot solved on one board."""

    at: str
    weight: Fraction
    values: Pair[Figure]
    equity: Pair[Figure]
    frequencies: Mapping[str, Figure]  # of the first decision
    exact: bool
    exploitability: Figure

    @property
    def texture(self) -> Texture:
        return texture(tuple(self.at.split()))


class Entry(NamedTuple):
    weight: Fraction
    outcome: BoardSample | Failure[str]


class Report:
    """The file's boards, of which `weights` names those that are asked for now. The others stay as they are."""

    def __init__(self, path: Path, game: Game, solver: Solver, weights: Mapping[str, Fraction]) -> None:
        self._path, self._weights, self._setup = path, weights, _setup(game, solver)
        self._unsaved, self._due = False, 0.0
        with at(str(path)):
            entries = self._read(files.read(path, limits.REPORT_BYTES)) if path.is_file() else []
            self._entries = {_cards(entry.outcome.at): entry for entry in entries}

    def solved(self, board: str) -> BoardSample | None:
        entry = self._entries.get(_cards(board))
        return entry.outcome if entry and isinstance(entry.outcome, BoardSample) else None

    def add(self, board: str, outcome: BoardSample | Failure[str]) -> None:
        self._entries[_cards(board)] = Entry(self._weights[board], outcome)
        self._unsaved = True

    def keep(self, board: str, outcome: BoardSample | Failure[str]) -> None:
        self.add(board, outcome)
        if (start := monotonic()) >= self._due:
            self.save()
            self._due = monotonic() + _PAUSE * (monotonic() - start)

    def save(self) -> None:
        """A file is begun only for a solved board: one with failures alone would refuse the mended game."""
        samples = [outcome for _, outcome in self._entries.values() if isinstance(outcome, BoardSample)]
        if not (self._unsaved and samples):
            return
        asked = dict.fromkeys(map(_cards, self._weights))
        header = _header(dict.fromkeys(action for sample in samples for action in sample.frequencies))
        boards = (cards for cards in asked | dict.fromkeys(self._entries) if cards in self._entries)
        lines = (_cells(self._entries[cards], cards in asked) | self._setup for cards in boards)
        writer.write(self._path, header, ([cells.get(title) for title in header] for cells in lines))
        self._unsaved = False

    def _read(self, text: str) -> list[Entry]:
        if not text.strip():
            return []
        for separator in SEPARATORS:
            top, *sheet = rows(text, separator) or [SheetRow(1, [])]
            actions = [title.removeprefix("exact ") for title in top.cells if title.startswith("exact ")]
            if top.cells == _header(actions := actions[len(_FIGURES) :]):
                return [self._entry(row, top.cells, actions) for row in sheet]
        raise InputError(f"does not have the columns of a sweep over boards, and would be lost. {_ADVICE}")

    def _entry(self, row: SheetRow, header: Sequence[str], actions: Sequence[str]) -> Entry:
        try:
            cells = dict(zip(header, row.cells, strict=True))
            entry = _entry(cells, actions)
            setup = {**cells, "accuracy": _rounded(_decimal(cells["accuracy"]))}
        except (ValueError, ZeroDivisionError):
            raise InputError(f"line {row.line}: is no longer as it was saved. Delete it, to solve it again.") from None
        for key, other in _OTHER.items():
            if setup[key] != self._setup[key]:
                raise InputError(f"holds boards that were solved with {other}. {_ADVICE}")
        return entry


def _setup(game: Game, solver: Solver) -> dict[str, str]:
    """All that decides a board's answer. A game's comments, title and own board do not."""
    rules = without(game.origin, "board", "title", "about", "parameters"), plain(game.parameters)
    with at("lock"):
        locks = [f"{address}={probability(p, game.arguments)}" for address, p in (solver.locks or {}).items()]
    return {
        "game": "#" + hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()[:16],
        "locks": " & ".join(sorted(locks)),
        "accuracy": _rounded(choose(game, "cfr", solver.accuracy).accuracy(game)),
    }


def _header(actions: Iterable[str]) -> list[str]:
    """Decimals first, which any spreadsheet reads as numbers, and then the exact figures."""
    figures = [*_FIGURES, *actions]
    exactly = (f"exact {title}" for title in figures)
    return ["board", "weight", *figures, "exploitability", *TEXTURES, *exactly, "error", "in last sweep", *_OTHER]


def _cells(entry: Entry, asked: bool) -> dict[str, str | Figure]:
    weight, outcome = entry
    cells: dict[str, str | Figure] = {"board": outcome.at, "weight": weight, "in last sweep": "yes" if asked else "no"}
    if isinstance(outcome, Failure):
        return cells | {"error": outcome.error}
    figures = {**dict(zip(_FIGURES, (*outcome.values, *outcome.equity))), **outcome.frequencies}
    exactly = {f"exact {title}": plain(figure) for title, figure in figures.items() if outcome.exact}
    textures = dict(zip(TEXTURES, outcome.texture))
    return {**cells, **figures, "exploitability": outcome.exploitability, **textures, **exactly}


def _entry(cells: Mapping[str, str], actions: Sequence[str]) -> Entry:
    board, weight = cells["board"], Fraction(_decimal(cells["weight"]))
    if len(board.split()) < 3 or not all(map(is_card, board.split())):
        raise ValueError(board)
    if cells["error"]:
        return Entry(weight, Failure(board, cells["error"]))
    exact = bool(cells[f"exact {_FIGURES[0]}"])

    def figure(title: str) -> Figure:
        return fraction(fmpq(cells[f"exact {title}"])) if exact else _decimal(cells[title])

    one, two, own, other = map(figure, _FIGURES)
    frequencies = {action: figure(action) for action in actions if cells[action]}
    exploitability = Fraction(0) if exact else _decimal(cells["exploitability"])
    return Entry(weight, BoardSample(board, weight, (one, two), (own, other), frequencies, exact, exploitability))


def _decimal(cell: str) -> float:
    return float(cell.replace(",", "."))


def _rounded(accuracy: Figure) -> str:
    return f"{float(accuracy):.6g}"


def _cards(board: str) -> frozenset[str]:
    return frozenset(board.split())
