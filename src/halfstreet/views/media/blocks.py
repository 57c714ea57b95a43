"""A page is a list of blocks. A view builds it once, and each medium draws it.

Every string in a block is plain text: a medium escapes it, so users' labels can never become markup.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from halfstreet.views.media.columns import in_one_notation

Tone: TypeAlias = Literal["plain", "strong", "faint", "good", "bad", "passive", "aggressive"]

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True)
class Text:
    """A paragraph, or a table's cell that has a tone. A tone only adds to what the words say."""

    text: str
    tone: Tone = "plain"


Cell: TypeAlias = str | Text


@dataclass(frozen=True)
class Heading:
    text: str
    detail: str = ""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1  # leading columns that hold words; the others hold figures, and align to the right

    def __post_init__(self) -> None:
        """Each column of figures gets one notation."""
        rows = [list(row) for row in self.rows]
        for column in range(self.labels, len(self.header)):
            reaching = [row for row in rows if column < len(row)]
            cells = [cell if isinstance(cell := row[column], str) else cell.text for row in reaching]
            for row, before, after in zip(reaching, cells, in_one_notation(cells)):
                if after != before:
                    row[column] = after if isinstance(cell := row[column], str) else replace(cell, text=after)
        object.__setattr__(self, "rows", rows)


@dataclass(frozen=True)
class Beside:
    """Tables next to each other, as far as the width allows."""

    tables: Sequence[Table]


@dataclass(frozen=True)
class Lines:
    """Lines whose layout matters, such as a tree."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Equation:
    text: str
    latex: str
    mathml: str  # the content of a `<math>` element, already escaped


@dataclass(frozen=True)
class Picture:
    """A drawing for media that can show one. The others show `instead`."""

    svg: str
    instead: Sequence["Block"] = ()


Block: TypeAlias = Heading | Text | Table | Beside | Lines | Equation | Picture
Page: TypeAlias = list[Block]


def printable(words: str) -> str:
    """Users' text without the control characters that a terminal would obey, and that XML forbids."""
    return _CONTROLS.sub(" ", words)


def toned(cell: Cell) -> Text:
    return Text(cell) if isinstance(cell, str) else cell
