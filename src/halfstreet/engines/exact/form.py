"""The sequence form, which the exact engine makes of a game and all its solvers read.

Here a sequence is one hand's own choices so far, numbered from the empty one, 0. A plan gives each sequence the
product of its choices' probabilities, which makes payoffs linear in each player's plan (von Stengel, "Efficient
computation of behavior strategies", 1996).
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, Vector, add, dot
from halfstreet.seats import Pair, Player, both

Behaviour: TypeAlias = Vector  # by sequence: the probability of its last choice
Plan: TypeAlias = Vector  # by sequence: the probability of all its choices
Behaviours: TypeAlias = Pair[Behaviour]


@dataclass(frozen=True)
class Payoff:
    """What each of a player's sequences earns, as a sparse linear function of the opponent's plan.

    Indices past the end of that plan name `sums`, each a function of the plan and of the sums before it. Running
    sums over ordered hands keep a showdown linear in the number of hands.
    """

    rows: Sequence[Row]
    sums: Sequence[Row] = ()

    def against(self, plan: Plan) -> list[Number]:
        known = list(plan)
        for row in self.sums:
            known.append(dot(row, known))
        return [dot(row, known) for row in self.rows]


@dataclass(frozen=True)
class Constraints:
    """One player's locks, on their sequences."""

    fixed: Row = field(default_factory=dict)  # sequence to the probability of its last choice
    quotas: Sequence[Row] = ()  # functions of the plan that must be zero

    def __bool__(self) -> bool:
        return bool(self.fixed or self.quotas)


@dataclass(frozen=True)
class SequenceForm:
    decisions: Pair[Sequence[Decision]]  # numbered in order, each after the one that leads to it
    money: Pair[Payoff]
    felt: Pair[Payoff]  # money with biases and altruism: what the players maximise
    constant_sum: bool  # of the felt payoffs
    endings: Pair[Payoff] | None = None  # without cards: pays 1 in every play, so it measures how likely a decision is
    locks: Pair[Constraints] = (Constraints(), Constraints())

    @cached_property
    def sizes(self) -> Pair[int]:
        """How many sequences each player has, the empty one included."""
        return both(lambda player: len(self.money[player].rows))

    def plan(self, player: Player, behaviour: Behaviour) -> list[Number]:
        plan = list(behaviour)
        for decision in self.decisions[player]:
            if decision.parent:
                for sequence in decision.sequences:
                    plan[sequence] *= plan[decision.parent]
        return plan

    def plans(self, behaviours: Behaviours) -> Pair[Plan]:
        return both(lambda player: self.plan(player, behaviours[player]))

    def choices(self, player: Player, plan: Plan) -> Row:
        """The behaviour behind a plan, at the decisions that the plan reaches."""
        return {
            sequence: plan[sequence] / reach
            for decision in self.decisions[player]
            if (reach := plan[decision.parent])
            for sequence in decision.sequences
        }

    def flows(self, player: Player) -> list[Row]:
        """For each decision, the function that is zero on plans: its actions less the sequence that leads to it."""
        return [{d.parent: -ONE} | dict.fromkeys(d.sequences, ONE) for d in self.decisions[player]]

    def lock_rows(self, player: Player) -> list[Row]:
        """The player's locks as functions that are zero on the plans that keep them."""
        locks = self.locks[player]
        rows = list(locks.quotas)
        for decision in self.decisions[player] if locks.fixed else ():
            for sequence in decision.sequences:
                if sequence in locks.fixed:
                    add(row := {sequence: ONE}, {decision.parent: -locks.fixed[sequence]})
                    rows.append(row)
        return rows


def earned(plan: Plan, payoffs: Vector) -> Number:
    """What a plan makes, given what each of its sequences earns."""
    return sum((reach * payoff for reach, payoff in zip(plan, payoffs) if reach), ZERO)


def values(payoffs: Pair[Payoff], plans: Pair[Plan]) -> Pair[Number]:
    return both(lambda player: earned(plans[player], payoffs[player].against(plans[1 - player])))
