"""Pages as HTML, for notebooks and the lab."""

from html import escape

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

_NOTEBOOK_STYLE = """<style>
.halfstreet .beside { display: flex; flex-wrap: wrap; gap: 1em 3em; align-items: start }
.halfstreet th, .halfstreet td { text-align: right; font-variant-numeric: tabular-nums }
.halfstreet .label { text-align: left }
.halfstreet .faint, .halfstreet small { opacity: .65 }
.halfstreet .strong { font-weight: bold }
.halfstreet svg { max-width: 100%; height: auto }
</style>"""


def html(page: Page) -> str:
    return "\n".join(map(_block, page))


def notebook(page: Page) -> str:
    return f'{_NOTEBOOK_STYLE}<div class="halfstreet">{html(page)}</div>'


def _block(block: Block) -> str:
    match block:
        case Heading(title, detail):
            return f"<h3>{escape(title)}{f' <small>{escape(detail)}</small>' if detail else ''}</h3>"
        case Text(words, tone):
            return f'<p class="{tone}">{escape(words)}</p>'
        case Table(header, rows, labels):
            head = "".join(_cell("th", title, column < labels) for column, title in enumerate(header))
            cells = ("".join(_cell("td", cell, column < labels) for column, cell in enumerate(row)) for row in rows)
            body = "".join(f"<tr>{row}</tr>" for row in cells)
            return f"<table>{f'<thead><tr>{head}</tr></thead>' * any(header)}<tbody>{body}</tbody></table>"
        case Beside(tables):
            return f'<div class="beside">{html(list(tables))}</div>'
        case Lines(lines):
            return "<pre>" + escape("\n".join(lines)) + "</pre>"
        case Equation():
            return f'<math display="block" alttext="{escape(block.text)}">{block.mathml}</math>'
        case Picture(svg):
            return f"<figure>{svg}</figure>"


def _cell(tag: str, cell: Cell, is_label: bool) -> str:
    words = toned(cell)
    return f'<{tag} class="{words.tone}{" label" * is_label}">{escape(words.text)}</{tag}>'
