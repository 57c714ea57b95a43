from random import Random

import pytest

import halfstreet as hs
from halfstreet.views.media.terminal import text
from halfstreet.views.solutions.solution import page
from tests.random_games import matrix, random_cells, random_tree, tree


def words(shown):
    return " ".join(str(shown).split())


def test_the_dilemma_marks_best_responses_and_the_outcome_that_is_better_for_both():
    shown = words(hs.solve(hs.load("prisoners-dilemma")))
    assert "deny −1, −1 −9, 0* confess 0*, −9 −6*, −6*" in shown
    assert "worse for both than (deny, deny)" in shown


def test_an_outcome_that_is_better_for_just_one_is_not_named():
    assert "worse for both" not in words(hs.solve(matrix([[(1, 1), (1, 1)], [(0, 0), (1, 5)]])))


def test_a_small_matrix_shows_its_pure_and_mixed_equilibria_unasked():
    shown = words(text(page(hs.solve(hs.load("battle-of-the-sexes"))), width=200))
    assert "2 pure football football 2, 3" in shown
    assert "3 mixed opera (3/5), football (2/5) opera (2/5), football (3/5) 6/5, 6/5 (opera, opera)" in shown


def test_a_large_matrix_is_cut_to_a_screen():
    shown = words(hs.solve(matrix(random_cells(Random(0), 20, 12, top=99))))
    assert "16×8 of the 20×12 matrix" in shown
    assert "--all lists" in shown


def test_a_biased_betting_game_lists_its_equilibria():
    assert "Q:check (2/5), bet (3/5)" in words(text(page(hs.solve(hs.load("maniac"), all=True)), width=300))


@pytest.mark.parametrize("seed", range(15))
def test_every_tree_shows_its_parts_and_its_proof(seed):
    game = tree(random_tree(Random(seed), seed % 5, zero_sum=seed % 2))
    assert all(part in str(game) for part in ("Players", "Information", "Strategies", "Payoffs", "Kind"))
    assert "<svg" in game._repr_html_()
    for details in False, True:
        assert "Exact" in text(page(hs.solve(game, all=True), details))
