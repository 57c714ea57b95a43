"""A line of numbers, letters and signs as an `Equation` block: in text, LaTeX and MathML."""

import re

from halfstreet.views.algebra import digits, row, sign
from halfstreet.views.media.blocks import Equation

_TOKEN = re.compile(r"(\d+)/(\d+)|(\d[\d.,]*(?:e[−+]?\d+)?)|([A-Za-z]+)(\d*)|(\S)")
_INDEXED = re.compile(r"(?<=[A-Za-z])(?<!\de)\d+")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_LATEX = {"′": "'", "…": r"\cdots", "log": r"\log"}


def equation(text: str) -> Equation:
    """`b1` is b with an index and `1/3` a fraction. The text must hold no user's words."""
    drawn = row(map(_token, _TOKEN.finditer(text)))
    return Equation(indexed(text), drawn.latex.strip(), drawn.mathml)


def indexed(text: str) -> str:
    """`b₁` for `b1`."""
    return _INDEXED.sub(lambda index: index[0].translate(_LOWERED), text)


def _token(token: re.Match[str]) -> Equation:
    top, bottom, figure, word, index, mark = token.groups()
    if top:
        latex, mathml = rf"\frac{{{top}}}{{{bottom}}}", f"<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"
    elif figure:
        latex, mathml = digits(figure).latex, digits(figure).mathml
    elif index:
        latex, mathml = f"{word}_{{{index}}}", f"<msub><mi>{word}</mi><mn>{index}</mn></msub>"
    elif word:
        latex, mathml = _LATEX.get(word, word if len(word) == 1 else rf"\mathrm{{{word}}}"), f"<mi>{word}</mi>"
    else:
        drawn = sign(mark, "{}")
        latex, mathml = _LATEX.get(mark, drawn.latex), drawn.mathml.replace("<mo>", '<mo stretchy="false">')
    return Equation(token[0], f"{latex.strip()} ", mathml)
