from xml.etree import ElementTree

import pytest
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from halfstreet.errors import collected_warnings
from halfstreet.views.media import plots


def drawn(name):
    with plots.canvas() as figure:
        axes = figure.subplots()
        axes.set_title(name)
        axes.set_xticks([0.5], [name])
    with collected_warnings() as messages:
        return plots.svg(figure), messages


def test_a_control_character_leaves_an_svg_well_formed():
    svg, messages = drawn("a\x00\x01\x1b\uffffb")
    assert ElementTree.fromstring(svg).tag.endswith("svg") and not messages


def test_a_character_that_no_font_has_brings_a_warning(monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    [message] = drawn("王")[1]
    assert 'no installed font has "王"' in message


def test_an_installed_font_draws_what_the_usual_one_lacks(monkeypatch, caplog):
    path, mark = font_manager.findfont("STIXGeneral"), "ℊ"
    assert FT2Font(path).get_char_index(ord(mark))
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [str(path)])
    svg, messages = drawn(mark)
    assert svg.count('href="#STIXGeneral') == 2 and "LastResort" not in svg and not messages and not caplog.messages


@pytest.mark.parametrize("name", ["Zoë ♠", "line\nbreak"])
def test_usual_names_need_no_search_for_fonts(name, monkeypatch):
    monkeypatch.delattr(font_manager, "findSystemFonts")
    assert drawn(name)[1] == []
