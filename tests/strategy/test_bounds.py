from fractions import Fraction

import pytest

import halfstreet as hs
from halfstreet.numbers.rationals import exact
from halfstreet.strategy.bounds import frequency


@pytest.mark.parametrize(
    ("name", "address", "share"),
    [
        ("akq", "Q:bet", Fraction(1, 3)),
        ("akq", "bet,call", Fraction(7, 24)),  # An ace bets, and meets no ace.
        ("von-neumann", "0..1/2:bet", Fraction(1, 5)),  # The bluffs end at 1/10, and no threshold lies at 1/2.
    ],
)
def test_a_frequency_is_a_share_of_the_times_that_the_choice_is_faced(name, address, share):
    assert frequency(hs.solve(hs.load(name)).spots, address) == exact(share)


def test_an_address_that_the_game_lacks_has_no_frequency():
    assert frequency(hs.solve(hs.load("akq")).spots, "bet,raise") is None
