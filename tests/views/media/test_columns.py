import pytest

from halfstreet.views.media.blocks import Table, Text


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (["1/3", "0.056", "−2", "·", ""], ["0.333", "0.056", "−2.000", "·", ""]),
        (["1/3", "2"], ["1/3", "2"]),
        (["1/4, −1/4*", "0.001, 2"], ["0.250, −0.250*", "0.001, 2"]),
        (["22.75", "1234.5"], ["22.75", "1,234.50"]),
        (["0.00056", "0.333"], ["0.00056", "0.333"]),
        (["bet 1/2", "0.5"], ["bet 1/2", "0.5"]),
    ],
)
def test_a_column_has_one_notation(given, shown):
    assert [row[1] for row in Table(["", ""], [["", cell] for cell in given]).rows] == shown


def test_labels_and_tones_are_kept():
    table = Table(["", ""], [["1/2", Text("1/2", "good")], ["0.5", "0.125"], [""]])
    assert table.rows == [["1/2", Text("0.500", "good")], ["0.5", "0.125"], [""]]
