"""Under locks a derivation stays true: it claims nothing of an action that a player is not free to choose."""

from fractions import Fraction as F

from hypothesis import assume, given, settings
from hypothesis import strategies as st

import halfstreet as hs
from halfstreet.errors import InputError
from halfstreet.study.explain.steps import Balance, Dominance, Proof, Reduction
from tests import oracle
from tests.engines.exact.dominance.test_trees import matrices, matrix
from tests.study.explain import test_spans
from tests.study.explain.test_games import conclusions
from tests.study.explain.test_properties import betting_games, check_equations, conventions, step

randoms = st.randoms(use_true_random=True)
SHARES = "0", "1/5", "1/3", "1/2", "3/4", "1"


def under_random_locks(game, random, hands, ev="net"):
    """Up to three locks, each on one of a player's `hands`, where an empty name is the whole range."""
    lines = [(player, line) for player in (0, 1) for line in game.lines[player][1:]]
    chosen = random.sample(lines, min(len(lines), random.randint(1, 3)))
    locks = {f"{random.choice(hands(p))}:{line}".removeprefix(":"): random.choice(SHARES) for p, line in chosen}
    try:
        hs.solve(game, locks=locks)
    except InputError:
        assume(False)
    return hs.explain(game, locks=locks, ev=ev)


def check_claims(explanation):
    """Every equation holds, and no locked action is an unknown, indifferent, dominated or a deviation."""
    check_equations(explanation)
    locks, balance, proof = explanation.solution.locks, step(explanation, Balance), step(explanation, Proof)
    claimed = [address for entry in balance.indifferences for address in entry.addresses]
    claimed += [*explanation.removed, *(deviation.address for deviation in proof.deviations)]
    assert not any(address in locks or address.partition(":")[2] in locks for address in claimed)
    assert not any(unknown.address in locks for unknown in balance.unknowns)
    assert all(deviation.cost >= 0 for deviation in proof.deviations) and not step(explanation, Reduction)


@settings(max_examples=60)
@given(betting_games, randoms, conventions)
def test_every_claim_about_a_poker_game_holds_under_locks(spec, random, ev):
    explanation = under_random_locks(oracle.load(spec), random, lambda p: ["", *oracle.hands(spec, p)], ev)
    check_claims(explanation)
    solution = explanation.solution
    assert not any(solution.strategy[address] for address in explanation.removed)
    for entry in () if "bias" in spec else step(explanation, Balance).indifferences:
        one, two = (solution.action_values[address] for address in entry.addresses)
        assert one == two


@settings(max_examples=20)
@given(test_spans.games, randoms, conventions)
def test_every_claim_about_a_game_on_the_interval_holds_under_locks(spec, random, ev):
    check_claims(under_random_locks(oracle.load(spec), random, lambda _: ["", "0..3/5", "2/5..1"], ev))


@given(matrices(), randoms)
def test_every_claim_about_a_matrix_holds_under_locks(cells, random):
    check_claims(under_random_locks(matrix(cells), random, lambda _: [""]))


@settings(max_examples=20)
@given(oracle.games(most_actions=10), randoms)
def test_every_claim_about_a_tree_holds_under_locks(tmp_path_factory, spec, random):
    hs.export(oracle.load(spec), path := tmp_path_factory.mktemp("tree") / "game.efg")
    check_claims(under_random_locks(hs.load(path), random, lambda _: [""]))


def test_a_locked_frequency_is_a_constant_and_the_free_actions_share_the_rest():
    explanation = hs.explain(hs.load("rock-paper-scissors"), locks={"1:rock": "1/2"})
    balance = step(explanation, Balance)
    assert {each.address: each.value for each in balance.unknowns} == {"1:paper": F(1, 6), "2:rock": F(1, 3)}
    assert "(1/2 - p)" in str(balance.indifferences[1].equation) and not step(explanation, Dominance)


def test_a_lock_on_a_whole_range_is_an_equation_in_place_of_an_indifference():
    explanation = hs.explain(hs.load("von-neumann"), locks={"bet,call": "1/2"})
    balance = step(explanation, Balance)
    assert [str(lock.equation) for lock in balance.locks] == ["1 - y = 1/2"]
    assert {entry.player for entry in balance.indifferences} == {1}
    assert conclusions(explanation) == ["x1 = 1/4", "x2 = 3/4"]


def test_the_end_of_a_locked_span_is_no_unknown():
    explanation = hs.explain(hs.load("von-neumann"), locks={"0..1/2:bet,call": 0, "1/2..1:bet,call": 1})
    assert {each.name: each.value for each in step(explanation, Balance).unknowns} == {"x1": F(1, 4), "x2": F(3, 4)}


def test_a_hands_own_later_lock_counts_in_what_its_action_earns():
    explanation = hs.explain(hs.load("uniform-full-street"), locks={"0..1:check,bet,call": "1/2"})
    balance = step(explanation, Balance)
    assert check_equations(explanation) and not balance.open
    assert {entry.player for entry in balance.indifferences} == {1, 2}


def test_a_locked_hand_keeps_its_dominated_actions():
    removed = hs.explain(hs.load("akq"), locks={"Q:bet,call": "1/4"}).removed
    assert "Q:bet,call" not in removed and "A:bet,fold" in removed


def test_boundary_hands_are_free_hands():
    explanation = hs.explain(hs.load("kuhn-n", n=20), locks={"10:bet": "1/2", "bet,call": "1/3"})
    shown = {(each.hand, each.line) for each in step(explanation, Balance).boundaries}
    assert shown and ("10", "") not in shown and all(line != "bet" for _, line in shown)
