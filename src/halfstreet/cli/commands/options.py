"""Options of the commands that solve."""

from typing import Annotated

import typer

Method = Annotated[str | None, typer.Option(metavar="exact|cfr", help="By default, chosen by size.")]
Accuracy = Annotated[
    str | None, typer.Option(metavar="0.1%", help="Where CFR stops: exploitability in chips or % of the pot.")
]
Threads = Annotated[int | None, typer.Option(metavar="N", help="For a turn or flop. By default, every core.")]
Memory = Annotated[
    str | None, typer.Option(metavar="4GB", help="The most for a turn or flop. By default, most of what is free.")
]
