from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

import halfstreet as hs
from tests import oracle


def test_kuhn_poker_has_a_family_for_the_first_player_only():
    spans = hs.solve(hs.load("kuhn"), all=True).spans
    assert spans["Q:bet"] == (0, Fraction(1, 3))
    assert spans["A:bet"] == (0, 1)
    assert spans["K:check,bet,call"] == (Fraction(1, 3), Fraction(2, 3))
    assert spans["K:bet,call"] == (Fraction(1, 3), Fraction(1, 3))


def test_spans_include_weakly_dominated_play():
    assert hs.solve(hs.load("clairvoyance"), all=True).spans["K:check,bet"] == (0, Fraction(1, 2))


@settings(max_examples=25)
@given(oracle.games(most_actions=20), st.randoms(use_true_random=True))
def test_a_lock_costs_nothing_inside_a_span_and_something_outside(spec, random):
    game = oracle.load(spec)
    solution = hs.solve(game, all=True)
    address = f"{random.choice(oracle.hands(spec, 0))}:{random.choice(game.tree.root.children).line}"
    least, most = solution.spans[address]
    for chance in {least, most, max(least - Fraction(1, 999), 0), min(most + Fraction(1, 999), 1)}:
        assert (hs.solve(game, locks={address: chance}).values == solution.values) == (least <= chance <= most)
