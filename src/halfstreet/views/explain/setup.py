"""The game: its four parts and its kind, and what each deal pays."""

from halfstreet.analysis.explain.steps import Matchup, Setup
from halfstreet.model.matrix import MatrixGame
from halfstreet.model.tree import TreeGame
from halfstreet.views import matrix
from halfstreet.views.blocks import Page, Picture, Table
from halfstreet.views.explain.words import Voice, paragraph
from halfstreet.views.figures import counted, number

_CONVENTIONS = {
    "net": "net of the half of the pot already put in",
    "share": "as a share of the pot, so that giving up is 0",
    "ex-showdown": "ex-showdown: beyond what checking down would pay",
}
_MOST_COLUMNS = 6
_MOST_NODES = 64


def blocks(voice: Voice, step: Setup) -> Page:
    _, *shown = voice.solution.game._page()
    if not step.deals:
        return _payoffs(voice, shown)
    more = f"There are {counted(step.more_lines, 'longer line')} too." * bool(step.more_lines)
    return [
        *(block for block in shown if isinstance(block, Table)),
        paragraph(f"What each line pays {voice.name(1)}, {_CONVENTIONS[voice.solution.ev]}.", more),
        _deals(voice, step),
    ]


def _payoffs(voice: Voice, shown: Page) -> Page:
    """A matrix or a tree: the four parts, and the table or the drawing."""
    outline, game = next(block for block in shown if isinstance(block, Table)), voice.solution.game
    if isinstance(game, MatrixGame):
        return [outline, *matrix.table_blocks(game)]
    is_small = isinstance(game, TreeGame) and len(game.tree.nodes) <= _MOST_NODES
    return [outline, *(block for block in shown if is_small and isinstance(block, Picture))]


def _deals(voice: Voice, step: Setup) -> Table:
    """With the deals down the side and the lines across, or the other way where that is shorter."""
    lines = list(step.deals[0].payoffs)
    rows = [
        ["Deal", "chance", *lines],
        *([_title(voice, deal), number(deal.chance), *map(number, deal.payoffs.values())] for deal in step.deals),
    ]
    if len(lines) > _MOST_COLUMNS or len(lines) + 1 < len(step.deals):
        rows = [list(column) for column in zip(*rows)]
    return Table(rows[0], rows[1:])


def _title(voice: Voice, deal: Matchup) -> str:
    if deal.hands:
        return " v ".join(deal.hands)
    return f"{voice.name(1 if deal.showdown > 0 else 2)} ahead" if deal.showdown else "a split"
