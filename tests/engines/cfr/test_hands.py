from random import Random

import numpy as np
import pytest

from halfstreet.engines.cfr.form import form_of
from tests.rivers import random_river, river


@pytest.mark.parametrize(("board", "classes"), [("Ks Th 7d 4c 2s", 91), ("Ah 8h 5h Jc 3d", 266)])
def test_suits_that_cannot_make_a_flush_are_merged(board, classes):
    """Without a flush only the two ranks count. With one, 10 hearts and 13 ranks make 45 + 130 + 91 pairs."""
    merged, _ = form_of(river(board=board)).merged(1, float)
    assert [hands.levels[-1] for hands in merged.ranges] == [classes, classes]


BIAS = {"player": 2, "on": "AdQd:bet allin,call", "against": "JsJh", "add": 5}
GAMES = [river(), river("22+, A2s+", "AK, KQ, JJ-88", "Ah 8h 5h Jh 3h"), river(bias=[BIAS])]


@pytest.mark.parametrize("game", GAMES + [random_river(Random(seed), 6) for seed in range(12)])
def test_a_class_earns_what_each_of_its_hands_earns(game):
    whole = form_of(game)
    merged, classes = whole.merged(1, float)
    for player, other in (0, 1), (1, 0):
        plan = np.random.default_rng(0).random(merged.table(other).shape)
        by_class = merged.payoffs(player, plan).take(classes[player], axis=1) * whole.ranges[other].weights.sum()
        by_hand = whole.payoffs(player, plan.take(classes[other], axis=1))
        hands = len(game.cards.ranges[player])
        assert by_class[:, :hands] == pytest.approx(by_hand[:, :hands], abs=1e-8)
