"""What a hand holds on a flop or turn, in the words of the table."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from halfstreet.games.cards.holdem.deck import RANKS, SUITS, Card

Holding: TypeAlias = Literal["two pair+", "top pair+", "low pair", "draw", "nothing"]
HOLDINGS: tuple[Holding, ...] = get_args(Holding)

_STRAIGHTS = [set((RANKS + "A")[top : top + 5]) for top in range(10)]


def holding(hand: Sequence[Card], board: Sequence[Card]) -> Holding:
    """The first that fits. A pair or a draw that lies on the board alone counts for nobody."""
    own, shown = ([card[0] for card in cards] for cards in (hand, board))
    lacking, hits = _lacking([*hand, *board], board), sum(map(shown.count, own))
    full_house = own[0] == own[1] and max(map(shown.count, shown)) >= 3
    if not lacking or hits >= 2 or full_house:
        return "two pair+"
    if hits or own[0] == own[1]:
        paired = next((rank for rank in own if rank in shown), own[0])
        return "top pair+" if RANKS.index(paired) <= min(map(RANKS.index, shown)) else "low pair"
    return "draw" if lacking == 1 else "nothing"


def _lacking(cards: Sequence[Card], board: Sequence[Card]) -> int:
    """The fewest cards that would make a straight or a flush to which the hand adds something."""
    return min(own for own, alone in [*zip(_gaps(cards), _gaps(board)), (2, 3)] if own < alone)


def _gaps(cards: Sequence[Card]) -> list[int]:
    ranks, suits = {card[0] for card in cards}, [card[1] for card in cards]
    return [*(len(straight - ranks) for straight in _STRAIGHTS), *(max(5 - suits.count(suit), 0) for suit in SUITS)]
