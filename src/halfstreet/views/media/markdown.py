"""Pages as Markdown, with the tables and the `$$` equations that GitHub, Jupyter and Pandoc read."""

import re
from collections.abc import Iterator

from halfstreet.views.media.blocks import (
    Beside,
    Block,
    Cell,
    Equation,
    Heading,
    Lines,
    Page,
    Picture,
    Table,
    Text,
    printable,
    toned,
)

# What is markup anywhere, a link that would be made of bare text, and what is markup at the start of a paragraph.
_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#^@!{}]|:(?=//)|(?<=www)\.|^[-+=:](?=[-+=: ]|$)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def markdown(page: Page) -> str:
    """The first heading is the title, and the others are sections."""
    return "\n\n".join(part for index, block in enumerate(page) for part in _parts(block, is_title=not index)) + "\n"


def escape(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(words).split()))


def _parts(block: Block, is_title: bool = False) -> Iterator[str]:
    match block:
        case Heading(title, detail):
            yield f"{'#' if is_title else '##'} {escape(' · '.join(filter(None, (title, detail))))}"
        case Text():
            yield _LIST_NUMBER.sub(r"\1\\\2", _words(block))
        case Table(header, rows, labels):
            rule = [":--" if column < labels else "--:" for column in range(len(header))]
            lines = [list(map(_words, header)), rule, *(list(map(_words, row)) for row in rows)]
            yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case Beside(inner) | Picture(instead=inner):
            yield from (part for each in inner for part in _parts(each))
        case Lines(lines):
            yield "\n".join(f"    {line}" for line in printable("\n".join(lines)).splitlines())
        case Equation():
            yield f"$$\n{block.latex}\n$$"


def _words(cell: Cell) -> str:
    words = toned(cell)
    return f"**{escape(words.text)}**" if words.tone == "strong" and words.text.strip() else escape(words.text)
