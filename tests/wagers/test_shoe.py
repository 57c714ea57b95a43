import pytest

from halfstreet.errors import InputError, LimitError
from halfstreet.wagers.cards import Card, read
from halfstreet.wagers.shoe import shoe


@pytest.mark.parametrize("typed", ["kh", "KH", "K♥", "k♡", "K♥\ufe0f", " Kh, ", "kingh", ["kh"]])
def test_a_card_is_read_as_people_type_it(typed):
    assert read(typed, 13) == [Card(12, "♥")]


@pytest.mark.parametrize(
    "typed", ["A,10,K", "a t k", "1;10;13", "AsTdKh", "ace, ten, king", ["a", 10, "K♣"], "as 10s,ks"]
)
def test_cards_are_separated_in_any_usual_way(typed):
    assert [card.rank for card in read(typed, 13)] == [0, 9, 12]


@pytest.mark.parametrize("word", ["X", "0", "14", "kx", "h", "23", "-2", "9" * 5000])
def test_an_unknown_card_is_named(word):
    with pytest.raises(InputError, match=f'unknown card "{word[:20]}'):
        read(f"2 {word}", 13)


def test_a_short_deck_has_no_king():
    with pytest.raises(InputError, match="from A to 4"):
        shoe(1, 4, 2, "K")


def test_a_long_deck_numbers_its_ranks():
    long = shoe(1, 100, 1, "1, 100")
    assert (long.size, long.name(0), long.name(12)) == (98, "1", "13")


def test_seen_cards_leave_the_shoe():
    assert shoe(2, 4, 3, "a a 4").left == (4, 6, 6, 5)


def test_a_fifth_king_needs_a_second_deck():
    assert shoe(2, 13, 4, "k k k k k").left[12] == 3
    with pytest.raises(InputError, match="K is named 5 times"):
        shoe(1, 13, 4, "k k k k k")


def test_a_deck_has_one_king_of_hearts():
    with pytest.raises(InputError, match="K♥ is named 2 times"):
        shoe(1, 13, 4, "kh K♥")


@pytest.mark.parametrize("sizes", [(0, 13, 4), (1, 1, 4), (1, 13, 0), ("1.5", 13, 4), ("two", 13, 4)])
def test_sizes_are_whole_numbers(sizes):
    with pytest.raises(InputError, match=r"^(decks|ranks|suits): "):
        shoe(*sizes, ())


@pytest.mark.parametrize("sizes", [(10**9, 13, 4), (1, 10**9, 4), (1, 13, 10**9)])
def test_sizes_are_limited(sizes):
    with pytest.raises(LimitError):
        shoe(*sizes, ())
