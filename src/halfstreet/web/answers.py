"""What a worker does with a request."""

import json
import traceback
from collections.abc import Mapping
from pkgutil import resolve_name

from halfstreet.errors import InputError, collected_warnings
from halfstreet.views import figures
from halfstreet.web import pages
from halfstreet.web.parts import PARTS, bars
from halfstreet.web.state import State
from halfstreet.web.templating import templates

templates.filters.update(
    number=figures.number,
    amount=figures.amount,
    percent=figures.percent,
    often=bars.often,
    counted=figures.counted,
    page=pages.drawn,
    untitled=pages.untitled,
)


def answer(part: str, state: Mapping[str, str]) -> bytes:
    """JSON with the part's `html`, a file to save, or an `error`; and with any `warnings` about the input."""
    with collected_warnings() as warnings:
        reply = _reply(part, State(state))
    return json.dumps({**reply, "warnings": warnings} if warnings else reply).encode()


def _reply(part: str, state: State) -> Mapping[str, object]:
    try:
        made = resolve_name(f"halfstreet.web.parts.{PARTS[part]}")(state)
    except InputError as error:
        return {"error": str(error)}
    except Exception:
        traceback.print_exc()
        return {"error": "This is a fault in halfstreet, not in your input. The lab's terminal shows the details."}
    return {"html": made} if isinstance(made, str) else made
