"""Where nothing is hidden, the play is an equilibrium from every node on."""

from fractions import Fraction
from itertools import count
from random import Random

import pytest

import halfstreet as hs
from tests import oracle
from tests.random_games import tree


def open_tree(random, depth, zero_sum):
    """The lines of an .efg file in which every set is one node, and the same tree as nested tuples."""
    numbers, lines = count(1), []

    def grow(left):
        number, mover = next(numbers), random.choice([0, 0, 1, 1, None])
        if not left or (left < depth and random.random() < 0.2):
            one, two = random.randint(-4, 4), random.randint(-4, 4)
            lines.append(f't "" {number} "" {{ {one}, {-one if zero_sum else two} }}')
            return "end", (one, -one if zero_sum else two), []
        actions = '"a0" 1/3 "a1" 2/3' if mover is None else '"a0" "a1"'
        lines.append(
            f'{"c" if mover is None else "p"} "" {"" if mover is None else mover + 1} {number} "" {{ {actions} }} 0'
        )
        return mover, number, [grow(left - 1), grow(left - 1)]

    root = grow(depth)
    return "\n".join(lines), root


@pytest.mark.parametrize("seed", range(60))
def test_every_action_that_is_played_is_best_from_its_node_on(seed):
    text, root = open_tree(Random(seed), 5, zero_sum=seed % 2)
    solution = hs.solve(tree(text))

    def value(node):
        mover, number, children = node
        if mover == "end":
            return number
        after = list(map(value, children))
        chances = [Fraction(1, 3), Fraction(2, 3)]
        if mover is not None:
            chances = [solution.strategy[f"{mover + 1}.{number}:a{action}"] for action in (0, 1)]
            assert all(paid[mover] == max(each[mover] for each in after) for paid, p in zip(after, chances) if p)
        return tuple(sum(p * paid[player] for p, paid in zip(chances, after)) for player in (0, 1))

    assert value(root) == solution.values


def test_a_lock_is_answered_from_every_node_on():
    solution = hs.solve(hs.load("entry-deterrence"), locks={"2.1:fight": 1})
    assert (solution.strategy["1.1:enter"], solution.gains) == (0, (0, 0))


def test_a_hand_that_is_known_to_be_beaten_never_calls_or_raises():
    seat = {"bet": [1], "raise": [2]}
    spec = {"pot": 2, "deck": ["Q", "K"], "p1": seat | {"range": {"Q": 1}}, "p2": seat | {"range": {"K": 1}}}
    strategy = hs.solve(oracle.load(spec)).strategy
    assert strategy["Q:check,bet,fold"] == strategy["Q:bet,raise,fold"] == 1
    assert strategy["K:bet,fold"] == strategy["K:check,bet,raise,fold"] == 0
