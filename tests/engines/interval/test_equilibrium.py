from fractions import Fraction

import pytest
from hypothesis import given, settings

import halfstreet as hs
from halfstreet.engines.interval.equilibrium import StructureError, find_structure, prove_structure
from tests import oracle
from tests.interval_games import ends, game, games, on_slivers, spans

VALUES = {
    "von-neumann": lambda b: b / ((b + 1) * (b + 4)),
    "borel": lambda b: -(b**2) / (b + 2) ** 2,
    "uniform-full-street": lambda b: -(b**2) / ((b + 1) * (b + 2) ** 2),
}


@pytest.mark.parametrize("name", VALUES)
@pytest.mark.parametrize("bet", [Fraction(1, 7), Fraction(1), Fraction(2), Fraction(50), Fraction(10**12), oracle.TINY])
def test_the_catalog_has_its_published_values_at_any_bet(name, bet):
    solution = hs.solve(hs.load(name, B=bet))
    assert (solution.exact, solution.gains, solution.values[0]) == (True, (0, 0), VALUES[name](bet))


def test_of_von_neumanns_equilibria_the_one_that_calls_with_the_best_hands_is_shown():
    solution = hs.solve(hs.load("von-neumann"))
    assert spans(solution, "bet") == ["0..1/10", "7/10..1"]
    assert spans(solution, "bet,call") == ["2/5..1"]


def test_the_best_folding_hands_bluff_raise_and_the_best_hands_check_raise():
    seat = {"bet": 2, "raise": 6}
    solution = hs.solve(game(p1=seat, p2=seat))
    assert solution.values[0] == Fraction(-2, 25)
    assert spans(solution, "bet") == ["0..4/75", "64/75..24/25"]
    assert spans(solution, "check,bet,raise") == ["77/150..8/15", "14/15..1"]
    assert spans(solution, "bet,raise") == ["1/2..8/15", "14/15..1"]


def test_larger_bets_go_with_better_hands():
    solution = hs.solve(game(p1={"bet": [1, 2, 4]}))
    assert [spans(solution, f"bet {size}")[-1] for size in (1, 2, 4)] == ["59/83..71/83", "71/83..77/83", "77/83..1"]


def test_a_span_that_no_equilibrium_needs_is_not_shown():
    solution = hs.solve(game(p1={"bet": [1, 2], "raise": 6}, p2={"bet": 2, "raise": 6}))
    assert len(spans(solution, "check,bet")) == 2


@settings(max_examples=8)
@given(games(most_actions=10))
def test_no_hand_gains_by_the_oracles_best_response(spec):
    solution = hs.solve(oracle.load(spec))
    finite, strategy = on_slivers(spec, solution.strategy)
    assert oracle.gains(finite, strategy) == (0, 0)
    assert oracle.values(finite, strategy) == solution.values


@settings(max_examples=30)
@given(games(most_actions=36))
def test_random_trees_are_solved_exactly_and_the_nuts_never_fold(spec):
    solution = hs.solve(loaded := oracle.load(spec))
    assert solution.exact
    for node in loaded.tree.nodes:
        if node.verb == "fold" and loaded.cards.held[node.actor].high >= loaded.cards.held[1 - node.actor].high:
            best = Fraction(str(loaded.cards.held[node.actor].high))
            assert all(ends(span)[1] < best for span in spans(solution, node.line))


@pytest.mark.parametrize("weak", ["0..0.0001", "0..1/4"])
def test_hands_above_the_opposing_range_never_fold_even_off_the_path(weak):
    solution = hs.solve(game(pot=3, p1={"bet": "1/2", "range": weak}, p2={"range": "1/2..1"}))
    assert (solution.exact, spans(solution, "bet,fold")) == (True, [])


@pytest.mark.parametrize(
    "keys",
    [
        {"pot": 3, "streets": 2, "p1": {"bet": 1, "raise": 6, "range": "0..1/2"}, "p2": {"bet": "100%"}},
        {"pot": 10, "streets": 2, "p1": {"bet": "1/2"}, "p2": {"bet": "50%"}},
        {"max_raises": 3, "p1": {"bet": 2, "raise": "100%"}, "p2": {"bet": 2, "raise": "100%"}},
        {"p1": {"bet": 1, "range": "0..1/3"}, "p2": {"bet": 1, "range": "2/3..1"}},
        {"p1": {"bet": 2}, "p2": {"range": "0.5..0.5001"}},
        {"pot": 0, "p1": {"bet": 1}},
        {"p1": {"bet": 0}},
        {"stack": 0, "p1": {"bet": 1, "check": False, "range": "0..1/2"}},
        {},
    ],
)
def test_narrow_spans_and_empty_games_are_solved_exactly(keys):
    assert hs.solve(game(**keys)).exact


def test_games_with_n_hands_converge_on_the_interval():
    seats = {"p1": {"bet": 1, "raise": 2}, "p2": {"bet": 2, "raise": 2}}
    limit = hs.solve(game(**seats)).values[0]
    coarse, fine = (abs(hs.solve(game(hands=n, **seats)).values[0] - limit) for n in (10, 100))
    assert fine < coarse / 10


def test_an_answer_without_a_proof_is_not_exact_and_its_gains_bound_the_value():
    solution = hs.solve(game(p1={"bet": [1, 1 + oracle.TINY]}))
    assert not solution.exact
    assert 0 < sum(solution.gains) < 1e-9
    assert solution.to_json()["values"] == pytest.approx([0.1, -0.1], abs=1e-9)


def test_a_structure_serves_for_other_parameters_as_far_as_it_holds():
    def sized(bet):
        return game(p1={"bet": bet}, p2={"range": "1/3..2/3"})

    structure = find_structure(sized(1))
    assert str(prove_structure(sized("11/10"), structure).values[0]) == str(hs.solve(sized("11/10")).values[0])
    with pytest.raises(StructureError):
        prove_structure(game(p1={"bet": 1}), structure)


def test_a_tree_past_the_limit_is_refused():
    seat = {"bet": [1, 2, 3], "raise": [1, 2, 3]}
    with pytest.raises(hs.InputError, match="nodes in the tree of a"):
        hs.solve(game(streets=2, p1=seat, p2=seat))
