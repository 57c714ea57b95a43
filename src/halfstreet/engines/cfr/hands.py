"""Ranges as arrays, and the merging of hands that nothing in the game tells apart.

Two hands are interchangeable if they have the same strength, weight and locks, and rule out equal parts of every class
of opposing hands. Colour refinement finds those classes with no knowledge of suits: a card is coloured by the hands
that hold it, and a hand by its cards, until no more colours split. Full ranges on a board without a flush come to 91.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from halfstreet.engines.cfr.kernels import Array, Boards, Range
from halfstreet.engines.cfr.lanes import WIDTH
from halfstreet.games.cards.boards import Board
from halfstreet.games.cards.ranked import Cards
from halfstreet.numbers.rationals import Vector
from halfstreet.seats import PLAYERS, Pair, Player, T, both


def ranges(dealt: Cards) -> Pair[Range]:
    """The hands with their own weights, in the cards' `order`. Cards 0 and 1 are the blanks."""
    ordered = (map(hands.__getitem__, order) for hands, order in zip(dealt.ranges, dealt.order))
    _, strengths, exact, held, copies = zip(*(zip(*hands) for hands in ordered))
    weights, size = both(lambda player: floats(exact[player])), len(held[0][0])
    names = both(lambda player: list(chain.from_iterable(held[player])))
    numbers = {card: number for number, card in enumerate(dict.fromkeys(names[0] + names[1]), 2)}
    blocks, cards = np.zeros(2 + len(numbers)), both(lambda player: np.tile([0, 1], (len(weights[player]), 1)))
    for player in PLAYERS:
        cards[player][:, :size] = _looked_up(numbers, names[player], int).reshape(len(weights[player]), size)
        blocks[cards[player][:, :size]] = 1 / np.array(copies[player])[:, None]
    every = sorted({*strengths[0], *strengths[1]})

    def of(player: Player) -> Range:
        twins, twin_weights = np.zeros(len(weights[player]), int), np.zeros(len(weights[player]))
        if size == 2:
            pairs = np.zeros((2, len(blocks), len(blocks)))
            pairs[:, *cards[1 - player].T] = np.arange(len(weights[1 - player])), weights[1 - player]
            twins, twin_weights = pairs[:, *cards[player].T]
        levels = np.append(np.searchsorted(strengths[player], every), len(twins))
        return _range(weights[player], cards[player], blocks, twins, twin_weights, levels)

    return both(of)


def boards(later: Sequence[Board], first: Pair[Range], columns: Pair[Array]) -> Pair[Boards]:
    """`columns` are those of the `first` ranges, by hand of the game."""
    sides = [ranges(board.cards) for board in later]

    def of(player: Player) -> Boards:
        if not sides:
            nothing = (*first[player], first[player].twins, first[player].weights)
            return Boards._make(np.empty((0, *part.shape), part.dtype) for part in nothing)
        *parts, levels = zip(*(side[player] for side in sides))
        most, orders = max(map(len, levels)), [board.cards.order[player] for board in later]
        evened = np.array([each[np.minimum(np.arange(most), len(each) - 1)] for each in levels])
        left = np.array([floats(board.left[player])[order] for board, order in zip(later, orders)])
        return Boards._make([*map(np.array, parts), evened, columns[player][np.array(orders)].astype(np.uint32), left])

    return both(of)


def opposition(own: Range, other: Range) -> Array:
    """By hand, the opposing weight that its cards leave."""
    blocked = np.bincount(other.cards.ravel(), other.weights.repeat(2), len(own.blocks)) * own.blocks
    met: Array = other.weights.sum() - blocked[own.cards[:, 0]] - blocked[own.cards[:, 1]] + own.twin_weights
    return met


class Merger(NamedTuple):
    ranges: Pair[Range]
    classes: Pair[Array]  # by hand of the whole range, fillers too
    members: Pair[Array]  # by class, fillers too: one of its hands


def merge(whole: Pair[Range], marks: Pair[Array]) -> Merger:
    """The ranges in which each class of hands is one hand. Hands with different `marks` stay apart."""
    counts = both(lambda player: int(whole[player].levels[-1]))
    own = both(lambda player: _first_colours(whole[player], marks[player]))

    def with_twin(player: Player) -> Array:
        twins, weights = whole[player].twins[: counts[player]], whole[player].twin_weights[: counts[player]]
        return _hash(own[player] + np.uint64(player) + _hash(own[1 - player][twins] * (weights > 0)))

    cards = np.concatenate([whole[player].cards[: counts[player]] for player in PLAYERS]).T.astype(np.intp)
    hand_colours, card_colours = _refine(np.concatenate(both(with_twin)), cards, whole[0].blocks.view(np.uint64))
    _, examples, kinds, sizes = np.unique(card_colours, return_index=True, return_inverse=True, return_counts=True)
    members, classes = zip(*map(_classes, np.split(hand_colours, counts[:1])))

    def of(player: Player) -> Range:
        hands, kept = whole[player], members[player]
        return _range(
            np.bincount(classes[player], hands.weights[: counts[player]]),
            kinds[hands.cards[kept]],
            hands.blocks[examples] / sizes,
            classes[1 - player][hands.twins[kept]],
            hands.twin_weights[kept],
            np.searchsorted(kept, hands.levels),
        )

    return Merger(both(of), both(lambda p: _filled(classes[p])), both(lambda p: _filled(members[p])))


def marks(*tables: Array) -> Array:
    """For each hand, a number that differs wherever its column of some table does."""
    rows = np.concatenate(tables, dtype=np.float64).view(np.uint64)
    found: Array = _hash(rows + _hash(np.arange(len(rows), dtype=np.uint64))[:, None]).sum(axis=0)
    return found


def _first_colours(hands: Range, marks: Array) -> Array:
    """By hand, without the fillers: its weight, mark and strength as one number."""
    strengths = np.repeat(np.arange(len(hands.levels) - 1, dtype=np.uint64), np.diff(hands.levels))
    return _hash(_hash(hands.weights.view(np.uint64) + _hash(marks))[: len(strengths)] + 2 * strengths)


def _refine(hands: Array, cards: Array, colours: Array) -> Pair[Array]:
    """The colours of hands and of cards, once a round splits no more cards."""
    before = 0
    while (count := len(set(colours.tolist()))) > before:
        before = count
        colours = _hash(colours)
        coloured = _hash(hands + colours[cards[0]] + colours[cards[1]])
        for place in cards:
            np.add.at(colours, place, coloured)
    return coloured, colours


def _classes(colours: Array) -> Pair[Array]:
    """Each class's first hand, and each hand's class. The classes keep the order of strength."""
    _, firsts, found = np.unique(colours, return_index=True, return_inverse=True)
    members = np.sort(firsts)
    return members, np.searchsorted(members, firsts)[found]


def _hash(values: Array) -> Array:
    """Scrambled 64-bit numbers. A collision could only slow the search: its answer is judged in the whole game."""
    for _ in range(2):
        values = (values ^ (values >> 31) ^ 1) * 0x9E3779B97F4A7C15
    return values


def floats(numbers: Vector) -> Array:
    """Ranges repeat a few weights, and converting an exact number is slow."""
    identities = list(map(id, numbers))
    distinct = {identity: float(number) for identity, number in dict(zip(identities, numbers)).items()}
    return _looked_up(distinct, identities, float)


def _looked_up(table: Mapping[T, object], keys: Sequence[T], kind: type) -> Array:
    return np.fromiter(map(table.__getitem__, keys), kind, len(keys))


def _range(weights: Array, cards: Array, blocks: Array, twins: Array, twin_weights: Array, levels: Array) -> Range:
    indices = [_filled(part).astype(np.uint32) for part in (cards, twins)]
    return Range(_filled(weights), indices[0], blocks, indices[1], _filled(twin_weights), levels.astype(np.uint32))


def _filled(by_hand: Array) -> Array:
    return np.concatenate([by_hand, np.zeros((-len(by_hand) % WIDTH, *by_hand.shape[1:]), by_hand.dtype)])
