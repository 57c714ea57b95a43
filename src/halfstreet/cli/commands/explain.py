"""The derivation of a game's solution."""

from typing import Annotated

import typer

from halfstreet.cli import shell
from halfstreet.cli.commands.options import Accuracy
from halfstreet.cli.shell import AsJson, Ev, GameName, Locks, Settings

app = typer.Typer()

_FORMATS = "text", "markdown", "latex"


@app.command(epilog="Example: halfstreet explain akq -p P=4 --format markdown")
def explain(
    game: GameName,
    settings: Settings = None,
    lock: Locks = None,
    ev: Ev = "net",
    accuracy: Accuracy = None,
    form: Annotated[
        str, typer.Option("--format", metavar="|".join(_FORMATS), help="LaTeX is a whole document.")
    ] = "text",
    as_json: AsJson = False,
) -> None:
    """Derive the solution step by step."""
    from halfstreet.errors import unknown
    from halfstreet.study.explain import explain
    from halfstreet.views.explain import page

    if (form := form.lower()) not in _FORMATS:
        raise unknown("format", form, _FORMATS)
    locks = shell.locks(lock)
    with shell.working():
        explanation = explain(shell.load(game, settings), ev=ev, locks=locks, accuracy=accuracy)
    if as_json or form == "text":
        shell.emit(explanation, page, as_json)
    else:
        print(explanation.to_markdown() if form == "markdown" else explanation.to_latex(), end="")
