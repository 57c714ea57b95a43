"""Boards by texture, the 1,755 flops that differ by more than suits, and a few flops that stand for them all.

The few are a stratified sample. All flops are put in order of texture and cut into strata of about equal weight. Each
stratum hands its weight to one of its flops, chosen so that every rank and every texture comes about as often in the
sample as among all flops.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from halfstreet.games.cards.holdem.deck import DECK, RANKS, SUITS, Card, Combo, combo

Board: TypeAlias = tuple[Card, ...]

_ROUNDS = 4  # of choosing each stratum's flop anew, given the others


class Texture(NamedTuple):
    pairing: str
    suits: str
    connectedness: str
    high_card: str


TEXTURES = {
    "pairing": ("unpaired", "paired", "trips"),
    "suits": ("rainbow", "two-tone", "no flush", "flush possible", "monotone"),
    "connectedness": ("disconnected", "semi-connected", "connected"),
    "high card": ("ace", "king", "queen", "jack", "ten", "nine or lower"),
}


def texture(board: Board) -> Texture:
    ranks = Counter(_ranks(board))
    return Texture(
        TEXTURES["pairing"][min(max(ranks.values()), 3) - 1],
        _suits(board),
        _connectedness(set(ranks)),
        TEXTURES["high card"][min(*ranks, 5)],
    )


def _suits(board: Board) -> str:
    most = max(Counter(card[1] for card in board).values())
    if most >= 3:
        return "monotone" if most == len(board) else "flush possible"
    return "no flush" if len(board) == 5 else "two-tone" if most == 2 else "rainbow"


def _connectedness(ranks: set[int]) -> str:
    """Connected where somebody can hold a straight, and semi-connected where two ranks are at most two apart."""
    ranks = ranks | {len(RANKS)} if 0 in ranks else ranks  # The ace is also low.

    def most_within(width: int) -> int:
        return max(sum(top <= rank < top + width for rank in ranks) for top in ranks)

    return "connected" if most_within(5) >= 3 else "semi-connected" if most_within(3) >= 2 else "disconnected"


@cache
def every_flop() -> Mapping[Board, int]:
    """Each with the number of the 22,100 flops that it stands for, from the aces down."""
    alike: dict[tuple[str, ...], list[Board]] = {}
    for flop in combinations(DECK, 3):
        by_suit = ("".join(card[0] for card in flop if card[1] == suit) for suit in SUITS)
        alike.setdefault(tuple(sorted(by_suit)), []).append(flop)
    return {flops[0]: len(flops) for flops in sorted(alike.values(), key=lambda flops: _ranks(flops[0]))}


def representative_flops(count: int) -> Mapping[Board, int]:
    """`count` of `every_flop`, whose weights also add up to 22,100."""
    flops = every_flop()
    traits = {flop: {*texture(flop), *(card[0] for card in flop)} for flop in flops}
    strata = list(_strata(sorted(flops, key=texture), count))
    chosen: list[Mapping[Board, int]] = [{flop: flops[flop] for flop in stratum} for stratum in strata]
    excess: Counter[str] = Counter()  # each trait's weight in `chosen`, less its weight among all flops

    def add(weights: Mapping[Board, int], times: int) -> None:
        for flop, weight in weights.items():
            excess.update(dict.fromkeys(traits[flop], times * weight))

    def best(stratum: Sequence[Board]) -> Mapping[Board, int]:
        """The flop that adds least to the sum of the squared excesses."""
        weight = sum(flops[flop] for flop in stratum)
        return {min(stratum, key=lambda flop: sum(2 * excess[trait] + weight for trait in traits[flop])): weight}

    for _ in range(_ROUNDS):
        for place, stratum in enumerate(strata):
            add(chosen[place], -1)
            chosen[place] = best(stratum)
            add(chosen[place], 1)
    weights = {flop: weight for one in chosen for flop, weight in one.items()}
    return {flop: weights[flop] for flop in flops if flop in weights}


def _strata(flops: Sequence[Board], count: int) -> Iterator[list[Board]]:
    weights, waiting = every_flop(), list(reversed(flops))
    rest = sum(weights.values())
    for left in range(count, 0, -1):
        stratum, weight = [waiting[-1]], weights[waiting.pop()]
        while len(waiting) >= left and (weight + weights[waiting[-1]] / 2) * left <= rest:
            stratum.append(waiting.pop())
            weight += weights[stratum[-1]]
        rest -= weight
        yield stratum


def _ranks(board: Board) -> list[int]:
    return [RANKS.index(card[0]) for card in board]


def favours_a_suit(weights: Mapping[Combo, object]) -> bool:
    """Whether a range changes when the suits are renamed."""
    renamings = (str.maketrans(SUITS, "".join(suits)) for suits in permutations(SUITS))
    return any(
        weights.get(combo(one.translate(renaming), two.translate(renaming))) != weight
        for renaming in renamings
        for (one, two), weight in weights.items()
    )
