"""What a worker does with a request."""

import json
import traceback
from collections.abc import Mapping
from pkgutil import resolve_name

from halfstreet.errors import InputError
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
    """JSON with the part's `html`, a file to save, or an `error`."""
    try:
        made = resolve_name(f"halfstreet.web.parts.{PARTS[part]}")(State(state))
        reply = {"html": made} if isinstance(made, str) else made
    except InputError as error:
        reply = {"error": str(error)}
    except Exception:
        traceback.print_exc()
        reply = {"error": "This is a fault in halfstreet, not in your input. The lab's terminal shows the details."}
    return json.dumps(reply).encode()
