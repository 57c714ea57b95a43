import pytest

from benchmarks.spots import RIVER_RANGES, spot
from halfstreet.engines.chooser import choose
from halfstreet.formats.games import loads


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        (spot("Qd Qc 9d 5s 3d", 10, 20, "bet = 5", "AA, JTs", "KK, 87s"), True),
        (spot("Qd Qc 9d 5s", 10, 20, "bet = 5", "AdKd, AsAh", "KsKh"), True),
        (RIVER_RANGES, False),
        (spot("Qd Qc 9d 5s", 10, 20, "bet = 5", "AA, JTs", "KK, 87s"), False),
    ],
)
def test_holdem_is_exact_by_default_only_where_that_is_about_as_quick(text, exact):
    game = loads(text, "spot")
    assert choose(game).exact is exact
    assert choose(game, patient=True).exact
