"""Installed fonts for the characters that Matplotlib's own lacks, such as Chinese."""

from collections.abc import Iterator
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from halfstreet.errors import quote, warn
from halfstreet.views.media.blocks import printable


def mend(figure: Figure) -> bool:
    """Let every label show, or warn. Whether that changed the figure."""
    labels = [label for label in figure.findobj(Text) if label.get_visible()]
    unclean = [label for label in labels if label.get_text() != printable(label.get_text())]
    for label in unclean:
        label.set_text(printable(label.get_text()))
    marks = {mark for label in labels for mark in label.get_text() if mark.isprintable()}
    usual = FT2Font(font_manager.findfont(font_manager.FontProperties()))
    if families := _families(marks - _covered(marks, usual)):
        for label in labels:
            label.set_fontfamily([*label.get_fontfamily(), *families])
    return bool(unclean or families)


def _families(missing: set[str]) -> list[str]:
    """Few fonts that have these characters between them, with plain sans-serif ones first."""
    offers = {path: (_covered(missing, font), _is_plain(font)) for path, font in _installed()} if missing else {}
    families = []
    while offers and missing:
        path = max(offers, key=lambda path: (len(offers[path][0] & missing), offers[path][1]))
        if found := offers.pop(path)[0] & missing:
            with suppress(NotImplementedError):  # It has bitmaps, and no outlines.
                font_manager.fontManager.addfont(path)
                families.append(FT2Font(path).family_name)
                missing = missing - found
    if missing:
        warn(
            f"no installed font has {quote(''.join(sorted(missing)))}, so the plot shows boxes instead. "
            "Install one that does, such as Noto Sans CJK for Chinese."
        )
    return families


def _installed() -> Iterator[tuple[str, FT2Font]]:
    """From the disk, since Matplotlib's own list does not notice a font that is installed later."""
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            if "lastresort" not in (font := FT2Font(path)).family_name.lower().replace(" ", ""):  # It draws boxes.
                yield path, font


def _covered(marks: set[str], font: FT2Font) -> set[str]:
    return {mark for mark in marks if font.get_char_index(ord(mark))}


def _is_plain(font: FT2Font) -> tuple[bool, bool]:
    return font.style_name in ("Regular", "Book"), any(word in font.family_name for word in ("Sans", "Hei", "Gothic"))
