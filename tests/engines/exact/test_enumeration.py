from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import pytest
from flint import fmpq_mat

import halfstreet as hs
from halfstreet.engines.exact.enumeration import extreme_equilibria
from halfstreet.engines.exact.normal import payoff_matrix, pure_strategies
from halfstreet.errors import LimitError
from halfstreet.numbers.rationals import dot, exact, fraction, total
from halfstreet.seats import both
from tests import forms, oracle
from tests.random_games import gambit_equilibria, matrix, nfg_text, random_cells, random_tree, tree


def mixes(found):
    return [tuple(fraction(chance) for plan in plans for chance in plan[1:]) for plans in found.plans]


@pytest.mark.parametrize("seed", range(150))
def test_degenerate_matrices_have_the_extreme_equilibria_that_gambit_finds(seed):
    random = Random(seed)
    cells = random_cells(random, random.randint(1, 5), random.randint(1, 5))
    assert sorted(mixes(extreme_equilibria(forms.form(matrix(cells))))) == sorted(gambit_equilibria(nfg_text(cells)))


@pytest.mark.parametrize("seed", range(30))
def test_components_are_the_maximal_sets_of_interchangeable_equilibria(seed):
    found = extreme_equilibria(forms.form(matrix(random_cells(Random(seed), 3, 4, top=1))))
    pairs = [(tuple(x), tuple(y)) for x, y in found.plans]
    xs, ys = ({pair[player] for pair in pairs} for player in (0, 1))
    cliques = {
        frozenset(pairs.index((x, y)) for y in ys if all((x, y) in pairs for x in some) for x in some)
        for size in range(1, len(xs) + 1)
        for some in combinations(xs, size)
    }
    assert found.components == sorted(sorted(c) for c in cliques if not any(c < other for other in cliques))


def is_vertex(form, player, plan, replies):
    """Whether the plan's zeros, its flows and the ties among the best replies leave it no freedom."""
    size, payoff = form.sizes[player], form.felt[1 - player]
    units = [[exact(int(i == j)) for j in range(size)] for i in range(size)]
    earnings = payoff_matrix(payoff, replies, units)
    worths = [total(a * b for a, b in zip(row, plan)) for row in earnings]
    best = [row for row, worth in zip(earnings, worths) if worth == max(worths)]
    rows = [units[0], *(unit for unit, reach in zip(units, plan) if not reach)]
    rows += [[dot(flow, unit) for unit in units] for flow in form.flows(player)]
    return fmpq_mat(rows + [[a - b for a, b in zip(row, best[0])] for row in best]).rank() == size


@pytest.mark.parametrize("seed", range(80))
def test_a_tree_has_the_equilibria_of_its_normal_form_less_repeats_and_midpoints(seed):
    form = forms.form(tree(random_tree(Random(seed), 3, widths=(1, 2, 2))))
    pure = pure_strategies(form)
    first, second = both(lambda p: payoff_matrix(form.felt[p], pure[p], pure[1 - p]))
    expected = set()
    for mix in gambit_equilibria(nfg_text([list(zip(a, b)) for a, b in zip(first, zip(*second))])):
        weights = mix[: len(pure[0])], mix[len(pure[0]) :]
        plans = [tuple(total(exact(w) * r for w, r in zip(ws, s)) for s in zip(*own)) for ws, own in zip(weights, pure)]
        if all(is_vertex(form, player, plans[player], pure[1 - player]) for player in (0, 1)):
            expected.add(tuple(plans))
    assert sorted((tuple(x), tuple(y)) for x, y in extreme_equilibria(form).plans) == sorted(expected)


def test_a_coordination_game_has_an_equilibrium_on_every_support():
    cells = [[(int(i == j),) * 2 for j in range(7)] for i in range(7)]
    uniform = {tuple(F(bit, sum(bits)) for bit in bits) * 2 for bits in product((0, 1), repeat=7) if any(bits)}
    assert sorted(mixes(extreme_equilibria(forms.form(matrix(cells))))) == sorted(uniform)


def test_a_large_game_is_answered_when_dominance_makes_it_small():
    cournot = matrix([[(i * (60 - i - j), j * (60 - i - j)) for j in range(60)] for i in range(60)])
    outputs = {(x.index(1, 1) - 1, y.index(1, 1) - 1) for x, y in extreme_equilibria(forms.form(cournot)).plans}
    assert outputs == {(19, 21), (20, 20), (21, 19)}


def test_a_large_hard_game_is_refused():
    with pytest.raises(LimitError, match="80 pure strategies of both players for --all: the limit is 32"):
        extreme_equilibria(forms.form(matrix(random_cells(Random(0), 40, 40, top=999))))


def test_a_vertex_with_several_bases_is_listed_once():
    """With a = x1 - x2 and b = x3 - x4 the columns pay ±(a + 2b) and ±(2a + b), so an optimal x has a = b = 0.

    That is a segment with two ends, and by symmetry so is the other player's set: four extreme equilibria.
    """
    payoffs = [[1, -1, 2, -2], [-1, 1, -2, 2], [2, -2, 1, -1], [-2, 2, -1, 1]]
    game = oracle.load({"rows": list("abcd"), "columns": list("abcd"), "payoffs": payoffs})
    found = [(e.strategy["1:a"] * 2, e.strategy["2:a"] * 2) for e in hs.solve(game, all=True).equilibria]
    assert sorted(found) == [(0, 0), (0, 1), (1, 0), (1, 1)]
