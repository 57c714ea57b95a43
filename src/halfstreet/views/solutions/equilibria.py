"""All extreme equilibria of a game, one to a row, and the sets that they span."""

from collections.abc import Iterator, Sequence

from halfstreet.engines.exact.form import Behaviour, Decision
from halfstreet.errors import listed
from halfstreet.games.matrix import MatrixGame
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy.solution import Solution
from halfstreet.study.equilibria import with_equilibria
from halfstreet.views.figures import counted, number
from halfstreet.views.games import matrix
from halfstreet.views.media.blocks import Heading, Page, Table, Text

_MOST_EQUILIBRIA = 30
_MOST_SETS = 10
_FEW_STRATEGIES = 6  # Up to here, both players' together, a matrix shows its other equilibria unasked.


def equilibria_blocks(solution: Solution, details: bool) -> Page:
    """What follows the verdict on one equilibrium: the others, as far as they are known."""
    game = solution.game
    if solution.equilibria is not None:
        return _listing(solution, solution.equilibria, details)
    if not isinstance(game, MatrixGame) or solution.locks or solution.mistakes is not None:
        return []
    if sum(map(len, game.strategies)) <= _FEW_STRATEGIES:
        return equilibria_blocks(with_equilibria(solution, game.form), details)
    hint = [Text("--all lists every equilibrium, mixed ones too.", "faint")] * (solution.spans is None)
    return [matrix.pure_equilibria(game), *hint]


def _listing(solution: Solution, equilibria: Sequence[Solution], details: bool) -> Page:
    if len(equilibria) == 1:
        unreached = "" if isinstance(solution.game, MatrixGame) else ", but for spots that a player's own play avoids"
        return [Text(f"This is the only equilibrium{' within the locks' * bool(solution.locks)}{unreached}.")]
    shown = equilibria if details else equilibria[:_MOST_EQUILIBRIA]
    sets = [component for component in solution.components or () if len(component) > 1]
    shown_sets = sets if details else sets[:_MOST_SETS]
    title = counted(len(equilibria), "", "extreme equilibria" if sets else "equilibria")
    hidden = len(shown) < len(equilibria) or len(shown_sets) < len(sets)
    return [
        Heading(f"All {title}"),
        _table(solution, shown),
        *(Text(f"Any mix of {listed(str(i + 1) for i in corners)} is an equilibrium too.") for corners in shown_sets),
        *[Text("--details shows the rest.", "faint")] * hidden,
    ]


def _table(solution: Solution, shown: Sequence[Solution]) -> Table:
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
    if isinstance(game, MatrixGame):
        outcomes = matrix.frontier(game)
        better = [matrix.better_for_both(outcomes, equilibrium.felt_values) for equilibrium in shown]
        if any(better):
            header.append("worse for both than")
            for row, cell in zip(rows, better):
                row.append(matrix.outcome(game, cell) if cell else "")
    return Table(header, rows, labels=len(header))


def _plays(equilibrium: Solution, player: Player) -> Iterator[str]:
    """What a player does at each real decision that their own play leads to."""
    form, behaviour = equilibrium._played.form, equilibrium._profile[player]
    plan, decisions = form.plan(player, behaviour), form.decisions[player]
    for decision in decisions:
        if len(decisions) == 1:
            yield mix(decision, behaviour)
        elif plan[decision.parent] and len(decision.actions) > 1:
            yield decision.prefix + mix(decision, behaviour)


def mix(decision: Decision, behaviour: Behaviour) -> str:
    """`call`, or `fold (2/3), call (1/3)`."""
    played = [(action, behaviour[s]) for action, s in zip(decision.actions, decision.sequences) if behaviour[s]]
    return ", ".join(action if chance == 1 else f"{action} ({number(chance)})" for action, chance in played)
