from collections import Counter
from itertools import combinations, permutations

import pytest

from halfstreet.games.cards.holdem.deck import DECK, SUITS
from halfstreet.games.cards.holdem.flops import every_flop, favours_a_suit, representative_flops, texture
from halfstreet.games.cards.holdem.ranges import read_range


def traits(flops):
    found = Counter()
    for flop, weight in flops.items():
        found.update(dict.fromkeys({*texture(flop), *(rank for rank, _ in flop)}, weight))
    return found


def test_each_flop_weighs_as_many_as_renaming_its_suits_makes():
    covered = set()
    for flop, weight in every_flop().items():
        renamings = (dict(zip(SUITS, suits)) for suits in permutations(SUITS))
        alike = {frozenset(rank + renaming[suit] for rank, suit in flop) for renaming in renamings}
        assert len(alike) == weight and not alike & covered
        covered |= alike
    assert (len(every_flop()), covered) == (1755, set(map(frozenset, combinations(DECK, 3))))


def test_textures_come_as_often_as_counting_says():
    found = traits(every_flop())
    assert [found[name] for name in ("trips", "paired", "monotone", "rainbow")] == [52, 13 * 6 * 48, 4 * 286, 4 * 13**3]
    assert found["connected"] == 64 * 4**3  # Ten straights hold ten triples each, and neighbours share four.


@pytest.mark.parametrize(
    ("board", "names"),
    [
        ("Ks 7d 2c", ("unpaired", "rainbow", "disconnected", "king")),
        ("5h 3h Ah", ("unpaired", "monotone", "connected", "ace")),
        ("9s 9d 7d", ("paired", "two-tone", "semi-connected", "nine or lower")),
        ("Qs Qd Qh 2s 7s", ("trips", "flush possible", "disconnected", "queen")),
    ],
)
def test_a_texture_has_a_players_words(board, names):
    assert texture(tuple(board.split())) == names


@pytest.mark.parametrize("count", [1, 2, 25, 184, 1000, 1754, 1755])
def test_representative_flops_are_as_many_as_asked_and_weigh_as_all(count):
    flops = representative_flops(count)
    assert (len(flops), sum(flops.values())) == (count, 22_100)
    assert flops.keys() <= every_flop().keys()
    assert count < 1755 or flops == every_flop()


@pytest.mark.parametrize("count", [25, 50, 100])
def test_each_rank_and_texture_is_within_one_flop_of_its_share(count):
    found = traits(representative_flops(count))
    assert max(abs(found[trait] - weight) for trait, weight in traits(every_flop()).items()) < 22_100 / count


@pytest.mark.parametrize(
    ("text", "favours"),
    [("22+, AKs:0.5, KQo", False), ("AsKs", True), ("AKs, AsKs:0.5", True), ("AsKs,AhKh,AdKd,AcKc", False)],
)
def test_a_range_favours_a_suit_if_renaming_suits_changes_it(text, favours):
    assert favours_a_suit(read_range(text)) == favours
