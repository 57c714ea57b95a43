from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from halfstreet.engines.exact.dominance.trees import eliminated
from halfstreet.formats.games import load, loads
from tests import forms


def matrix(cells):
    rows, columns = ([f"{letter}{k}" for k in range(size)] for letter, size in zip("rc", (len(cells), len(cells[0]))))
    return loads(f"rows = {rows}\ncolumns = {columns}\npayoffs = {cells}", "game.toml")


def removals(game):
    return [(e.round, forms.addresses(game)[e.player][e.sequence], e.strict) for e in eliminated(forms.form(game))]


@st.composite
def matrices(draw):
    random = draw(st.randoms(use_true_random=True))
    rows, columns = random.randint(1, 4), random.randint(1, 4)
    return [[[random.randint(0, 4), random.randint(0, 4)] for _ in range(columns)] for _ in range(rows)]


@given(matrices())
def test_a_matrix_loses_exactly_its_dominated_strategies(cells):
    found = eliminated(forms.form(matrix(cells)))

    def left(player, number):
        gone = {e.sequence - 1 for e in found if e.player == player and e.round < number}
        return [k for k in range(len(cells[0] if player else cells)) if k not in gone]

    def leads(player, worse, mix, number):
        def pays(own, other):
            return cells[other][own][1] if player else cells[own][other][0]

        return [
            sum(chance * pays(own, other) for own, chance in mix.items()) - pays(worse, other)
            for other in left(1 - player, number)
        ]

    for entry in found:
        mix = {sequence - 1: Fraction(str(chance)) for sequence, chance in entry.better.items()}
        margins = leads(entry.player, entry.sequence - 1, mix, entry.round)
        assert set(mix) <= set(left(entry.player, entry.round)) and sum(mix.values()) == 1
        assert min(margins) >= 0 and max(margins) > 0 and entry.strict == (min(margins) > 0)
    for player in 0, 1:
        for worse, better in product(left(player, 99), repeat=2):
            margins = leads(player, worse, {better: 1}, 99)
            assert min(margins) < 0 or max(margins) == 0


def test_a_mixture_dominates_where_no_strategy_does():
    assert removals(matrix([[3, 0], [0, 3], [1, 1]])) == [(1, "1:r2", True)]


def test_a_tree_is_solved_from_its_end():
    assert removals(load("entry-deterrence")) == [(1, "2.1:fight", True), (2, "1.1:stay-out", True)]
