"""A matrix game: its table with best responses marked, its pure equilibria, and the outcomes that beat one."""

from collections.abc import Sequence

from halfstreet.errors import listed
from halfstreet.games.matrix import MatrixGame
from halfstreet.numbers.rationals import Figure, Number, figure
from halfstreet.seats import Pair, both
from halfstreet.views.figures import counted, number, typed
from halfstreet.views.games import outline as any_game
from halfstreet.views.media.blocks import Cell, Page, Table, Text

_MOST = 16, 8  # rows and columns on a screen
_LONGEST_NAME = 24


def page(game: MatrixGame) -> Page:
    rows, columns = game.strategies
    return [
        any_game.heading(game),
        *any_game.outline(game, parts(game)),
        *table_blocks(game),
        pure_equilibria(game),
        Text(f"Size: {counted(len(rows), 'row')}, {counted(len(columns), 'column')}."),
    ]


def parts(game: MatrixGame) -> dict[str, str]:
    (first, second), (rows, columns) = game.players, game.strategies
    feelings = f" Each also feels {typed(game.altruism)} of the other's." * bool(game.altruism)
    return any_game.parts(
        game,
        information="Both know the payoffs, and choose at the same time.",
        strategies=f"{first}: {listed(rows, 'or')}. {second}: {listed(columns, 'or')}.",
        payoffs=f"In each cell, first that of {first}, who picks the row, then that of {second}.{feelings}",
    )


def table_blocks(game: MatrixGame, first: Pair[Sequence[int]] = ((), ())) -> Page:
    """The felt payoffs. Of a matrix too large to show whole, the strategies in `first` go first."""
    best = both(game.best_responses)
    rows, columns = both(lambda p: sorted([*dict.fromkeys([*first[p], *range(len(game.strategies[p]))])][: _MOST[p]]))

    def cell(row: int, column: int) -> Cell:
        marks = [(row, column) in responses for responses in best]
        words = ", ".join(number(payoff) + "*" * mark for payoff, mark in zip(game.felt[row][column], marks))
        return Text(words, "strong" if all(marks) else "plain")

    names = both(lambda p: [n if len(n) <= _LONGEST_NAME else f"#{k}" for k, n in enumerate(game.strategies[p], 1)])
    header = [" \\ ".join(game.players), *(names[1][column] for column in columns)]
    body = [[f"  {names[0][row]}", *(cell(row, column) for column in columns)] for row in rows]
    legend = "* marks a best response." + " The payoffs are as felt, with altruism." * bool(game.altruism)
    if (len(rows), len(columns)) != (size := both(lambda player: len(game.strategies[player]))):
        legend += f" This is {len(rows)}×{len(columns)} of the {size[0]}×{size[1]} matrix."
    return [Table(header, body), Text(legend, "faint")]


def pure_equilibria(game: MatrixGame) -> Text:
    cells = sorted(game.best_responses(0) & game.best_responses(1))
    if not cells:
        return Text("There is no pure equilibrium: in every cell somebody would rather switch.")
    title = "Pure equilibrium" if len(cells) == 1 else "Pure equilibria"
    return Text(f"{title}: {listed(outcome(game, cell) for cell in cells)}.")


def outcome(game: MatrixGame, cell: Pair[int]) -> str:
    return f"({game.strategies[0][cell[0]]}, {game.strategies[1][cell[1]]})"


def frontier(game: MatrixGame) -> dict[Pair[Figure], Pair[int]]:
    """The felt payoffs that no cell improves on for both players, each with its cell, the greatest sum first."""
    cells = {payoffs: (row, column) for row, line in enumerate(game.felt) for column, payoffs in enumerate(line)}
    best: list[Pair[Number]] = []
    for payoffs in sorted(cells, reverse=True):
        if not best or payoffs[1] > best[-1][1]:
            best.append(payoffs)
    return {(figure(one), figure(two)): cells[one, two] for one, two in sorted(best, key=lambda p: -p[0] - p[1])}


def better_for_both(outcomes: dict[Pair[Figure], Pair[int]], values: Pair[Figure]) -> Pair[int] | None:
    return next((cell for (one, two), cell in outcomes.items() if one > values[0] and two > values[1]), None)
