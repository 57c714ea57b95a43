"""A sitting of the trainer on the terminal: show, ask, grade, and close with the report."""

import sys
from contextlib import redirect_stdout, suppress
from io import TextIOWrapper
from typing import Any

from halfstreet.cli import shell
from halfstreet.trainer.answers import AnswerError, numbered
from halfstreet.trainer.sitting import Prompt, Sitting
from halfstreet.trainer.store import StoreError
from halfstreet.views.figures import written_in
from halfstreet.views.media.blocks import Page, Text
from halfstreet.views.media.terminal import printable, show
from halfstreet.views.trainer.pages import page as page_of

_QUIT = "q", "quit", "exit"


def sit(sitting: Sitting[Any], as_json: bool) -> None:
    """With `as_json` the dialogue goes to standard error, so that standard output holds the report alone."""
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        with suppress(ImportError):  # Windows edits lines without it.
            import readline  # noqa: F401  It gives `input` its arrow keys.
    with redirect_stdout(sys.stderr if as_json else sys.stdout), written_in(sitting.notation):
        failure = _converse(sitting)
    with shell.working():
        report = sitting.report()
    shell.emit(report, page_of, as_json)
    if failure:
        raise failure


def _converse(sitting: Sitting[Any]) -> StoreError | None:
    try:
        _say([*page_of(sitting), Text("q ends the sitting.", "faint")])
        while prompt := sitting.prompt:
            _say(page_of(prompt))
            _say(_answered(sitting, prompt))
    except (EOFError, KeyboardInterrupt):
        print("\n")
    except StoreError as error:
        return error
    return None


def _answered(sitting: Sitting[Any], prompt: Prompt[Any]) -> Page:
    """Ask until the answer can be read, and return the feedback on it."""
    while True:
        text = _read(printable(f"{prompt.ask} ({_options(prompt)}): "))
        if text.lower() in _QUIT and (text == "q" or text not in prompt.choices):
            raise EOFError
        try:
            if text:
                return page_of(sitting.answer(text))
        except AnswerError as error:
            show([Text(str(error), "bad")])


def _options(prompt: Prompt[Any]) -> str:
    if not numbered(prompt.choices):
        return ", ".join(prompt.choices)
    return ", ".join(f"{place} {label}" for place, label in enumerate(prompt.choices, 1)) or prompt.hint


def _read(question: str) -> str:
    if sys.stdin is None:
        raise EOFError
    text = input(question).strip()
    if not sys.stdin.isatty():
        print(printable(text))  # A terminal would have shown it.
    return text


def _say(page: Page) -> None:
    show(page)
    print()
