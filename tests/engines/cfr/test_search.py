import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings

import halfstreet as hs
from benchmarks.dense import Dense
from halfstreet import progress
from halfstreet.engines.cfr import search
from halfstreet.engines.exact.expansion import Expansion
from halfstreet.engines.exact.proof import gains
from halfstreet.strategy.frequencies import frequencies
from halfstreet.strategy.locks import locks as read_locks
from tests import oracle
from tests.rivers import random_river, river


def close(numbers):
    return pytest.approx([float(number) for number in numbers], abs=1e-7)


def exact_gains(solution, locks):
    """By the exact solver's best responses, within the locks."""
    game = solution.game
    expansion = Expansion(game)
    behaviours = [expansion.behaviour(player, solution.profile) for player in (0, 1)]
    return gains(expansion.locked(read_locks(game, frequencies(game, locks))), behaviours)


def assert_true_of_its_strategy(solution):
    dense = Dense(solution.game)
    strategy = dense.read(solution.strategy)
    assert solution.values == close(dense.value(strategy, player) for player in (0, 1))
    assert solution.gains == close(dense.value(strategy, p, best=True) - solution.values[p] for p in (0, 1))


@given(oracle.games())
@settings(max_examples=30)
def test_cfr_agrees_with_the_exact_answer_within_its_stated_bound(spec):
    game = oracle.load(spec)
    solution = hs.solve(game, method="cfr")
    assert not solution.exact
    assert solution.exploitability <= spec["pot"] / 1000
    assert solution.gains == close(oracle.gains(spec, solution.strategy))
    assert -solution.gains[0] - 1e-9 <= solution.values[0] - hs.solve(game).values[0] <= solution.gains[1] + 1e-9


@given(oracle.games(biased=True, most_actions=30))
@settings(max_examples=30)
def test_with_biases_the_stated_gains_are_those_reached(spec):
    solution = hs.solve(oracle.load(spec), method="cfr", accuracy="0.5%")
    assert solution.values == close(oracle.values(spec, solution.strategy))
    assert solution.felt_values == close(oracle.values(spec, solution.strategy, felt=True))
    assert solution.gains == close(oracle.gains(spec, solution.strategy))
    assert bool(solution.notes) == (solution.exploitability > spec["pot"] / 200)


@pytest.mark.parametrize("game", [river(board="Ah 8h 5h Jc 3d"), *(random_river(Random(n), 8) for n in range(10))])
def test_a_rivers_stated_exploitability_is_true(game):
    solution = hs.solve(game, method="cfr")
    assert solution.exploitability <= 0.1
    assert_true_of_its_strategy(solution)


@pytest.mark.parametrize("seed", range(5))
def test_a_small_river_agrees_with_the_linear_program(seed):
    game = random_river(Random(seed), 2)
    solution = hs.solve(game, method="cfr", accuracy="0.01%")
    assert abs(solution.values[0] - hs.solve(game, method="exact").values[0]) <= max(solution.gains) + 1e-9 <= 0.02


@pytest.mark.parametrize("seed", range(25))
def test_locks_on_hands_and_ranges_are_kept_and_the_gains_are_within_them(seed):
    random = Random(seed)
    game = random_river(random, 2, bet=["50%"])
    locks = {}
    for node in random.sample([node for node in game.tree.nodes if node.children], 3):
        action = random.choice(node.children)
        hand = random.choice(["", f"{random.choice(game.cards.ranges[action.actor]).name}:"])
        locks[hand + action.line] = random.choice([0, 0.1, 0.3, 0.75, 1])
    solution = hs.solve(game, method="cfr", locks=locks)
    assert solution.exploitability <= 0.1
    assert solution.gains == pytest.approx([float(gain) for gain in exact_gains(solution, locks)], abs=1e-5)
    assert abs(solution.values[0] - hs.solve(game, locks=locks).values[0]) <= max(solution.gains) + 1e-5
    for address, value in locks.items():
        action = game.action(address)
        if game.locate(address).hands:
            assert solution.strategy[address] == pytest.approx(value, abs=1e-15)
            continue
        faced, taken = (
            sum(
                float(c) * r
                for c, r in zip(game.cards.chances[action.actor], solution.at(n.line).reaches(action.actor))
            )
            for n in (action.parent, action)
        )
        assert taken == pytest.approx(value * faced, abs=1e-8)


def test_a_lock_on_one_hand_parts_it_from_its_class():
    solution = hs.solve(river(), locks={"KhKd:bet allin,fold": 1})
    assert (solution.strategy["KhKd:bet allin,fold"], solution.strategy["KhKc:bet allin,fold"]) == (1, 0)


def test_locks_that_contradict_each_other_are_refused():
    with pytest.raises(hs.InputError, match=r"no strategy keeps .*A:bet=1.*bet=1/10"):
        hs.solve(hs.load("akq"), method="cfr", locks={"A:bet": 1, "bet": "1/10"})
    with pytest.raises(hs.InputError, match="add up to 6/5"):
        hs.solve(river(), locks={"AsAh:check": 0.6, "AsAh:bet allin": 0.6})


def test_the_nuts_never_fold_even_where_nobody_leads():
    strategy = hs.solve(river()).strategy
    assert max(p for address, p in strategy.items() if address.startswith("KhKd:") and address.endswith("fold")) < 0.01


def test_a_finer_accuracy_than_float32_holds_is_reached():
    solution = hs.solve(hs.load("kuhn"), method="cfr", accuracy=1e-7)
    assert abs(solution.values[0] + 1 / 18) <= 2 * solution.exploitability <= 2e-7


def test_ranges_that_block_each_other_almost_entirely_are_solved_or_refused():
    solution = hs.solve(river("AsAh, 65s:1e-5", "AsQs, JJ:1e-5"), method="cfr")
    assert solution.exploitability <= 0.1
    assert_true_of_its_strategy(solution)
    with pytest.raises(hs.InputError, match="too extreme for floating point"):
        hs.solve(river("AsAh, 65s:1e-30", "AsQs, JJ:1e-30"), method="cfr")


def test_a_hand_of_tiny_weight_is_played_as_well_as_any():
    strategy = hs.solve(river("AA, 65s", "KK:1e-60, QQ"), method="cfr").strategy
    assert strategy["KhKd:bet allin,call"] == 1


@pytest.mark.parametrize("accuracy", [0, "-1%", "1e-12", "0.0000001%"])
def test_an_accuracy_beyond_reach_is_refused(accuracy):
    with pytest.raises(hs.InputError, match="accuracy: CFR cannot reach"):
        hs.solve(river(), accuracy=accuracy)


def test_a_search_that_would_take_too_long_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(search, "_MOST_ITERATIONS", 1000)
    solution = hs.solve(hs.load("river"), accuracy="0.00001%")
    assert "CFR cannot reach the accuracy" in solution.notes[0]
    assert_true_of_its_strategy(solution)


def test_ctrl_c_returns_the_answer_so_far():
    def press(stage, done):
        if "iterations" in stage:
            raise KeyboardInterrupt

    with progress.listening(press):
        solution = hs.solve(hs.load("river"), accuracy="0.001%")
    assert solution.notes[0].startswith("Interrupted")
    assert solution.exploitability > 0.001
    assert_true_of_its_strategy(solution)


def test_the_same_input_gives_the_same_strategy():
    assert hs.solve(hs.load("river")).strategy == hs.solve(hs.load("river")).strategy


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "halfstreet", *arguments]
    errors = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in errors.splitlines()}


def test_a_second_process_loads_the_kernels_without_the_compiler():
    hs.solve(hs.load("river"))
    modules = imported_by("solve", "river")
    assert "numba" in modules
    assert not {"numba.np.arraymath", "scipy.linalg", "matplotlib"} & modules


def test_showing_a_river_needs_no_numba():
    assert "numba" not in imported_by("show", "river")
