from fractions import Fraction

import pytest

from halfstreet import limits
from halfstreet.errors import InputError, LimitError
from halfstreet.formats.boards import read
from halfstreet.limits import Limit

KING, ACE = ("Ks", "7d", "2c"), ("Ah", "Th", "4h")


@pytest.mark.parametrize(
    "text",
    [
        "Ks 7d 2c, Ah Th 4h",
        "Ks7d2c AhTh4h",
        "ks7d2c;ah10h4h;",
        "K♠ 7♦ 2♣ | A♥️ 10♥️ 4♥️",
        "Ｋｓ　７ｄ　２ｃ，Ａｈ　Ｔｈ　４ｈ",
        "Ks,7d,2c\r\nAh,Th,4h\r\n",
        "Ks,7d,2c; Ah,Th,4h",
        '\ufeffFlops as of 2026, button against blind\n\nflop\n"Ks 7d 2c"\nflop\n"Ah Th 4h"',
        "1. Ks 7d 2c  # dry\n2. Ah Th 4h",
        "- Ks-7d-2c\n- [Ah Th 4h]",
        "```\nKs\u00a07d\u00a02c\nAh Th 4h\n```",
    ],
)
def test_a_list_is_read_as_it_is_typed(text):
    assert list(read(text).items()) == [(KING, 1), (ACE, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Ks7d2c:1.5\nAhTh4h:10",
        "Ks7d2c:1.5,AhTh4h:10",
        "Ks7d2c：１．５，AhTh4h：１０",
        "Ks 7d 2c 3/2\nAh Th 4h 10",
        "Ks7d2c;1,5\nAhTh4h;10",
        "Ks,7d,2c,1.5\nAh,Th,4h,10",
        'My flops\nBoard,Weight\nKs 7d 2c,"1,5"\nAh Th 4h,10\nTotal,11.5',
        "weight\tnote\tflop\n1.5\tdry\tKs7d2c\n10\t\tAhTh4h",
        "| board | weight |\n|---|---|\n| Ks 7d 2c | 1.5 |\n| Ah Th 4h | 10 |",
    ],
)
def test_a_weight_follows_its_board_or_has_a_column(text):
    assert read(text) == {KING: Fraction(3, 2), ACE: 10}


def test_later_cards_may_stand_apart_from_the_flop():
    assert list(read("Ks7d2c 3h 4h, AhTh4h 2c2d")) == [(*KING, "3h", "4h"), (*ACE, "2c", "2d")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ks 7d 2c, 2c Ks 7d", "board 2: 2c Ks 7d is there twice"),
        ("Ks 7d 2c\nAh Ah 4h", "line 2: Ah Ah 4h holds Ah twice"),
        ("Ks 7d 2x", '"Ks 7d 2x" is no board'),
        ("Ks 7d 2c Ah Th 4h", "three to five cards"),
        ("K72r\nAh Th 4h", 'line 1: "K72r" is no card'),
        ("Kx 7d 2y\nAh Th 4h", 'line 1: "Kx" is no card'),
        ("Ks 7d 2c\nwet ones\nAh Th 4h", 'line 2: "wet" is no card'),
        ("Ks 7d 2c, Ah Th 4h 2c", "has 4 cards, but Ks 7d 2c has 3"),
        ("Ks7d2c:0", "not above 0"),
        ("Ks7d2c:-1", "not above 0"),
        ("Ks7d2c:heavy", '":heavy"'),
        ("board,weight\nKs7d2c,1,5", "line 2: has more cells"),
        ("board,weight\nwet,1\nKs7d2c,1", 'line 2: "wet" is no card'),
        ("board,weight\nKs7d2c,\nAhTh4h,2", "line 2: needs a board, and a number"),
        ("Ks7d2c,#DIV/0!", "#DIV/0!"),
        ("Ks7d2c;1,5\nAhTh4h;1.200", 'line 2: weight: "1.200" has a point'),
        ("flops\n", "holds no board"),
        ("", "holds no board"),
    ],
)
def test_a_fault_is_named_with_its_place(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_boards_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "BOARDS", Limit(1, "boards", ""))
    with pytest.raises(LimitError):
        read("Ks7d2c AhTh4h")
