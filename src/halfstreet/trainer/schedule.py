"""When a topic comes back: FSRS, which asks again when the chance of recall has fallen to 90%.

J. Ye, J. Su and Y. Cao, "A Stochastic Shortest Path Algorithm for Optimizing Spaced Repetition Scheduling", 2022.
"""

from datetime import datetime
from typing import NamedTuple


class Memory(NamedTuple):
    """How well a topic is known."""

    stability: float  # days until the chance of recall is 90%
    difficulty: float  # from 1 to 10
    reviewed: datetime
    due: datetime


def review(memory: Memory | None, grade: str, now: datetime) -> Memory:
    """The memory after one more answer."""
    from fsrs import Card, Rating, Scheduler, State

    # A drill itself repeats what was missed, so the scheduler needs no steps of minutes.
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    rating = {"right": Rating.Good, "close": Rating.Hard, "wrong": Rating.Again}[grade]
    card = Card(0, due=now)
    if memory:
        card = Card(0, State.Review, None, memory.stability, memory.difficulty, memory.due, memory.reviewed)
    card, _ = scheduler.review_card(card, rating, now)
    assert card.stability is not None and card.difficulty is not None
    return Memory(card.stability, card.difficulty, now, card.due)
