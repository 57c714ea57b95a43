"""The game: its four parts and its kind, and what each deal pays."""

from halfstreet.games.matrix import MatrixGame
from halfstreet.games.tree import TreeGame
from halfstreet.study.explain.steps import Matchup, Setup
from halfstreet.views.explain.words import Voice, transposed
from halfstreet.views.figures import counted, number
from halfstreet.views.games import matrix
from halfstreet.views.media.blocks import Cell, Page, Picture, Table, Text, toned

_CONVENTIONS = {
    "net": "net of that half",
    "share": "as a share of the pot, so that giving up is 0",
    "ex-showdown": "ex-showdown: beyond what checking down would pay",
}
_WIDEST = 60  # characters in the lines that head a table's columns
_MOST_NODES = 64


def kind(voice: Voice) -> str:
    return toned(_outline(voice.solution.game._page())["Kind"]).text


def blocks(voice: Voice, step: Setup) -> Page:
    """The kind stands in this step's heading, and the parameters' values in the title and the tables."""
    game = voice.solution.game
    shown = game._page()
    parts = {title: words for title, words in _outline(shown).items() if title not in ("Kind", "Parameters")}
    if play := voice.solution._play:
        pot = number(play.game.tree.rules.pot)
        parts["Payoffs"] = (
            f"Each has put in half of the pot of {pot}; a fold or the worse hand loses it. "
            f"What each line pays {voice.name(1)}, {_CONVENTIONS[voice.solution.ev]}:"
        )
    page: Page = [Table(["", ""], list(parts.items()), labels=2)]
    if step.deals:
        _, *biases = (block for block in shown if isinstance(block, Table))
        page += [_deals(voice, step), *biases]
    elif isinstance(game, MatrixGame):
        page += matrix.table_blocks(game)
    elif isinstance(game, TreeGame) and len(game.tree.nodes) <= _MOST_NODES:
        page += [block for block in shown if isinstance(block, Picture)]
    if step.more_lines:
        page.append(Text(f"The table leaves out {counted(step.more_lines, 'longer line')}."))
    return page


def _outline(shown: Page) -> dict[str, Cell]:
    """The first table of what `show` prints, by its rows' titles."""
    table = next(block for block in shown if isinstance(block, Table))
    return {toned(title).text: words for title, words in table.rows}


def _deals(voice: Voice, step: Setup) -> Table:
    """With the deals down the side and the lines across, or the other way where that is shorter or the lines long."""
    lines = list(step.deals[0].payoffs)
    header = ["Deal", *lines]
    rows = [[_title(voice, deal), *map(number, deal.payoffs.values())] for deal in step.deals]
    if len({deal.chance for deal in step.deals}) == 1:
        header[0] = f"Deal, each {number(step.deals[0].chance)}"
    else:
        header.insert(1, "chance")
        for row, deal in zip(rows, step.deals):
            row.insert(1, number(deal.chance))
    table = Table(header, rows)
    return transposed(table) if len("   ".join(lines)) > _WIDEST or len(header) <= len(rows) else table


def _title(voice: Voice, deal: Matchup) -> str:
    if deal.hands:
        return " v ".join(deal.hands)
    return f"{voice.name(1 if deal.showdown > 0 else 2)} ahead" if deal.showdown else "a split"
