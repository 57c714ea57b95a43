import pytest

import halfstreet as hs
from halfstreet.views.solutions.layouts import layout
from tests.interval_games import game


def boxes(name, bar):
    """Left, width and height of each box in one bar, flat and from left to right."""
    patches = layout(hs.solve(hs.load(name))).picture().axes[bar].patches
    return [figure for box in sorted((p.get_x(), p.get_width(), p.get_height()) for p in patches) for figure in box]


def test_real_hands_are_drawn_to_scale():
    assert boxes("von-neumann", 0) == pytest.approx([0, 0.1, 1, 0.1, 0.6, 1, 0.7, 0.3, 1])


def test_a_mixed_hand_shares_its_slot_from_top_to_bottom():
    third = 1 / 3
    assert boxes("akq", 1) == pytest.approx([0, third, 1, third, third, third, third, third, 2 / 3, 2 / 3, third, 1])


def test_a_matrix_games_mix_lies_side_by_side():
    assert boxes("cops-and-robbers", 0) == pytest.approx([0, 1 / 3, 1, 1 / 3, 2 / 3, 1])


def test_a_game_without_choices_says_so():
    assert layout(hs.solve(game())).picture().get_supxlabel() == "Nobody has a choice."


def test_a_tree_is_plotted_to_a_file(halfstreet, tmp_path):
    assert halfstreet("solve sealed-bid --plot bars.png").code == 0
    assert (tmp_path / "bars.png").read_bytes().startswith(b"\x89PNG")
