"""The game: its four parts and its kind, and what each deal pays."""

from halfstreet.study.explain.steps import Matchup, Setup
from halfstreet.views.explain.voice import Voice
from halfstreet.views.explain.words import transposed
from halfstreet.views.figures import counted, number, stated
from halfstreet.views.media.blocks import Page, Table, Text

_WIDEST = 60  # characters in the lines that head a table's columns


def blocks(voice: Voice, step: Setup) -> Page:
    """The kind stands in this step's heading, and the parameters' values in the title and the tables."""
    page: Page = [Table(["", ""], list(voice.parts().items()), labels=2)]
    if step.deals:
        page.append(_deals(voice, step))
    page += voice.rules()
    if step.more_lines:
        page.append(Text(f"The table leaves out {counted(step.more_lines, 'longer line')}."))
    if locks := voice.solution.locks:
        page.append(Text(f"Locked: {stated(locks)}. Both players know that, and choose the rest freely.", "strong"))
    return page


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
