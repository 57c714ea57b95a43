from fractions import Fraction
from random import Random

import pytest

import halfstreet as hs
from halfstreet.errors import InputError
from tests import oracle

RIVER = {"board": "Ks Th 7d 4c 2s", "deck": None, "p1": {"range": "AA, 65s"}, "p2": {"range": "KQs"}}


@pytest.mark.parametrize("seed", range(60))
def test_streets_build_the_oracles_tree_and_are_solved_exactly(seed):
    spec = oracle.street_game(Random(seed))
    solution = hs.solve(game := oracle.load(spec))
    assert [(node.actor, node.line) for node in game.tree.nodes[1:]] == list(oracle.actions(oracle.tree(spec)))
    assert oracle.values(spec, solution.strategy) == solution.values
    assert oracle.gains(spec, solution.strategy) == (0, 0)


def test_geometric_bets_grow_the_pot_evenly_and_end_all_in():
    game = hs.load({"pot": 2, "stack": 26, "streets": 3, "deck": 3, "bet": "geometric"})
    assert [game.find(line).put[0] for line in ("bet", "bet,call,bet", "bet,call,bet,call,bet")] == [2, 8, 26]
    assert Fraction(str(game.find("check,check,bet").put[0])) == 2 * Fraction("2.0981")  # (√27 - 1) / 2


def test_a_parameter_named_geometric_wins_over_the_size():
    assert hs.load({"pot": 2, "deck": 3, "bet": "geometric", "parameters": {"geometric": 5}}).find("bet").put[0] == 5


def test_hands_in_the_interval_play_the_same_game_from_either_seat():
    swapped = {"pot": 2, "hands": "uniform", "street": [{"first": 2, "p2": {"bet": 2}}, {}]}
    assert hs.solve(hs.load(swapped)).values[1] == Fraction(1, 9)


def test_a_river_takes_its_sizes_from_its_table():
    game = hs.load({"pot": 10, "bet": 1, **RIVER, "river": {"bet": 5}})
    assert game.find("check,bet").put[1] == 5


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"streets": 2, "street": [{}]}, "Leave out streets"),
        ({"street": []}, "lists no street"),
        ({"street": [{}] * 13}, "the limit is 12"),
        ({"street": [{}, {"first": 3}]}, "street 2.first"),
        ({"street": [{"p2": {"donk": "2x"}}]}, "street 1.p2.donk"),
        ({"street": [{"bets": 1}]}, "bet"),
        ({"bet": "geometric"}, "needs a stack"),
        ({"turn": {}}, "with a board"),
        ({**RIVER, "turn": {}}, "already on the river"),
        ({**RIVER, "street": [{}]}, r"Write \[river\]"),
    ],
)
def test_bad_streets_are_refused_by_their_key(keys, words):
    with pytest.raises(InputError, match=words):
        hs.load({"pot": 2, "deck": 3} | keys)
