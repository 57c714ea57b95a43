import pytest

import halfstreet as hs
from halfstreet.games.game import Kind
from halfstreet.games.tree import TreeGame
from tests.random_games import tree


@pytest.mark.parametrize(
    ("name", "dynamic", "private", "zero_sum"),
    [
        ("prisoners-dilemma", False, False, False),
        ("rock-paper-scissors", False, False, True),
        ("sealed-bid", False, True, False),
        ("entry-deterrence", True, False, False),
        ("akq", True, True, True),
        ("maniac", True, True, False),
    ],
)
def test_a_game_is_of_the_same_kind_as_its_tree(name, dynamic, private, zero_sum):
    game = hs.load(name)
    assert game.kind == TreeGame(origin=game.origin, tree=game.extensive).kind == Kind(dynamic, private, zero_sum)


@pytest.mark.parametrize(("first", "second", "private"), [(1, 1, False), (2, 2, False), (2, 1, True), (1, 2, True)])
def test_a_coin_is_private_when_just_one_player_sees_it(first, second, private):
    def branch(one, two):
        return f' p "" 1 {one} "" {{ "a" "b" }} 0' + f' p "" 2 {two} "" {{ "x" "y" }} 0 t "" 0 t "" 0' * 2

    kind = tree('c "" 1 "" { "h" 1/2 "t" 1/2 } 0' + branch(1, 1) + branch(first, second)).kind
    assert (kind.dynamic, kind.private_information) == (False, private)


def test_a_noisy_signal_of_an_action_makes_a_game_dynamic():
    def signal(number, chance):
        replies = "".join(f' p "" 2 {heard} "" {{ "x" "y" }} 0 t "" 0 t "" 0' for heard in (1, 2))
        return f' c "" {number} "" {{ "a" {chance}/10 "b" {10 - chance}/10 }} 0{replies}'

    assert tree('p "" 1 1 "" { "a" "b" } 0' + signal(1, 9) + signal(2, 1)).kind.dynamic
