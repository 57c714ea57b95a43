"""The derivation of a game's solution."""

from typing import Annotated

import typer

from halfstreet.cli import shell
from halfstreet.cli.shell import AsJson, Ev, GameName, Settings

app = typer.Typer()

_FORMATS = "text", "markdown", "latex"


@app.command(epilog="Example: halfstreet explain akq -p P=4 --format markdown")
def explain(
    game: GameName,
    settings: Settings = None,
    ev: Ev = "net",
    form: Annotated[
        str, typer.Option("--format", metavar="|".join(_FORMATS), help="LaTeX is a whole document.")
    ] = "text",
    as_json: AsJson = False,
) -> None:
    """Derive the solution step by step."""
    from halfstreet.errors import unknown
    from halfstreet.study.explain import explain

    if (form := form.lower()) not in _FORMATS:
        raise unknown("format", form, _FORMATS)
    with shell.working():
        explanation = explain(shell.load(game, settings), ev=ev)
    if as_json or form == "text":
        shell.emit(explanation, as_json)
    else:
        print(explanation.to_markdown() if form == "markdown" else explanation.to_latex(), end="")
