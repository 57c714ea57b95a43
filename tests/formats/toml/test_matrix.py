from fractions import Fraction as F

import pytest

import halfstreet as hs
from halfstreet.formats.games import loads


def test_one_number_a_cell_is_paid_to_the_row_player():
    solution = hs.solve(hs.load("cops-and-robbers"))
    assert solution.values == (F(-1, 3), F(1, 3))
    assert solution.strategy["1:patrol"] == solution.strategy["2:rob"] == F(1, 3)


def test_altruism_changes_what_is_felt_and_not_the_money():
    solution = hs.solve(hs.load("prisoners-dilemma", w="0.8"))
    assert (solution.values, solution.felt_values) == ((-1, -1), (F(-9, 5), F(-9, 5)))
    assert solution.action_values["1:confess"] == 0


def test_payoffs_are_expressions_and_strategies_need_no_names():
    game = loads('payoffs = [["1 + e", 1], [1, "1 + 2*e"]]\nparameters.e = "10^-20"', "game.toml")
    assert hs.solve(game).strategy["1:1"] == F(2, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('rows = ["a", "b"]\ncolumns = ["x", "y"]\npayoffs = [[1, 2], [3]]', r'row 2 \("b"\) needs .* 2 columns'),
        ('rows = ["a", "b"]\npayoffs = [[1, 2]]', "each of the 2 rows, but has 1"),
        ('rows = ["a", "a"]\npayoffs = [[1], [2]]', 'rows: "a" names two'),
        ("payoffs = [[[1, 2], 3]]", "other cells are pairs"),
        ("payoffs = [[[1, 2, 3]]]", "two players"),
        ("payoffs = [[]]", "each player needs a strategy"),
        ("payoffs = [1, 2]", "must be a list"),
        ('payoffs = [[1]]\naltruism = "w"', 'altruism: "w" is no number'),
        ("payoffs = [[1]]\ncolums = []", 'Did you mean "columns"'),
    ],
)
def test_a_faulty_matrix_is_refused_with_its_key_and_cause(text, message):
    with pytest.raises(hs.InputError, match=message):
        loads(text, "game.toml")
