"""A million hands of Kuhn poker, against the loop that a student would write."""

import math
import random
from collections.abc import Iterator

from benchmarks.timing import Comparison, seconds
from halfstreet.formats.games import load
from halfstreet.study.simulation.simulate import simulate
from halfstreet.study.solve import solve

HANDS = 1_000_000
DECK = "Q", "K", "A"


def plain_loop(strategy: dict[str, float], hands: int) -> tuple[float, float]:
    """Player 1's mean and its standard error."""
    bet, call, stab, check_call = (
        [strategy[f"{card}:{line}"] for card in DECK] for line in ("bet", "bet,call", "check,bet", "check,bet,call")
    )
    won = squares = 0
    for _ in range(hands):
        first, second = random.sample(range(3), 2)
        showdown = 1 if first > second else -1
        if random.random() < bet[first]:
            payoff = 2 * showdown if random.random() < call[second] else 1
        elif random.random() < stab[second]:
            payoff = 2 * showdown if random.random() < check_call[first] else -1
        else:
            payoff = showdown
        won += payoff
        squares += payoff * payoff
    return won / hands, math.sqrt((squares - won * won / hands) / (hands - 1) / hands)


def comparisons() -> Iterator[Comparison]:
    solution = solve(load("kuhn"))
    strategy = {address: float(chance) for address, chance in solution.strategy.items()}
    ours, (mean, error) = simulate(solution, rounds=HANDS), plain_loop(strategy, HANDS)
    assert abs(ours.mean - mean) < 6 * math.hypot(ours.standard_error, error), "the two must play the same game"
    yield Comparison(
        "a million simulated hands of Kuhn poker",
        "a plain Python loop",
        seconds(lambda: simulate(solution, rounds=HANDS), repeats=20),
        seconds(lambda: plain_loop(strategy, HANDS), repeats=3, warm=False),
        at_least=20,
    )
