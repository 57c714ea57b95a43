"""Cards as people type them: `kh`, `10`, `T`, `K♥`, `king`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from halfstreet.errors import InputError, quote
from halfstreet.keyboard import halfwidth

Rank: TypeAlias = int  # from 0, the ace
Typed: TypeAlias = str | int | Iterable[str | int]  # cards as a caller may give them

ACE: Rank = 0
USUAL_RANKS = 13

_NAMES = "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"
_PIPS = {"ace": 1, "ten": 10, "jack": 11, "queen": 12, "king": 13, "a": 1, "t": 10, "j": 11, "q": 12, "k": 13}
_SUITS = dict(zip("shdc♠♥♦♣♤♡♢♧", "♠♥♦♣" * 3))
_RANK, _SUIT = f"{'|'.join(_PIPS)}|[0-9]{{1,4}}", f"[{''.join(_SUITS)}]"
_CARD = re.compile(f"({_RANK})({_SUIT})?")
_SUITED_RUN = re.compile(f"(?:(?:{_RANK}){_SUIT})+")
_EMOJI_STYLE = str.maketrans("", "", "\ufe0e\ufe0f")  # Phones put one after a suit.


class Card(NamedTuple):
    rank: Rank
    suit: str  # empty where none was named


def name(rank: Rank, ranks: int) -> str:
    """A deck with more ranks than the usual one has no court cards, only numbers."""
    return _NAMES[rank] if ranks <= USUAL_RANKS else str(rank + 1)


def words(typed: Typed) -> Iterator[str]:
    for part in [typed] if isinstance(typed, str | int) else typed:
        yield from re.findall(r"[^\s,;]+", halfwidth(str(part)))


def read(typed: Typed, ranks: int) -> list[Card]:
    return [card for word in words(typed) for card in _cards(word, ranks)]


def _cards(word: str, ranks: int) -> list[Card]:
    """One card, or several run together with their suits, as in `AhKd`."""
    text = word.translate(_EMOJI_STYLE).lower()
    found = _CARD.findall(text) if _CARD.fullmatch(text) or _SUITED_RUN.fullmatch(text) else []
    cards = [Card((_PIPS.get(rank) or int(rank)) - 1, _SUITS.get(suit, "")) for rank, suit in found]
    if not cards or not all(0 <= card.rank < ranks for card in cards):
        lowest, highest = name(ACE, ranks), name(ranks - 1, ranks)
        raise InputError(
            f"unknown card {quote(word)}. Write a rank from {lowest} to {highest}, "
            f"with a suit if you like: {highest}, {highest.lower()}h or {highest}♥."
        )
    return cards
