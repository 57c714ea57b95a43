import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from halfstreet.engines.cfr.streets.layout import Layout
from halfstreet.engines.cfr.streets.reading import Reader
from halfstreet.engines.cfr.streets.responses import onward
from halfstreet.engines.cfr.streets.search import Problem, search
from halfstreet.engines.cfr.streets.spec import Bias
from halfstreet.engines.cfr.streets.strategy import Strategy
from tests.streets import POT, Oracle, cards, holding, node_at, spec_of

FLOP = spec_of("Qs 9s 4s", ("AA:0.3, JTs:0.5, 44:0.5", "AQs, 99:0.5, 87s"), ((6,), (), (20,)), tie_bonus=0.5)
FLOP = replace(
    FLOP,
    biases=[
        Bias(
            node_at(FLOP, 1, 1, 0, 0, 0, 0, 1), (None, None), 0, (holding(FLOP, 0, "As"), ~holding(FLOP, 1, "As")), 1.0
        )
    ],
)
SPOTS = [
    ((1,), ""),
    ((1, 1, 0), "Ah"),
    ((1, 1, 0, 0, 0), "Js"),
    ((1, 1, 0, 0, 0, 0), "Ah 8d"),
    ((0, 0, 0, 0, 0, 0, 0, 1), "4h Th"),
    ((1, 2, 1, 0), "7d"),
]


@cache
def strategies():
    return search(Problem(FLOP), 0.2 * POT, POT).strategies


@cache
def oracles():
    """With the bias, and without."""
    return Oracle(FLOP, strategies()), Oracle(replace(FLOP, biases=()), strategies())


@pytest.mark.parametrize(("actions", "shown"), SPOTS)
@pytest.mark.parametrize("player", [0, 1])
def test_worth_and_equity_are_right_on_any_cards(actions, shown, player):
    reader, (oracle, unbiased) = Reader(FLOP, strategies(), onward), oracles()
    node, runout = node_at(FLOP, *actions), cards(shown)
    reach = oracle.reach(1 - player, actions, runout)
    mass = oracle.meets(player, runout) @ reach
    close = {"abs": 1e-5 * POT * mass.max()}
    assert reader.mass(player, node, runout) == pytest.approx(mass)
    assert reader.equity(player, node, runout) == pytest.approx(oracle.equity(player, runout, reach) * mass)
    for best in False, True:
        worth = oracle.worth(player, node, runout, reach, best)
        assert reader.worth(player, node, runout, best, felt=True) == pytest.approx(worth, **close)
    money = unbiased.worth(player, node, runout, reach)
    assert reader.worth(player, node, runout) == pytest.approx(money, **close)


def test_saved_arrays_give_the_flop_and_the_river_without_a_pass(tmp_path):
    before = Reader(FLOP, strategies(), onward)
    layout = Layout(FLOP, strategies()[0].layout.suits.swaps)
    for player, strategy in enumerate(strategies()):
        np.save(tmp_path / f"{player}.npy", strategy.table)
    mapped = tuple(Strategy(layout, player, np.load(tmp_path / f"{player}.npy", mmap_mode="r")) for player in (0, 1))
    after = Reader(FLOP, mapped, None, before.to_save())
    for actions, shown in SPOTS[0], SPOTS[3]:
        spot = node_at(FLOP, *actions), cards(shown)
        assert np.array_equal(after.worth(0, *spot), before.worth(0, *spot))
        assert np.array_equal(after.equity(1, *spot), before.equity(1, *spot))


def test_reading_and_counting_bytes_do_not_import_numba():
    code = "import sys; from halfstreet.engines.cfr.streets import memory, reading; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
