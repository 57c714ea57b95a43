from fractions import Fraction as F
from random import Random

import pytest

import halfstreet as hs
from halfstreet.errors import LimitError
from halfstreet.formats.games import loads
from tests.random_games import matrix, random_cells, random_tree, tree


def chances(solution, *addresses):
    return [tuple(equilibrium.strategy[address] for address in addresses) for equilibrium in solution.equilibria]


def biased(name, **parameters):
    text = hs.load(name).origin.text + '\n[[bias]]\nplayer = 2\non = "bet,fold"\nadd = "-1/10"\n'
    return loads(text, "biased.toml", ".toml", parameters)


@pytest.mark.parametrize("seed", range(60))
def test_random_general_sum_trees_end_with_both_gains_zero(seed):
    game = tree(random_tree(Random(seed), 5))
    assert hs.check(game, hs.solve(game).strategy).gains == (0, 0)


def test_a_little_altruism_gives_three_equilibria_the_pure_ones_first():
    solution = hs.solve(hs.load("prisoners-dilemma", w="1/4"), all=True)
    assert chances(solution, "1:deny", "2:deny") == [(1, 1), (0, 0), (F(3, 5), F(3, 5))]
    assert solution.components == [[0], [1], [2]]


@pytest.mark.parametrize(("w", "denials"), [("0.12", {0}), ("1/8", {0, 1}), ("0.51", {1})])
def test_denying_is_an_equilibrium_from_an_eighth_and_the_only_one_past_a_half(w, denials):
    assert {deny for (deny,) in chances(hs.solve(hs.load("prisoners-dilemma", w=w), all=True), "1:deny")} == denials


def test_threats_that_are_never_tested_span_a_set():
    solution = hs.solve(hs.load("entry-deterrence"), all=True)
    assert chances(solution, "1.1:enter", "2.1:fight") == [(0, 1), (1, 0), (0, F(1, 2))]
    assert solution.components == [[0, 2], [1]]


def test_equilibria_keep_the_locks():
    solution = hs.solve(hs.load("battle-of-the-sexes"), locks={"2:opera": "2/5"}, all=True)
    assert chances(solution, "1:opera", "2:opera") == [(1, F(2, 5)), (0, F(2, 5))]


def test_a_partial_lock_leaves_the_rest_free():
    solution = hs.solve(hs.load("rock-paper-scissors"), locks={"1:rock": "1/2"}, all=True)
    assert chances(solution, "1:scissors", "2:paper") == [(F(1, 3), F(2, 3))]


@pytest.mark.parametrize("locks", [{}, {"bet": "1/2"}, {"Q:bet": "1/5"}, {"bet": "1/2", "bet,call": "1/2"}])
@pytest.mark.parametrize("name", ["akq", "kuhn"])
def test_the_equilibrium_of_a_biased_betting_game_lies_among_the_extreme_ones(name, locks):
    solution = hs.solve(biased(name), locks=locks, all=True)
    for player in 0, 1:
        felt = [equilibrium.felt_values[player] for equilibrium in solution.equilibria]
        assert min(felt) <= solution.felt_values[player] <= max(felt)
    assert len({str(equilibrium.strategy) for equilibrium in solution.equilibria}) == len(solution.equilibria)
    if "bet" in locks:
        assert {equilibrium.lines["bet"].reach for equilibrium in solution.equilibria} == {F(1, 2)}


def test_the_maniac_always_bluffs_three_in_five():
    assert set(chances(hs.solve(hs.load("maniac"), all=True), "Q:bet", "K:bet,call")) == {(F(3, 5), F(9, 16))}


def test_a_general_sum_tree_too_large_for_a_normal_form_says_so():
    with pytest.raises(LimitError, match=r"too large to list every equilibrium.*pure strategies"):
        hs.solve(biased("kuhn-n"), all=True)


def test_a_large_zero_sum_game_gets_its_spans_and_a_note():
    rows = [[(one, -one) for one, _ in row] for row in random_cells(Random(0), 18, 18, top=99)]
    solution = hs.solve(matrix(rows * 2), all=True)
    assert solution.equilibria is None
    assert solution.spans
    assert "too large" in solution.notes[0]


def test_a_large_zero_sum_game_with_one_equilibrium_lists_it():
    rows = [[(one, -one) for one, _ in row] for row in random_cells(Random(0), 20, 20, top=999)]
    solution = hs.solve(matrix(rows), all=True)
    assert [equilibrium.strategy for equilibrium in solution.equilibria] == [solution.strategy]
