"""The `halfstreet` command: a thin shell over the library."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from halfstreet.cli import commands
from halfstreet.errors import InputError


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"halfstreet {version('halfstreet')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Solve poker toy games and wagers exactly, and see why the answer is right."""


def application() -> typer.Typer:
    app = typer.Typer(
        name="halfstreet",
        callback=_options,
        epilog="Example: halfstreet solve kuhn",
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    return app


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        try:
            application()(prog_name="halfstreet")
        finally:
            sys.stdout.flush()
    except InputError as error:
        from halfstreet.views.terminal import printable

        print(printable(str(error)), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has gone. Python would flush again on the way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
