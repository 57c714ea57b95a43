"""Looking at games, solving them, and checking a strategy."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from halfstreet.cli import shell
from halfstreet.cli.shell import AsJson, Ev, GameName, Locks, Plot, Settings

if TYPE_CHECKING:
    from halfstreet.strategy.solution import Solution

app = typer.Typer()

Details = Annotated[bool, typer.Option("--details", help="Show every decision, action value and line.")]


@app.command(epilog="Example: halfstreet games")
def games(as_json: AsJson = False) -> None:
    """List the catalog."""
    from halfstreet.study.catalog import games

    shell.emit(games(), as_json)


@app.command(epilog="Example: halfstreet show kuhn -p B=2")
def show(game: GameName, settings: Settings = None, as_json: AsJson = False) -> None:
    """Print a game's rules, tree, size and kind."""
    shell.emit(shell.load(game, settings), as_json)


@app.command(epilog="Example: halfstreet solve akq -p B=1/2 --lock K:bet,call=55%")
def solve(
    game: GameName,
    settings: Settings = None,
    lock: Locks = None,
    everything: Annotated[bool, typer.Option("--all", help="Describe every equilibrium.")] = False,
    ev: Ev = "net",
    method: Annotated[str | None, typer.Option(metavar="exact|cfr", help="By default, chosen by size.")] = None,
    accuracy: Annotated[
        str | None, typer.Option(metavar="0.1%", help="Where CFR stops: exploitability in chips or % of the pot.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save the solution as JSON.")
    ] = None,
    plot: Plot = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Find an equilibrium, and prove it."""
    from halfstreet.study.solve import solve

    shell.check_outputs(plot=plot, file=output, source=game)
    locks = shell.locks(lock)
    with shell.working():
        solution = solve(
            shell.load(game, settings), locks=locks, all=everything, ev=ev, method=method, accuracy=accuracy
        )
        if output:
            solution.save(output)
    _emit(solution, plot, details, as_json)


@app.command(epilog="Example: halfstreet check kuhn mine.toml")
def check(
    game: GameName,
    strategy: Annotated[Path, typer.Argument(metavar="STRATEGY", help="A TOML or JSON file, or a saved solution.")],
    settings: Settings = None,
    ev: Ev = "net",
    plot: Plot = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """See what a strategy earns, what it gives away, and where."""
    from halfstreet.study.check import check

    shell.check_outputs(plot=plot)
    with shell.working():
        solution = check(shell.load(game, settings), strategy, ev=ev)
    _emit(solution, plot, details, as_json)


def _emit(solution: "Solution", plot: Path | None, details: bool, as_json: bool) -> None:
    if plot:
        from halfstreet.views.media import plots
        from halfstreet.views.solutions import plot as strategy_plot

        plots.save(strategy_plot.draw(solution), plot)
    if as_json:
        shell.emit(solution, as_json)
    else:
        from halfstreet.views.media import terminal
        from halfstreet.views.solutions import solution as view

        terminal.show(view.page(solution, details))
