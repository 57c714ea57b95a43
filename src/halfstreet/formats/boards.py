"""Lists of boards, as people type them and programs save them: `Ks 7d 2c, Ah 9h 4h`, or PioSOLVER's `AsKd2c:1.5`."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from halfstreet import limits
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.sheets.rows import SEPARATORS, SheetRow, rows
from halfstreet.games.cards.holdem.deck import spelled
from halfstreet.games.cards.holdem.flops import Board
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import share
from halfstreet.numbers.rationals import fraction

EXAMPLE = '"Ks 7d 2c, Ah 9h 4h", with any weights like AsKd2c:1.5'

_RANK = "(?:10|[2-9akqjt])"
_CARD = f"(?:{_RANK}[shdc♠♥♦♣♤♡♢♧]\ufe0f?)"
_GAP = "[ /-]{1,9}"
_ENTRY = re.compile(
    rf"""(?P<board>{_CARD} (?:{_CARD} | {_GAP} (?!{_CARD}{{3}}) {_CARD})*+) (?!\w)
    (?:[\s:=,;|]++ (?!{_CARD}) (?P<weight>[-+.\d] (?:[-+./\de] | ,(?=\d)(?!{_CARD}))*+ (?:\ ?%)?) (?!\w))?
    | [^\s,;|]+""",
    re.VERBOSE | re.IGNORECASE,
)
_TWO_CARDS = re.compile(rf"(?<!\w){_CARD}(?:{_GAP})?{_CARD}", re.IGNORECASE)
_MEANT_AS_BOARD = re.compile(rf"(?:{_RANK}[^\d\s,;]?[ ,;]*){{3,5}}(?:[:\t].*|[ ,;][\d.,]+)?", re.IGNORECASE)
_DECORATION = re.compile(r"""\A[\s,;|]*(?:\d+[.),;\t|](?!\d+\b)|[-*•])|["'“”‘’`\[\]()]|(?:\A\s*#|#\s).*""")
_DECIMAL_COMMA = re.compile(r",(?!\d{3}\b)")
_TOTAL = re.compile(r"(?:total|sum|合计|总计)\b", re.IGNORECASE)
_BOARD_TITLES = {"board", "boards", "flop", "flops"}
_WEIGHT_TITLES = {"weight", "weights"}


class Line(NamedTuple):
    number: int
    text: str


def read(text: str) -> dict[Board, Fraction]:
    """Each board with its weight, by default 1. A title, a header and a total are passed over."""
    text = re.sub(r"[^\S\t\n]", " ", halfwidth(text).replace("\ufeff", ""))
    entries = [(line, entry) for line in _table(text) or _listing(text) for entry in _ENTRY.finditer(line.text)]
    limits.BOARDS.check(len(entries))
    commas = any(_DECIMAL_COMMA.search(entry["weight"] or "") for _, entry in entries)
    weights: dict[Board, Fraction] = {}
    known: set[frozenset[str]] = set()
    for (number, line), entry in entries:
        with at(f"line {number}" if "\n" in text else f"board {len(weights) + 1}"):
            board = _board(entry, line)
            if frozenset(board) in known:
                raise InputError(f"{' '.join(board)} is there twice. Keep one, and give it a weight if need be.")
            if len(board) != len(first := next(iter(weights), board)):
                sizes = f"{' '.join(board)} has {len(board)} cards, but {' '.join(first)} has {len(first)}"
                raise InputError(f"{sizes}. Give every board as many.")
            known.add(frozenset(board))
            weights[board] = _weight(entry["weight"] or "1", commas)
    if not weights:
        raise InputError(f"holds no board. Write boards like {EXAMPLE}.")
    return weights


def _table(text: str) -> list[Line]:
    """The boards and weights of a table whose header names both. It may have other columns."""
    for separator in SEPARATORS:
        sheet = rows(text, separator)
        for index, header in enumerate(sheet):
            names = {cell.lower() for cell in header.cells}
            if any(map(_TWO_CARDS.search, names)):
                break
            if _BOARD_TITLES & names and _WEIGHT_TITLES & names:
                return list(_below(header, sheet[index + 1 :]))
    return []


def _below(header: SheetRow, sheet: Sequence[SheetRow]) -> Iterator[Line]:
    names = [cell.lower() for cell in header.cells]
    columns = [min(map(names.index, titles & set(names))) for titles in (_BOARD_TITLES, _WEIGHT_TITLES)]
    for number, cells, _ in sheet:
        if cells == header.cells or not "".join(cells).strip(":-") or _TOTAL.match(next(filter(None, cells))):
            continue
        if len(cells) > header.width:
            raise InputError(f"line {number}: has more cells than the header. Put quotes round a comma.")
        board, weight = (cells[column] if column < len(cells) else "" for column in columns)
        if not (board and re.match(r"[-+.\d]", weight)):
            raise InputError(f"line {number}: needs a board, and a number for its weight.")
        yield Line(number, _bare(f"{board}\t{weight}"))


def _listing(text: str) -> Iterator[Line]:
    """The lines from the first board on."""
    titles: set[str] = set()
    begun = False
    for number, line in enumerate(map(_bare, text.split("\n")), 1):
        begun = begun or bool(_TWO_CARDS.search(line) or _MEANT_AS_BOARD.fullmatch(line))
        if not begun:
            titles.add(line)
        elif line not in titles and not _TOTAL.match(line):
            yield Line(number, line)


def _bare(line: str) -> str:
    """Without numbering, quotes and comments. `Ks,7d,2c` is one board, with a card in each cell."""
    line = _DECORATION.sub(" ", line).strip(" \t,;|")
    for separator in ",;\t|":
        if not _TWO_CARDS.search(line):
            line = re.sub(f"({_CARD}) *+[{separator}] *+(?={_CARD})", r"\1 ", line, flags=re.IGNORECASE)
    return line


def _board(entry: re.Match[str], line: str) -> Board:
    if not entry["board"]:
        raise InputError(f"{quote(entry[0])} is no card or board. Write boards like {EXAMPLE}.")
    cards = tuple(map(spelled, re.findall(_CARD, entry["board"], re.IGNORECASE)))
    if not 3 <= len(cards) <= 5:
        written = re.split("[,;|\t]", line[entry.start() :], maxsplit=1)[0]
        raise InputError(f"{quote(written)} is no board of three to five cards. Write boards like {EXAMPLE}.")
    for card in cards:
        if cards.count(card) > 1:
            raise InputError(f"{' '.join(cards)} holds {card} twice, and the deck has only one. Change one of them.")
    return cards


def _weight(written: str, decimal_commas: bool) -> Fraction:
    with at("weight"):
        if decimal_commas and "." in written:
            raise InputError(f"{quote(written)} has a point, and other weights a decimal comma. Write all alike.")
        if (weight := share(_DECIMAL_COMMA.sub(".", written))) <= 0:
            raise InputError(f"{quote(written)} is not above 0. Raise it, or leave the board out.")
    return fraction(weight)
