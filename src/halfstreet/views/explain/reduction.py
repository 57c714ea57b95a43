"""The matrix that is left: where its best responses lead, and which classic it is."""

from halfstreet.errors import listed
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import PLAYERS, Pair
from halfstreet.study.explain.steps import Likeness, Reduction
from halfstreet.views.explain.voice import Voice
from halfstreet.views.explain.words import capital, paragraph
from halfstreet.views.figures import counted, number
from halfstreet.views.media.blocks import Page, Table, Text


def blocks(voice: Voice, step: Reduction) -> Page:
    rows, columns = step.strategies
    if len(rows) == len(columns) == 1:
        return [Text("One strategy is left for each player, so dominance alone solves the game.")]
    constant = len({one + two for line in step.felt for one, two in line}) == 1
    whose = voice.name(1) if constant else f"{voice.name(1)}, {voice.name(2)}"
    corner = f"{'Felt by' if voice.game.biases else 'Pays'} {whose}"
    cells = [
        [row, *(", ".join(map(number, cell[:1] if constant else cell)) for cell in line)]
        for row, line in zip(rows, step.felt)
    ]
    likeness = [_likeness(voice, step.likeness, step.felt[0][0], constant)] if step.likeness else []
    is_new = voice.removed or not voice.shows_matrix
    table = Table([corner, *columns], cells) if is_new else Text("The whole matrix is left.")
    return [table, _stable(step) if step.stable else _cycle(step), *likeness]


def _cycle(step: Reduction) -> Text:
    cycle = " → ".join(f"({name})" if " + " in name else name for name in step.cycle)
    who = "both" if step.decisive else "somebody"
    return Text(f"Best responses go round in a circle: {cycle}. No pair of pure strategies holds, so {who} must mix.")


def _stable(step: Reduction) -> Text:
    pairs = listed((f"{row} against {column}" for row, column in step.stable), most=4)
    count = "a pure equilibrium" if len(step.stable) == 1 else counted(len(step.stable), "", "pure equilibria")
    return Text(f"There {'is' if len(step.stable) == 1 else 'are'} {count}, where each plays a best response: {pairs}.")


def _likeness(voice: Voice, like: Likeness, cell: Pair[Figure], constant: bool) -> Text:
    if constant:
        # The table holds player 1's payoffs, and the catalog's holds those of whoever picks its rows.
        seat = int(like.swapped)
        scale = like.scale[seat] * (-1 if seat else 1)
        changes = [_change("the table", scale, like.scale[seat] * cell[seat] + like.shift[seat] - scale * cell[0])]
    else:
        changes = [_change(f"{voice.name(p + 1)}'s payoffs", like.scale[p], like.shift[p]) for p in PLAYERS]
    if like.swapped:
        changes.append("swap the players")
    change = listed(filter(None, changes))
    roles = listed(f"{address} is {role}" for side in like.roles for address, role in list(side.items())[:-1])
    return paragraph(
        f"{capital(change)}, and this" if change else "This",
        f"is {like.game}: {roles}.",
        "Units and seats change no best response, so the strategies carry over." if change else "",
    )


def _change(payoffs: str, scale: Figure, shift: Figure) -> str:
    scaling = "" if scale == 1 else f"multiply {payoffs} by {number(scale)}"
    if not shift:
        return scaling
    move, to = (f"add {number(shift)}", "to") if shift > 0 else (f"subtract {number(-shift)}", "from")
    return f"{scaling}, {move}" if scaling else f"{move} {to} {payoffs}"
