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
            for sequence, cost in choices.costs(player, decision).items():
                if sequence not in taken and sequence not in choices.removed[player]:
                    yield Deviation(choices.game.addresses[player][sequence], figure(cost))
