"""That no deviation gains, and the deviations that come closest."""

from collections.abc import Iterator

from halfstreet.numbers.rationals import figure
from halfstreet.seats import PLAYERS, both
from halfstreet.strategy.solution import Solution
from halfstreet.study.explain.choices import Choices
from halfstreet.study.explain.steps import Deviation, Proof

_MOST_DEVIATIONS = 4


def proof(solution: Solution, choices: Choices | None = None) -> Proof:
    earns = solution.felt_values
    deviations = sorted(_deviations(choices), key=lambda deviation: deviation.cost) if choices else []
    return Proof(earns, both(lambda player: earns[player] + solution.gains[player]), deviations[:_MOST_DEVIATIONS])


def _deviations(choices: Choices) -> Iterator[Deviation]:
    for player in PLAYERS:
        for decision, taken in choices.live(player):
            costs = choices.costs(player, decision)
            if any(sequence in costs for sequence in taken):  # Otherwise the locks leave nothing to switch from.
                untried = (s for s in costs if s not in taken and s not in choices.removed[player])
                yield from (Deviation(choices.addresses[player][s], figure(costs[s])) for s in untried)
