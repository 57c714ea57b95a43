import pytest

import halfstreet as hs
from halfstreet.errors import collected_warnings


def read(**keys):
    with collected_warnings() as messages:
        return list(hs.load({"pot": 2, **keys}).to_json()["ranges"][0]), messages


@pytest.mark.parametrize("key", ["deck", "hands"])
@pytest.mark.parametrize("names", ["A K Q", "K A Q", "3 2 1", "AA KK", "Ks 10s", "King Queen", "nuts air", "A A K K"])
def test_hands_that_seem_to_run_strongest_first_keep_their_order_with_a_warning(key, names):
    hands, [message] = read(**{key: names.split()})
    assert hands == list(dict.fromkeys(names.split()))
    assert f'{key}: is read weakest first, so "{hands[-1]}" beats "{hands[-2]}"' in message


@pytest.mark.parametrize("names", ["Q K A", "A 2 3", "9 10 11 22", "Kh Ks Ah As", "rock paper", "air nuts"])
def test_other_lists_bring_no_warning(names):
    assert read(deck=names.split())[1] == []


def test_one_text_may_list_the_cards_or_a_range():
    assert read(deck="Q、K、A", p1={"range": "A， q"})[0] == ["Q", "A"]
