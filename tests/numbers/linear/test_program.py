from random import Random

import pytest
from flint import fmpq, fmpq_mat
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from halfstreet.numbers.linear import highs
from halfstreet.numbers.linear.basis import Basis, SingularError
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.linear.simplex import InfeasibleError, Sign, UnboundedError
from halfstreet.numbers.rationals import ONE, dot

randoms = st.randoms(use_true_random=True)


def sparse(random, size):
    return {index: fmpq(entry) for index in range(size) if (entry := random.choice([0, 0, 1, -1, 2, 3]))}


@given(randoms)
def test_a_basis_solves_both_ways_through_many_exchanges(random):
    columns = [{index: ONE} for index in range(6)]
    basis = Basis(columns)
    for _ in range(60):
        column, position = sparse(random, 6), random.randrange(6)
        if (solved := basis.solve(column))[position]:
            basis.exchange(position, column, solved)
            columns[position] = column
    matrix = fmpq_mat([[column.get(row, 0) for column in columns] for row in range(6)])
    right = [fmpq(random.randint(-3, 3)) for _ in range(6)]
    assert basis.solve(dict(enumerate(right))) == matrix.solve(fmpq_mat(6, 1, right)).entries()
    assert basis.prices(right) == matrix.transpose().solve(fmpq_mat(6, 1, right)).entries()


def test_dependent_columns_are_no_basis():
    with pytest.raises(SingularError):
        Basis([{0: ONE, 1: ONE}, {0: 2 * ONE, 1: 2 * ONE}])


@given(randoms)
def test_random_programs_agree_with_scipy(random):
    program, rows = Program(), [(sparse(random, 5), fmpq(random.randint(-1, 4))) for _ in range(6)]
    program.variables(4), program.variables(1, Sign.FREE)
    for row, bound in rows[1:]:
        program.at_most(row, bound)
    program.equal(*rows[0])
    objective = sparse(random, 5)
    dense = [[float(row.get(index, 0)) for index in range(5)] for row in (objective, *(row for row, _ in rows))]
    bounds = [float(bound) for _, bound in rows]
    signs = [(0, None)] * 4 + [(None, None)]
    theirs = linprog([-c for c in dense[0]], dense[2:], bounds[1:], dense[1:2], bounds[:1], signs)
    if theirs.status:
        with pytest.raises((InfeasibleError, UnboundedError)):
            program.maximize(objective)
    else:
        optimum = program.maximize(objective)
        assert float(optimum.value) == pytest.approx(-theirs.fun)
        assert all(dot(row, optimum.point) <= bound for row, bound in rows)


def test_exact_pivots_correct_a_basis_that_floats_chose_wrongly(monkeypatch):
    program, guesses, propose = Program(), [], highs.Guide.basis
    monkeypatch.setattr(highs.Guide, "basis", lambda *args: guesses.append(propose(*args)) or guesses[-1])
    pairs = [program.variables(2) for _ in range(60)]
    for pair in pairs:
        program.equal(dict.fromkeys(pair, ONE), ONE)
    best = [pair[index % 2] for index, pair in enumerate(pairs)]
    objective = {variable: ONE for pair in pairs for variable in pair} | dict.fromkeys(best, 1 + ONE / 10**20)
    assert sorted(program.maximize(objective).basic) == best != sorted(guesses[0])


def dense(random, size):
    """A dense block inside a sparse border."""
    columns = [{row: fmpq(random.randint(1, 99), 7) for row in range(size)} for _ in range(size)]
    columns[0][size + 1] = ONE
    return [*columns, {0: ONE, size: ONE}, {size + 1: ONE, 1: ONE}]


def test_a_dense_basis_solves_and_prices_before_and_after_an_exchange():
    columns, right = dense(random := Random(1), 40), sparse(random, 42)
    basis = Basis(columns)
    for _ in range(2):
        weights, prices = basis.solve(right), basis.prices([right.get(index, fmpq()) for index in range(42)])
        for index in range(42):
            assert sum(c.get(index, 0) * weight for c, weight in zip(columns, weights)) == right.get(index, 0)
            assert dot(columns[index], prices) == right.get(index, 0)
        columns[3] = sparse(random, 42)
        basis.exchange(3, columns[3], basis.solve(columns[3]))


def test_a_dense_basis_with_a_repeated_column_is_singular():
    columns = dense(Random(1), 40)
    columns[5] = columns[4]
    with pytest.raises(SingularError):
        Basis(columns).solve({0: ONE})


def test_a_program_without_room_still_gets_a_basis_to_start_from():
    program = Program()
    pairs = [program.variables(2) for _ in range(60)]
    for pair in pairs:
        program.equal(dict.fromkeys(pair, ONE), ONE)
    program.at_most(dict.fromkeys(pairs[0], ONE), ONE / 2)
    assert highs.Guide(program.columns, program.signs, program.bounds, program.slacks).basis({0: ONE})
    with pytest.raises(InfeasibleError):
        program.maximize({0: ONE})
