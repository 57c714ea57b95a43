"""What all plots share: one look, and the way into a file or a page."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from halfstreet.errors import InputError
from halfstreet.formats import files
from halfstreet.views.media import fonts
from halfstreet.views.media.blocks import printable

FORMATS = ("png", "svg", "pdf")
COLOURS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
)  # Okabe and Ito's, safe for colour blindness

# A font for Chinese often has one weight only, which is nothing to tell the user.
logging.getLogger("matplotlib.font_manager").addFilter(lambda record: "font weight" not in record.getMessage())


@contextmanager
def canvas(width: float = 7, height: float = 4.2) -> Iterator[Figure]:
    """A figure to draw on inside the block. Users' labels stay text: a `$` starts no formula."""
    with matplotlib.rc_context(
        {
            "text.parse_math": False,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlelocation": "left",
            "axes.prop_cycle": cycler(color=COLOURS, linestyle=["-", "--", "-.", ":", "-", "--"]),
            "legend.frameon": False,
        }
    ):
        yield Figure(figsize=(width, height), dpi=130, layout="constrained")


def format_of(path: Path) -> str:
    """The picture format that a file's name asks for. Call it before long work, so that a wrong name fails early."""
    if (kind := path.suffix[1:].lower()) not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
    return kind


def save(figure: Figure, path: Path) -> None:
    files.write(path, _encode(figure, format_of(path)))


def svg(figure: Figure) -> str:
    """The `<svg>` element alone, for a `Picture`."""
    document = _encode(figure, "svg").decode()
    return document[document.index("<svg") :]


def _encode(figure: Figure, kind: str) -> bytes:
    picture = _drawn(figure, kind)
    if fonts.mend(figure):  # Only a drawn figure has the labels of its ticks.
        picture = _drawn(figure, kind)
    return printable(picture.decode()).encode() if kind == "svg" else picture


def _drawn(figure: Figure, kind: str) -> bytes:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure.savefig(buffer := BytesIO(), format=kind)
    return buffer.getvalue()
