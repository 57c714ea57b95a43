"""A game along one of its parameters: in closed form, or point by point."""

from pathlib import Path
from typing import Annotated

import typer

from halfstreet.cli import shell
from halfstreet.cli.commands.options import Accuracy
from halfstreet.cli.process import FAILED, INTERRUPTED
from halfstreet.cli.shell import AsJson, GameName, Locks, Plot, Settings
from halfstreet.errors import InputError, at, unknown

app = typer.Typer()

_IN = typer.Option("--in", metavar="NAME", help="The parameter that varies.")
_FORMATS = "text", "latex"


@app.command(epilog="Example: halfstreet formula akq --in B --maximize")
def formula(
    game: GameName,
    parameter: Annotated[str, _IN],
    start: Annotated[str, typer.Option("--from", metavar="A", help="Where it starts. May be -oo.")] = "0",
    end: Annotated[str, typer.Option("--to", metavar="Z", help="Where it ends.")] = "oo",
    maximize: Annotated[bool, typer.Option("--maximize", help="Find the value that is best for player 1.")] = False,
    settings: Settings = None,
    style: Annotated[str, typer.Option("--format", metavar="text|latex", help="How to print it.")] = "text",
    plot: Plot = None,
    details: Annotated[bool, typer.Option("--details", help="Show the strategy of every piece.")] = False,
    as_json: AsJson = False,
) -> None:
    """Derive the solution as a function of a parameter."""
    from halfstreet.study.parameters.formula import formula

    if style.lower() not in _FORMATS:
        with at("--format"):
            raise unknown("format", style, _FORMATS)
    shell.check_outputs(plot=plot)
    with shell.working():
        result = formula(shell.load(game, settings), parameter, start, end, maximize=maximize)
    if plot:
        from halfstreet.views.parameters import plot as formula_plot

        shell.draw(result, formula_plot.draw, plot)
    from halfstreet.views.figures import written_in
    from halfstreet.views.media import terminal
    from halfstreet.views.parameters import formula as view

    if style.lower() == "latex" and not as_json:
        with written_in(result.notation):
            print(terminal.printable(view.latex(result)))
    else:
        shell.emit(result, lambda formula: view.page(formula, details), as_json)


@app.command(epilog="Example: halfstreet sweep kuhn-n --in n --from 3 --to 20 --plot cards.png")
def sweep(
    game: GameName,
    parameter: Annotated[str | None, _IN] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="A", help="Its first value.")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="Z", help="Its last value.")] = None,
    steps: Annotated[
        int | None, typer.Option(metavar="N", help="Points, both ends included. By default 11, or whole numbers.")
    ] = None,
    boards: Annotated[
        str | None,
        typer.Option(metavar="LIST|N|all|FILE", help='Vary the board: "Ks 7d 2c, Ah 9h 4h", N flops, all, or a file.'),
    ] = None,
    settings: Settings = None,
    lock: Locks = None,
    accuracy: Accuracy = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Solve in this many processes.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="URL", help="Solve on a Dask cluster.")] = None,
    plot: Plot = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", metavar="FILE.csv", help="Save as CSV.")] = None,
    as_json: AsJson = False,
) -> None:
    """Solve at many values of a parameter, or on many boards. Ctrl-C keeps what is done."""
    from halfstreet.study.parameters.points import Solver
    from halfstreet.study.parameters.sweep import either
    from halfstreet.views.parameters.sweeps import draw, page

    shell.check_outputs(plot=plot, file=output, source=game)
    if output and output.suffix.lower() != ".csv":
        raise InputError(f"{output}: a sweep is saved as CSV, so the name must end in .csv. For JSON, use --json.")
    with shell.working():
        loaded, solver = shell.load(game, settings), Solver(shell.locks(lock), accuracy, workers, scheduler)
        result = either(loaded, parameter, start, end, steps, boards, solver, output)
    if plot:
        shell.draw(result, draw, plot)
    shell.emit(result, page, as_json)
    if result.skipped:
        raise typer.Exit(FAILED if result.error else INTERRUPTED)
