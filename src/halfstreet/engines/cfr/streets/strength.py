"""How the hands of two ranges rank on many boards, with few calls of the evaluator."""

import numpy as np
from phevaluator.evaluator import evaluate_cards

from halfstreet.engines.cfr.streets.spec import Array, Card

_KINDS = 7462  # of hand, which phevaluator numbers from the royal flush down
_SHAPES = 26  # of a card: its rank, and whether it is of the suit that can make a flush


class Strengths:
    """Suits count only where three cards of the board share one, so most boards rank the hands as some other does."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, ...], Array] = {}

    def of(self, board: tuple[Card, ...], combos: Array) -> Array:
        """Higher is better. No hand may hold a card of the board."""
        suits = [card % 4 for card in board]
        flush = next((suit for suit in suits if suits.count(suit) >= 3), -1)
        key = tuple(sorted(card // 4 * 2 + (card % 4 == flush) for card in board))
        if (known := self._known.get(key)) is None:
            known = self._known[key] = np.full(_SHAPES * _SHAPES, -1, np.int16)
        one, two = (combos // 4 * 2 + (combos % 4 == flush)).T
        shapes = one * _SHAPES + two
        if len(new := np.flatnonzero(known[shapes] < 0)):
            examples = dict(zip(shapes[new].tolist(), combos[new].tolist()))
            known[list(examples)] = [_KINDS - evaluate_cards(*board, *hand) for hand in examples.values()]
        found: Array = known[shapes]
        return found
