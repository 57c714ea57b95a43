from itertools import product

import pytest

from halfstreet.errors import InputError
from halfstreet.games.names import Names


def test_an_accent_matches_however_it_is_composed():
    assert Names("hand", {"Dame\u0301": 1}).find("dam\u00e9") == 1


@pytest.mark.parametrize("slip", ["xheck,raise,fold,call,bet,bet", "check,raise,fold,call,bet,bett"])
def test_the_nearest_of_very_many_names_is_offered_whichever_end_has_the_slip(slip):
    lines = dict.fromkeys(map(",".join, product(["check", "bet", "call", "raise", "fold"], repeat=6)))
    with pytest.raises(InputError, match='Did you mean "check,raise,fold,call,bet,bet"'):
        Names("address", lines).find(slip)


def test_full_width_characters_match_on_either_side():
    assert (
        Names("line", {"bet 50%,call": 1}).find("bet　５０％，call") == Names("hand", {"（强）": 1}).find("(强)") == 1
    )
