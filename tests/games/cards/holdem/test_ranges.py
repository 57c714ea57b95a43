import pytest
from flint import fmpq

from halfstreet.errors import InputError, InputWarning
from halfstreet.games.cards.holdem.ranges import read_range

pytestmark = pytest.mark.filterwarnings("error")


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
        ("As Ks, 10♥ 9♥:0.5 qd qc", "AsKs, Th9h:0.5, QdQc"),
        ("A5s-2s, KQ-To, Q9o-8", "A5s-A2s, KQo-KTo, Q9o-Q8o"),
        ("Axs, AXo", "A2+"),
        ("KQhh, QKsd, AKss, A3dd-A2dd", "KhQh, KdQs, AsKs, Ad3d, Ad2d"),
        ("KQs+, AKs", "AKs, KQs"),
        ("QJs+, KQ+, AK", "QJs, KQ, AK"),
        ("ＡＡ：５０％，ＫＫ、QQ＋；【50】JJ【／50】", "AA:0.5, KK, QQ, JJ:0.5"),
        ("AA:0,5,KK:0,75,QQ:1,55", "AA:0.5, KK:0.75, QQ, 55"),
        ("AA:12,5%", "AA:1/8"),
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
        ("QJs+, AKs", ['"QJs-AKs"']),
        ("KQs+, AKs, T9s+", ["item 3", '"T9s-AKs"']),
        ("KQs+, AK:0.5", ['"KQs-AKs"']),
        ("1 " * 170, ["170 bare weights", "169 or 1,326"]),
        ("1 " * 1325 + "1.5", ["item 1326", "outside 0 to 1"]),
        ("KQo+", ['"KQo-AKo"']),
        ("AA, KK, AY", ['"AY"', "item 3", "character 9"]),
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


@pytest.mark.parametrize(
    ("text", "plain", "words"),
    [
        ("AA:0,55,QQ:0,75", "55, 75", "For a decimal, write AA:0.55"),
        ("Kxs", "K2s+", "read as K2s-KQs"),
        ("Ax", "A2+", "read as A2-AK"),
        ("1 0.5" + " 0" * 11 + " 0.25" + " 0" * 154 + " 1", "AA, AKs:0.5, AKo:0.25, 22", "row by row"),
    ],
)
def test_text_with_a_second_reading_says_which_was_taken(text, plain, words):
    with pytest.warns(InputWarning, match=words):
        assert read_range(text) == read_range(plain)


@pytest.mark.parametrize(("place", "hand"), [(0, "2d2c"), (2, "2h2d"), (6, "3c2c"), (14, "3d3c"), (1325, "AsAh")])
def test_1326_weights_run_in_pio_s_order(place, hand):
    weights = [0] * place + [0.5] + [0] * (1325 - place)
    assert read_range(weights) == read_range(" ".join(map(str, weights))) == read_range(f"{hand}:0.5")
