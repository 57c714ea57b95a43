import pytest
from flint import fmpq

from halfstreet.errors import InputError
from halfstreet.games.cards.holdem.ranges import read_range


def names(text):
    return {"".join(hand) for hand in read_range(text)}


@pytest.mark.parametrize(
    ("text", "combos"),
    {"AA": 6, "AK": 16, "AKs": 4, "AKo": 12, "AsKs": 1, "22+": 78, "A2s+": 48, "K9+": 64, "JJ-44": 48, "AKs+": 4,
     "A5s-A2s": 16, "T9s-AKs": 20, "KJo-86o": 72, "AhTh+": 4, "random": 1326, "AA:0": 0, "": 0}.items(),
)  # fmt: skip
def test_an_item_holds_its_number_of_combos(text, combos):
    assert len(read_range(text)) == combos


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("44-JJ", "44, 55, 66, 77, 88, 99, TT, JJ"),
        ("KTs+", "KTs, KJs, KQs"),
        ("A2s-A4s", "A4s, A3s, A2s"),
        ("76s-98s", "98s, 87s, 76s"),
        ("qq+,aKS\r\n\tjto ;", "QQ, KK, AA, AKs, JTo"),
        ("KA, KsAh", "AK"),
        ("A10s, 10♥9♥", "ATs, Th9h"),
        ("JJ – 99 QQ +", "99+"),
        ("[50]AA, KK[/50] QQ", "AA:0.5, KK:0.5, QQ"),
        ("[12.5] AA [/12.5],[12,50]KK[/12,50]", "KK+:1/8"),
        ("AA : 50%, KK:.5", "KK+:0.5"),
        (["AA", 22], "AA, 22"),
        ({"AA, KK": "1/2", "QQ": 1}, "KK+:0.5, QQ"),
    ],
)
def test_every_spelling_gives_the_same_range(text, plain):
    assert read_range(text) == read_range(plain) != {}


def test_the_higher_card_comes_first_and_a_pairs_suits_run_shdc():
    assert names("2cAd, KcKh, KdKs") == {"Ad2c", "KhKc", "KsKd"}


def test_tiny_weights_are_kept_exactly():
    assert set(read_range("AsKs:1e-30, [0.0001]AhKh[/0.0001]").values()) == {fmpq(1, 10**30), fmpq(1, 10**6)}


@pytest.mark.parametrize("text", ["QQ+, AA:0.5, KK:0", "KK:0, AA:0.5, QQ+"])
def test_an_exception_beats_its_rule_in_either_order(text):
    assert read_range(text) == read_range("QQ, AA:0.5")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("T9s+", ["T9s+", '"T9s-AKs"', '"T9s" alone']),
        ("KQo+", ['"KQo-AKo"']),
        ("AA, KK, AX", ['"AX"', "item 3", "character 9"]),
        ("AA, JJ-", ['"JJ-"', "item 2"]),
        ("AA:", ['"AA:"']),
        ("AAs", ["cannot be suited"]),
        ("AsAs", ["As twice"]),
        ("A9s-K5s", ["no run"]),
        ("A9s-A5o", ["no run"]),
        ("AA-AK", ["no run"]),
        ("AA:50", ["0.5 or 50%"]),
        ("AA:-1", ["outside 0 to 1"]),
        ("AA:x", ['"AA:x"', "bad weight"]),
        ("[50]AA", ["never closed"]),
        ("[50]AA[/25]", ["not open"]),
        ("[50]AA[25]KK[/25][/50]", ["inside another"]),
        ("[150]AA[/150]", ["more than 100%"]),
        ("AA:0.5, AA", ["different weights"]),
        ("TT-77:0.5, 88-55", ['"TT-77:0.5"', '"88-55"']),
        ({"AA": -1}, ["negative"]),
    ],
)
def test_bad_text_is_quoted_with_its_place_and_the_remedy(text, words):
    with pytest.raises(InputError) as error:
        read_range(text)
    assert all(word in str(error.value) for word in words), error.value
