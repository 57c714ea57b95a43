"""All extreme equilibria of a game, one to a row, and the sets that they span."""

from collections.abc import Iterator, Sequence

from halfstreet.errors import listed
from halfstreet.games.game import address
from halfstreet.games.matrix import MatrixGame
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy.solution import Solution
from halfstreet.study.solve import solve
from halfstreet.views.figures import counted, number
from halfstreet.views.games import matrix
from halfstreet.views.media.blocks import Heading, Page, Table, Text
from halfstreet.views.solutions.trees import mix

_MOST_EQUILIBRIA = 30
_MOST_SETS = 10
_FEW_STRATEGIES = 6  # Up to here, both players' together, a matrix shows its other equilibria unasked.


def of_matrix(game: MatrixGame, solution: Solution, details: bool) -> Page:
    """A small matrix shows its other equilibria unasked, each with the cell that beats it for both players."""
    if solution.equilibria is None:
        if solution.locks or solution.mistakes is not None or not solution.exact:
            return []
        if sum(map(len, game.strategies)) > _FEW_STRATEGIES:
            hint = [Text("--all lists every equilibrium, mixed ones too.", "faint")] * (solution.spans is None)
            return [matrix.pure_equilibria(game), *hint]
        solution = solve(game, all=True)
    outcomes = matrix.frontier(game)
    cells = (matrix.better_for_both(outcomes, each.felt_values) for each in solution.equilibria or ())
    return listing(solution, details, [matrix.outcome(game, cell) if cell else "" for cell in cells])


def listing(solution: Solution, details: bool, beaten_by: Sequence[str] = ()) -> Page:
    """Nothing unless they were asked for."""
    if (equilibria := solution.equilibria) is None:
        return []
    if len(equilibria) == 1:
        unreached = ", but for spots that a player's own play avoids" * solution.game.kind.dynamic
        return [Text(f"This is the only equilibrium{' within the locks' * bool(solution.locks)}{unreached}.")]
    shown = equilibria if details else equilibria[:_MOST_EQUILIBRIA]
    sets = [component for component in solution.components or () if len(component) > 1]
    shown_sets = sets if details else sets[:_MOST_SETS]
    title = counted(len(equilibria), "", "extreme equilibria" if sets else "equilibria")
    hidden = len(shown) < len(equilibria) or len(shown_sets) < len(sets)
    return [
        Heading(f"All {title}"),
        _table(solution, shown, beaten_by[: len(shown)]),
        *(Text(f"Any mix of {listed(str(i + 1) for i in corners)} is an equilibrium too.") for corners in shown_sets),
        *[Text("--details shows the rest.", "faint")] * hidden,
    ]


def _table(solution: Solution, shown: Sequence[Solution], beaten_by: Sequence[str]) -> Table:
    game = solution.game
    header = ["", "", *game.players, "payoffs" if all(e.felt_values == e.values for e in shown) else "felt payoffs"]
    rows = [
        [
            str(place),
            "pure" if all(chance in (0, 1) for chance in equilibrium.strategy.values()) else "mixed",
            *("; ".join(_plays(equilibrium, player)) for player in PLAYERS),
            ", ".join(map(number, equilibrium.felt_values)),
        ]
        for place, equilibrium in enumerate(shown, 1)
    ]
    if any(beaten_by):
        header.append("worse for both than")
        rows = [[*row, cell] for row, cell in zip(rows, beaten_by)]
    return Table(header, rows, labels=len(header))


def _plays(equilibrium: Solution, player: Player) -> Iterator[str]:
    """What a player does at each real decision that their own play leads to."""
    decisions, hands = equilibrium.game.decisions[player], equilibrium.game.cards.ranges[player]
    for decision in decisions:
        spot = equilibrium.spots.of(player, decision)
        for hand, reach in enumerate(spot.reaches()):
            if len(decisions) * len(hands) == 1:
                yield mix(spot)
            elif reach and len(decision.actions) > 1:
                yield address(hands[hand].name, decision.prefix) + mix(spot, hand)
