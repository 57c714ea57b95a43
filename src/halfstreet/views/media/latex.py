"""Pages as a LaTeX document, which pdflatex compiles with its standard packages, and CJK for Chinese."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from halfstreet.errors import quote, warn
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

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{amssymb,array,booktabs,longtable,parskip}
\setlength{\LTleft}{1em}
\setlength{\LTpre}{\smallskipamount}
\setlength{\LTpost}{0pt}
\sloppy
"""
_CHINESE_PREAMBLE = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage{CJKutf8}
  \newcommand{\hanzi}[2]{\begin{CJK}{UTF8}{#1}#2\end{CJK}}
\else
  \usepackage[scheme=plain]{ctex}
  \newcommand{\hanzi}[2]{#2}
\fi
"""
_CHINESE = re.compile(r"[\u3001-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uff01-\uff5e\uffe5]+")
_CHINESE_FONTS = {"gbsn": "gb2312", "bsmi": "big5"}  # of the CJK package, each with the character set that it covers
_SHORT = 24  # rows of a table that need not break across pages
_LINE = 92  # characters that fit across the page
_NARROW = 18  # A column no wider than this is never wrapped.

_GREEK_WORDS = {
    c: unicodedata.name(c).split()[-1].replace("LAMDA", "LAMBDA") for c in "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΞΠΣΦΨΩ"
}
GREEK = {word.title() if letter.isupper() else word.lower(): letter for letter, word in _GREEK_WORDS.items()}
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
    **{letter: rf"{{\{word}}}" for word, letter in GREEK.items()},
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
    body, runs = _CHINESE.subn(_in_chinese_fonts, body)
    return f"{_PREAMBLE}{_CHINESE_PREAMBLE * bool(runs)}\n\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"


def _in_chinese_fonts(run: re.Match[str]) -> str:
    def font(mark: str) -> str:
        for name, characters in _CHINESE_FONTS.items():
            if mark.encode(characters, errors="ignore"):
                return name
        warn(f"pdflatex's Chinese fonts lack {quote(mark)}. Compile the document with xelatex.")
        return "gbsn"

    return "".join(rf"\hanzi{{{name}}}{{{''.join(marks)}}}" for name, marks in groupby(run[0], font))


def escape(words: str) -> str:
    """Chinese stays as it is, for the document round it to typeset."""
    marks = unicodedata.normalize("NFC", printable(words))
    written = list(map(_character, marks))
    if lost := "".join(dict.fromkeys(mark for mark, text in zip(marks, written) if not text)):
        warn(f"LaTeX's standard fonts lack {quote(lost)}, so numbers like [U+{ord(lost[0]):04X}] stand in. Rename it.")
    return "".join(text or f"{{[}}U+{ord(mark):04X}{{]}}" for mark, text in zip(marks, written))


def math_name(name: str) -> str:
    """A parameter's name inside a formula."""
    if name in GREEK or name in GREEK.values():
        return _MATH[GREEK.get(name, name)]
    if not name.isascii():
        return rf"\textit{{{escape(name)}}}"
    spelled = name.replace("_", r"\_")
    return spelled if len(name) == 1 else rf"\mathit{{{spelled}}}"


def _character(mark: str) -> str:
    """Nothing, for a character that the fonts lack."""
    if mark in _TEXT or mark.isascii() or _CHINESE.match(mark):
        return _TEXT.get(mark, mark)
    letter, *accents = list(unicodedata.normalize("NFD", mark))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return " " if mark.isspace() else ""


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
