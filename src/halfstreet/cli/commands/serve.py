"""The lab in the browser."""

from typing import Annotated

import typer

from halfstreet.cli.shell import AsJson

app = typer.Typer()


@app.command(epilog="Example: halfstreet serve --port 8100")
def serve(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="On 127.0.0.1; 0 is any free one.")] = 8000,
    browser: Annotated[bool, typer.Option(help="Open the lab in your browser, if run from a terminal.")] = True,
    as_json: AsJson = False,
) -> None:
    """Open the lab: solve, explore and practise in the browser."""
    import json
    import sys
    import webbrowser
    from threading import Thread

    from halfstreet.web.server import Lab
    from halfstreet.web.workers import Workers

    lab = Lab(port, Workers())
    print(json.dumps({"url": lab.url}) if as_json else f"The lab is at {lab.url} (Ctrl-C stops it).", flush=True)
    if browser and sys.stdout.isatty():
        Thread(target=webbrowser.open, args=[lab.url], daemon=True).start()  # Some browsers return only when closed.
    lab.run_until_stopped()
