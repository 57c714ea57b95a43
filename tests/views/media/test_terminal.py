import pytest

from halfstreet.views.media import terminal
from halfstreet.views.media.blocks import Beside, Table, Text

ROWS = [[f"  hand {'王' * (n % 3)}\x1b", Text(f"{n}/7", "good"), "" if n % 2 else "−1"] for n in range(101)]


@pytest.mark.parametrize("width", [20, 100])
@pytest.mark.parametrize("header", [["Player 1", "bet", ""], ["", "", ""]])
def test_a_long_table_is_laid_out_like_a_short_one(header, width, monkeypatch):
    page = [table := Table(header, ROWS), Beside([table, Table(["EV"], [["1"]])])]
    padded = terminal.text(page, width)
    monkeypatch.setattr(terminal, "_LONG", 2 * len(ROWS))
    assert padded == terminal.text(page, width)
