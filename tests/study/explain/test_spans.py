"""Dominance in [0,1] games, checked for single hands against the deal-by-deal oracle."""

from fractions import Fraction
from itertools import pairwise

from hypothesis import example, given, settings
from hypothesis import strategies as st

from halfstreet.study.explain import explain
from halfstreet.study.explain.steps import Dominance
from tests import oracle
from tests.study.explain.test_properties import check_dominated, step

spans = st.sampled_from(["0..1", "0..3/4", "1/4..1", "1/3..2/3", "1/2..1"])
sizes = st.sampled_from([[1], [2], ["1/2"]])
games = st.fixed_dictionaries(
    {
        "pot": st.sampled_from([2, 3]),
        "hands": st.just("uniform"),
        "fold": st.sampled_from([True, True, False]),
        "p1": st.fixed_dictionaries({"range": spans, "bet": sizes, "check": st.booleans()}),
        "p2": st.fixed_dictionaries({"range": spans}, optional={"bet": sizes, "raise": sizes}),
    }
).filter(lambda spec: spec["fold"] or spec["p1"]["check"])


def ends(address):
    return [Fraction(end) for end in address.partition(":")[0].split("..")]


def check_one_hand(spec, address, hand, removed, strict):
    """In the finite game of this hand against the opponent's spans, cut wherever anything changes."""
    actors = {line: player for player, line in oracle.actions(oracle.tree(spec))}
    line = address.partition(":")[2]
    own, other = ("p1", "p2") if actors[line] == 0 else ("p2", "p1")
    low, high = ends(spec[other]["range"])
    cuts = sorted({low, high, hand, *(end for gone in removed for end in ends(gone))})
    weights = {(a + b) / 2: b - a for a, b in pairwise(cuts) if low <= a and b <= high}
    finite = spec | {
        "hands": [str(each) for each in sorted([hand, *weights])],
        own: spec[own] | {"range": {str(hand): 1}},
        other: spec[other] | {"range": {str(each): weight for each, weight in weights.items()}},
    }
    gone = {
        f"{each}:{earlier.partition(':')[2]}"
        for earlier in removed
        for each in (hand, *weights)
        if ends(earlier)[0] < each < ends(earlier)[1]
    }
    check_dominated(finite, f"{hand}:{line}", gone, strict)


@settings(max_examples=25)
@given(games)
def test_every_hand_of_a_span_that_is_removed_is_dominated_at_its_round(spec):
    removed = []
    for each in step(explain(oracle.load(spec)), Dominance).rounds:
        strict = {reason.address: reason.strict for reason in each.reasons}
        for address in each.removed:
            low, high = ends(address)
            for share in Fraction(1, 1009), Fraction(500, 1009), Fraction(1008, 1009):
                check_one_hand(spec, address, low + share * (high - low), removed, strict.get(address))
        removed += each.removed


@settings(max_examples=25)
@given(games)
@example({"pot": 2, "hands": "uniform", "p1": {"range": "1/2..1", "bet": [1, 3]}, "p2": {"range": "0..1/2", "bet": 1}})
def test_the_solution_takes_no_action_that_is_removed(spec):
    explanation = explain(oracle.load(spec))
    for address in explanation.removed:
        (low, high), line = ends(address), address.partition(":")[2]
        for played, chance in explanation.solution.strategy.items():
            start, end = ends(played)
            assert not (chance and played.partition(":")[2] == line and start < high and low < end), address


def test_hands_beyond_the_opponents_range_never_fold_or_never_call():
    spec = {"pot": 2, "hands": "uniform", "p1": {"range": "1/4..1", "bet": 1}, "p2": {"range": "0..3/4", "bet": 1}}
    assert explain(oracle.load(spec)).removed == ["3/4..1:check,bet,fold", "0..1/4:bet,call"]
