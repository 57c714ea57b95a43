import pytest

from halfstreet.games.cards.holdem.holdings import holding


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("Qs 9h 4h", {"4s4d": "two pair+", "Qd9d": "two pair+", "KsKd": "top pair+", "AhQh": "top pair+"}),
        ("Qs 9h 4h", {"JsJd": "low pair", "As4s": "low pair", "Ah2h": "draw", "KsJs": "draw", "AhKs": "nothing"}),
        ("5h 4h 3h", {"As2d": "two pair+", "Kh9h": "two pair+", "AsKd": "draw", "Kh9s": "draw", "Ks9s": "nothing"}),
        ("8s 8h 2d", {"As8d": "two pair+", "AsKs": "nothing", "5s5d": "low pair"}),
        ("9s 8h 7d 6c", {"2s3d": "nothing", "Js2d": "draw", "Ts2d": "two pair+"}),
        ("7s 7h 7d", {"2s2d": "two pair+", "AsKd": "nothing"}),
    ],
)
def test_a_hand_is_named_for_what_it_adds_to_the_board(board, expected):
    assert {hand: holding([hand[:2], hand[2:]], board.split()) for hand in expected} == expected
