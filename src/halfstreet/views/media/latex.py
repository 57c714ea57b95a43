"""Pages as a LaTeX document, which pdflatex compiles with its standard packages alone."""

import unicodedata
from collections.abc import Iterator

from halfstreet.views.algebra import symbol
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
    toned,
)
from halfstreet.views.media.terminal import printable

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amssymb,array,booktabs,longtable,parskip}
\setlength{\LTleft}{1em}
\setlength{\LTpre}{\smallskipamount}
\setlength{\LTpost}{0pt}
\sloppy
"""
_SHORT = 24  # rows of a table that need not break across pages
_LINE = 92  # characters that fit across the page
_NARROW = 18  # A column no wider than this is never wrapped.

_MATH = {
    "−": "-",
    "·": r"\cdot",
    "×": r"\times",
    "→": r"\to",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "∞": r"\infty",
    "√": r"\surd",
    "′": "'",
    "±": r"\pm",
    "✗": r"\times",
    "█": r"\blacksquare",
    "♠": r"\spadesuit",
    "♥": r"\heartsuit",
    "♦": r"\diamondsuit",
    "♣": r"\clubsuit",
    **{letter: symbol(unicodedata.name(letter).split()[-1].lower()).latex for letter in "αβγδεθμπρστφω"},
    **{lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
_TEXT = {
    **{mark: f"\\{mark}" for mark in "%&#$_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\`{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "-": "{-}",
    "\n": " ",
    "–": "--",
    "—": "---",
    "…": r"\ldots{}",
    "“": "``",
    "”": "''",
    "‘": "`",
    "’": "'",
    "€": r"\texteuro{}",
    "|": "$|$",
    '"': "''",
    "│": "$|$",
    "├": "+",
    "└": "+",
    "─": "{-}",
    "£": r"\pounds{}",
    **{letter: letter for letter in "ßæÆøØœŒłŁ¡¿°§"},
    **{mark: f"${math}$" for mark, math in _MATH.items()},
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))


def document(page: Page) -> str:
    """The first heading is the title, and the others are sections."""
    body = "\n\n".join(part for index, block in enumerate(page) for part in _parts(block, is_title=not index))
    return f"{_PREAMBLE}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def escape(words: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", printable(words))))


def _character(mark: str) -> str:
    """A character that pdflatex's fonts lack is shown by its number."""
    if mark in _TEXT or mark.isascii():
        return _TEXT.get(mark, mark)
    letter, *accents = list(unicodedata.normalize("NFD", mark))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return " " if mark.isspace() else f"{{[}}U+{ord(mark):04X}{{]}}"


def _parts(block: Block, is_title: bool = False) -> Iterator[str]:
    match block:
        case Heading(title, detail):
            words = escape(title) + (rf" {{\normalfont\normalsize {escape(f'· {detail}')}}}" if detail else "")
            yield rf"\{'section' if is_title else 'subsection'}*{{{words}}}"
        case Text():
            yield _words(block)
        case Table():
            yield _table(block)
        case Beside(tables) if all(len(table.rows) <= _SHORT for table in tables):
            yield (
                "{\\raggedright\\lineskip=1em\n"
                + "\\qquad\n".join(_table(t, "tabular", "[t]") for t in tables)
                + "\\par}"
            )
        case Beside(inner) | Picture(instead=inner):
            yield from (part for each in inner for part in _parts(each))
        case Lines(lines):
            rows = (r"\mbox{" + escape(line).replace(" ", "~") + "}" for line in lines)
            yield "{\\ttfamily\\small\n" + "\\\\\n".join(rows) + "\\par}"
        case Equation():
            # Within a paragraph, unlike in a display, a long equation breaks at its signs.
            yield rf"{{\leftskip=2em\rightskip=0pt plus 1fil\lineskip=4pt $\displaystyle {block.latex}$\par}}"


def _words(cell: Cell) -> str:
    words = toned(cell)
    return rf"\textbf{{{escape(words.text)}}}" if words.tone == "strong" else escape(words.text)


def _table(table: Table, kind: str = "longtable", place: str = "") -> str:
    head, *rows = (" & ".join(map(_words, row)) + r" \\" for row in (table.header, *table.rows))
    heading = [head, r"\midrule"] if any(table.header) else []
    lines = [r"\toprule", *heading, *rows, r"\bottomrule"]
    return "\n".join([rf"\begin{{{kind}}}{place}{{{_columns(table)}}}", *lines, rf"\end{{{kind}}}"])


def _columns(table: Table) -> str:
    """Where the table is too wide for the page, its wide columns share what the narrow ones leave."""
    widths = [max(len(toned(cell).text) for cell in column) for column in zip(table.header, *table.rows)]
    wide = sum(width for width in widths if width > _NARROW)
    room = max(_LINE - 3 * len(widths) - (sum(widths) - wide), _NARROW)

    def column(index: int, width: int) -> str:
        if width <= _NARROW or wide <= room:
            return "l" if index < table.labels else "r"
        side = "raggedright" if index < table.labels else "raggedleft"
        return rf">{{\{side}\arraybackslash}}p{{{width / wide * room / _LINE * 0.97:.2f}\linewidth}}"

    return "".join(column(index, width) for index, width in enumerate(widths))
