"""Colour refinement, compiled. A colour is a scrambled 64-bit number.

A collision could only slow the search: its answer is judged in the whole game.
"""

from typing import Any, NamedTuple

import numpy as np

from halfstreet.engines.cfr.compiler import inlined, kernel
from halfstreet.engines.cfr.kernels import Array


class Classes(NamedTuple):
    """Of things with equal colours, numbered in the order in which they first appear."""

    of: Array  # by thing
    members: Array  # by class: its first thing


def classes(traits: Array, twins: Array, cards: Array, blocks: Array) -> tuple[Classes, Classes]:
    """Of hands, and of cards. A hand begins with its column of `traits` and its twin's, a card with its `blocks`."""
    hands, held = np.empty((2, len(twins)), np.uint64), np.empty((2, len(blocks)), np.uint64)
    held[0] = blocks.view(np.uint64)
    of_hands, of_cards = np.empty(hands.shape, np.intp), np.empty(held.shape, np.intp)
    slots = np.empty(2 * max(len(twins), len(blocks)), np.intp)
    count, kinds = _refine(traits, twins, cards, hands, held, of_hands, of_cards, slots)
    return Classes(of_hands[0], of_hands[1, :count]), Classes(of_cards[0], of_cards[1, :kinds])


@inlined
def _scrambled(value: Any) -> Any:
    for _ in range(2):
        value = (value ^ (value >> np.uint64(31)) ^ np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return value ^ (value >> np.uint64(31))


@inlined
def _number(colours: Array, found: Array, slots: Array) -> int:
    """Fill the two rows of `found` as `Classes`, by way of a hash table, and count the classes."""
    for slot in range(len(slots)):
        slots[slot] = -1
    count = 0
    for thing, colour in enumerate(colours):
        slot = int(np.intp(colour >> np.uint64(1))) % len(slots)
        while slots[slot] >= 0 and colours[found[1, slots[slot]]] != colour:
            slot = (slot + 1) % len(slots)
        if slots[slot] < 0:
            slots[slot], found[1, count] = count, thing
            count += 1
        found[0, thing] = slots[slot]
    return count


@kernel
def _refine(
    traits: Array, twins: Array, cards: Array, hands: Array, held: Array, of_hands: Array, of_cards: Array, slots: Array
) -> tuple[int, int]:
    """Colour a hand by its cards and a card by its hands, until a round splits no more cards."""
    first, coloured, colours, before = hands[0], hands[1], held[0], held[1]
    for hand in range(len(first)):
        first[hand] = 0
        for trait in range(len(traits)):
            first[hand] = _scrambled(first[hand] + traits[trait, hand])
    known, kinds = 0, _number(colours, of_cards, slots)
    while kinds > known:
        for card in range(len(colours)):
            before[card] = colours[card] = _scrambled(colours[card])
        for hand, twin in enumerate(twins):
            one, two = cards[hand, 0], cards[hand, 1]
            coloured[hand] = _scrambled(first[hand] + _scrambled(first[twin]) + before[one] + before[two])
            colours[one] += coloured[hand]
            colours[two] += coloured[hand]
        known, kinds = kinds, _number(colours, of_cards, slots)
    return _number(coloured, of_hands, slots), kinds
