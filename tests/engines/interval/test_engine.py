from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from tests import oracle
from tests.interval_games import game, games, on_slivers, spans

CLAIM = {"0..1/4:bet": 1, "1/4..1:bet": 1, "0..1/3:bet,call": 0, "1/3..1:bet,call": 1}


@pytest.fixture(scope="module")
def von_neumann():
    return hs.load("von-neumann")


def test_popular_thresholds_are_refuted_and_their_mistakes_add_up_to_the_gains(von_neumann):
    checked = hs.check(von_neumann, CLAIM)
    assert (checked.values[0], checked.gains) == (Fraction(-1, 9), (Fraction(2, 9), Fraction(1, 72)))
    assert [(m.address, m.better, m.cost) for m in checked.mistakes] == [
        ("0..2/3:bet", "0..2/3:check", Fraction(2, 9)),
        ("1/4..1/3:bet,fold", "1/4..1/3:bet,call", Fraction(1, 72)),
    ]


def test_spans_in_answers_are_as_wide_as_they_can_be(von_neumann):
    assert spans(hs.check(von_neumann, CLAIM), "bet") == ["0..1"]


@settings(max_examples=8)
@given(games(most_actions=12), st.randoms(use_true_random=True))
def test_check_agrees_with_the_oracle_once_that_knows_where_the_mistakes_end(spec, random):
    loaded, strategy = oracle.load(spec), {}
    for player, held in enumerate(loaded.cards.held):
        middle = held.low + held.width * random.randint(1, 4) / 5
        for node in loaded.tree.turns(player):
            for span in f"{held.low}..{middle}", f"{middle}..{held.high}":
                odds = [random.randint(1, 3) for _ in node.children]
                strategy |= {f"{span}:{a.line}": Fraction(part, sum(odds)) for a, part in zip(node.children, odds)}
    checked = hs.check(loaded, strategy)
    cuts = {f"{mistake.address.split(':')[0]}:": 0 for mistake in checked.mistakes}
    finite, table = on_slivers(spec, cuts | strategy, sliver=0)
    assert (oracle.values(finite, table), oracle.gains(finite, table)) == (checked.values, checked.gains)
    assert sum(mistake.cost for mistake in checked.mistakes) == sum(checked.gains)


def test_a_saved_solution_checks_as_an_equilibrium(tmp_path):
    loaded = game(streets=2, p1={"bet": 2, "range": "1/4..1"})
    (solution := hs.solve(loaded)).save(path := tmp_path / "saved.json")
    checked = hs.check(loaded, path)
    assert (checked.gains, checked.strategy) == ((0, 0), solution.strategy)


def test_spans_may_be_typed_loosely_and_overlap_where_they_agree(von_neumann):
    loose = {"0 .. 25%: BET": "100%", ".2..1:bet": 1, "0.0..1/3:bet, fold": 1, "1/3..1.0:bet,call": 1}
    assert hs.check(von_neumann, loose).gains == hs.check(von_neumann, CLAIM).gains


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ({"0..1/2:bet": 1, "0..1:bet,call": 1}, 'hole: nothing decides between "1/2..1:check" and "1/2..1:bet"'),
        (CLAIM | {"0..1/2:bet,call": 1}, '"0..1/4:bet,call" is given twice'),
        (CLAIM | {"0..1/4:check": "1/2"}, "add up to 3/2"),
        ({"bet": 1}, 'needs a span of hands, like "0..1:bet"'),
        ({"K:bet": 1}, "is no span of hands"),
        ({"0..1:bets": 1}, 'Did you mean "0..1:bet"'),
    ],
)
def test_a_faulty_strategy_is_refused_with_its_cause(von_neumann, strategy, cause):
    with pytest.raises(hs.InputError, match=cause):
        hs.check(von_neumann, strategy)


def test_a_threshold_hand_is_indifferent(von_neumann):
    found = [(t.below, t.at, t.above, t.value, t.indifferent) for t in hs.solve(von_neumann).thresholds]
    assert found == [
        ("bet", Fraction(1, 10), "check", Fraction(-4, 5), True),
        ("check", Fraction(7, 10), "bet", Fraction(2, 5), True),
        ("bet,fold", Fraction(2, 5), "bet,call", -1, True),
    ]


def test_action_values_are_means_over_the_strategys_spans(von_neumann):
    solution = hs.solve(von_neumann)
    assert solution.action_values.keys() == solution.strategy.keys()
    assert solution.action_values["1/10..7/10:check"] == Fraction(-1, 5)


def test_a_whole_range_lock_is_met_with_the_best_hands(von_neumann):
    solution = hs.solve(von_neumann, locks={"bet,call": "70%"})
    assert (spans(solution, "bet,call"), spans(solution, "bet")) == (["3/10..1"], ["13/20..1"])
    assert (solution.exact, solution.values[0]) == (True, Fraction(49, 400))


@pytest.mark.parametrize("locks", [{"0..1/4:bet": 1}, {"1/4..3/4:bet,call": "1/3"}, {"1/2..1:check,bet": "1/2"}])
def test_a_span_lock_holds_and_all_else_is_a_best_response(locks):
    spec = {"pot": 2, "hands": "uniform", "p1": {"bet": [1]}, "p2": {"bet": [1]}}
    solution = hs.solve(oracle.load(spec), locks=locks)
    finite, strategy = on_slivers(spec, locks | solution.strategy, sliver=0)
    locked = on_slivers(spec, dict.fromkeys(solution.strategy, None) | locks, sliver=0)[1]
    locked = {address: Fraction(chance) for address, chance in locked.items() if chance is not None}
    assert locked.items() <= strategy.items()
    assert oracle.gains(finite, strategy, locked) == (0, 0)


def test_locks_that_contradict_each_other_are_named(von_neumann):
    with pytest.raises(hs.InputError, match="no strategy keeps"):
        hs.solve(von_neumann, locks={"0..1/2:bet": 1, "bet": "1/4"})


def test_a_bias_moves_the_thresholds_as_its_indifferences_say():
    # Folding costs player 2 half a chip more, so one bet in eight is a bluff.
    solution = hs.solve(game(p1={"bet": 1}, bias=[{"player": 2, "on": "bet,fold", "add": "-1/2"}]))
    assert (solution.exact, solution.game.kind.zero_sum) == (True, False)
    assert (spans(solution, "bet"), spans(solution, "bet,call")) == (["0..1/22", "15/22..1"], ["4/11..1"])


def test_a_bias_on_a_span_is_felt_by_those_hands_alone():
    solution = hs.solve(game(p1={"bet": 1}, bias=[{"player": 1, "on": "1/2..3/5:bet", "add": 5}]))
    assert "1/2..3/5" in spans(solution, "bet")
    assert solution.felt_values[0] - solution.values[0] == Fraction(1, 2)


def test_all_equilibria_are_refused_with_what_to_use(von_neumann):
    with pytest.raises(hs.InputError, match="hands = 20"):
        hs.solve(von_neumann, all=True)


def test_an_extra_bet_comes_from_both_thresholds_and_is_called_wider(von_neumann):
    exploit = hs.exploit(von_neumann, {"bet": "1/2"})
    assert (exploit.equilibrium.value, exploit.equilibrium.worst_case) == (Fraction(-19, 200), Fraction(-1, 10))
    assert (exploit.maximal.value, exploit.maximal.strategy["1/8..2/5:bet,call"]) == (Fraction(-11, 160), 1)
    assert exploit.maximal.strategy.keys() == exploit.equilibrium.strategy.keys()


def test_the_maximal_exploit_of_the_equilibrium_risks_nothing(von_neumann):
    maximal = hs.exploit(von_neumann, {"bet,call": "3/5"}).maximal
    assert maximal.value == maximal.worst_case == Fraction(1, 10)


@pytest.mark.parametrize("seen", [{"bet,call": "2/5"}, {"bet": "1/2"}])
@pytest.mark.parametrize("risk", [Fraction(0), Fraction(1, 200), Fraction(1)])
def test_a_safe_exploit_keeps_its_risk_against_the_oracles_best_response(seen, risk):
    spec = {"pot": 2, "hands": "uniform", "p1": {"bet": [1]}, "p2": {"bet": [2], "range": "1/5..1"}}
    exploit = hs.exploit(loaded := oracle.load(spec), seen, risk=risk)
    assert exploit.safe.worst_case >= exploit.equilibrium.worst_case - risk
    assert exploit.equilibrium.value <= exploit.safe.value <= exploit.maximal.value
    assert (exploit.safe.value == exploit.maximal.value) == (risk == 1)

    own = {address.split(":")[1] for address in exploit.safe.strategy}
    rival = {address: p for address, p in hs.solve(loaded).strategy.items() if address.split(":")[1] not in own}
    strategy, player = rival | exploit.safe.strategy, exploit.player - 1
    cuts = {f"{mistake.address.split(':')[0]}:": 0 for mistake in hs.check(loaded, strategy).mistakes}
    finite, table = on_slivers(spec, cuts | strategy, sliver=0)
    assert oracle.values(finite, table)[player] - oracle.gains(finite, table)[1 - player] == exploit.safe.worst_case


def test_a_safe_exploit_is_not_called_exact_and_comes_near_the_true_best(von_neumann):
    # Calling with d more hands gains d/10, and loses 5d²/2 to the best response. Here the best d is 1/25.
    exploit = hs.exploit(von_neumann, {"bet": "1/2"}, risk="1/250")
    assert not exploit.exact
    assert "grid" in exploit.notes[0]
    assert Fraction(1, 260) < exploit.safe.value - exploit.equilibrium.value <= Fraction(1, 250)


def test_the_frontier_runs_from_no_risk_to_the_maximal_exploit(von_neumann):
    exploit = hs.exploit(von_neumann, {"bet,call": "2/5"})
    first, *_, last = exploit.frontier
    assert (first.risk, first.worst_case) == (0, Fraction(1, 10))
    assert (last.value, last.worst_case) == (exploit.maximal.value, exploit.maximal.worst_case)


def test_locks_on_too_many_spans_are_refused(von_neumann):
    with pytest.raises(hs.InputError, match="spans that biases, locks or observations mark"):
        hs.solve(von_neumann, locks={f"{n}/300..{n + 1}/300:bet": n % 2 for n in range(300)})
