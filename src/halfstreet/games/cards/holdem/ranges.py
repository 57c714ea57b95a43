"""Range text, as Pio, GTO+, Equilab and postflop-solver write it: `22+, A5s-A2s, AK, AsKs:0.5, [50]KQo[/50]`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote
from halfstreet.games.cards.holdem.deck import DECK, RANKS, SUITS, Combo, combo, spelled
from halfstreet.numbers.expressions import Parameters, check_denominators, number, share
from halfstreet.numbers.rationals import ONE, Number

EVERY_HAND = frozenset(combinations(DECK, 2))

_WORD = r"[^\s,;:\[\]+–—-]+"
_TOKEN = re.compile(
    rf"""\[(?P<tag>[^\[\]]{{0,40}})\]
    | (?P<hands>{_WORD} (?:\ {{0,9}}[–—-]\ {{0,9}}{_WORD} | \ {{0,9}}\+)?)
      (?:\ {{0,9}}:\ {{0,9}}(?P<weight>[^\s,;\[\]]+))? (?=[\s,;\[]|$)
    | [^\s,;]+""",
    re.VERBOSE,
)
_SHAPE = re.compile(rf"([{RANKS}])([{RANKS}])([so]?)|([{RANKS}])([{SUITS}])([{RANKS}])([{SUITS}])")
_EXAMPLES = "Write hands like AA, 22+, JJ-44, A2s+, KQo, AK or AsKs, and weights like AA:0.5 or [50]AA[/50]."


class Item(NamedTuple):
    text: str
    combos: frozenset[Combo]
    weight: Number


class Shape(NamedTuple):
    """Two ranks, as places in `RANKS`, and their suits: "s", "o", a letter for each card, or "" for any."""

    high: int
    low: int
    suits: str

    def combos(self) -> Iterator[Combo]:
        for one, two in product(SUITS, SUITS):
            cards = RANKS[self.high] + one, RANKS[self.low] + two
            if cards[0] != cards[1] and self.suits in ("", "s" if one == two else "o", one + two):
                yield combo(*cards)

    def __str__(self) -> str:
        high, low = RANKS[self.high], RANKS[self.low]
        return high + self.suits[0] + low + self.suits[1] if len(self.suits) == 2 else high + low + self.suits


def read_range(written: object, parameters: Parameters | None = None) -> dict[Combo, Number]:
    """The weight of each hand in range text, in a list of such texts, or in a table of text to weight."""
    if written is None:
        return dict.fromkeys(EVERY_HAND, ONE)
    items: Iterator[Item]
    if isinstance(written, dict):
        items = (item for text, weight in written.items() for item in _weighed(text, weight, parameters))
    else:
        items = _items(", ".join(map(str, written if isinstance(written, list) else [written])), parameters)
    return {hand: weight for hand, weight in _weights(items).items() if weight}


def _weighed(text: str, written: object, parameters: Parameters | None) -> list[Item]:
    with at(quote(text)):
        if (weight := share(written, parameters)) < 0:
            raise InputError(f"the weight {weight} is negative. Use zero or more.")
    return [item._replace(weight=item.weight * weight) for item in _items(text, parameters)]


def _items(text: str, parameters: Parameters | None) -> Iterator[Item]:
    bracket: Number | None = None  # the weight of the open [50]
    seen, place = set(), 0
    for token in _TOKEN.finditer(text):
        place += token["tag"] is None
        try:
            if token["tag"] is not None:
                bracket = _bracket(token["tag"].strip(), bracket)
            elif (key := (token[0], str(bracket))) not in seen:
                seen.add(key)
                weight = _weight(token["weight"], parameters) if token["weight"] else ONE
                hands = _combos(token["hands"] or token[0])
                yield Item(token[0], hands, weight if bracket is None else weight * bracket)
        except InputError as error:
            item = f"item {place}, " * (token["tag"] is None)
            raise type(error)(f"{quote(token[0])} ({item}character {token.start() + 1}) {error}") from None
    if bracket is not None:
        raise InputError("a weight in brackets is never closed. End its hands like [50]AA, KK[/50].")


def _weight(written: str, parameters: Parameters | None) -> Number:
    with at("has a bad weight"):
        weight = share(written, parameters)
    if not 0 <= weight <= 1:
        raise InputError("has a weight outside 0 to 1. Write a half as 0.5 or 50%.")
    return weight


def _bracket(tag: str, opened: Number | None) -> Number | None:
    """The weight that is in force after `[tag]`."""
    if not (match := re.fullmatch(r"(/?) *([0-9]+[.,]?[0-9]*|\.[0-9]+)? *%?", tag)) or not any(match.groups()):
        raise InputError("is no weight. Write a percentage, like [50]AA[/50].")
    weight = number(match[2].replace(",", ".")) / 100 if match[2] else opened
    if match[1]:
        if opened is None or weight != opened:
            raise InputError("closes a weight that is not open. Write both ends alike, like [50]AA[/50].")
        return None
    if opened is not None:
        raise InputError("opens a weight inside another. Close that one first, like [50]AA[/50].")
    if weight is None or weight > 1:
        raise InputError("is more than 100%. Write a percentage, like [50]AA[/50].")
    return weight


def _combos(text: str) -> frozenset[Combo]:
    if text.lower() in ("random", "any", "all", "100%"):
        return EVERY_HAND
    hands = spelled(text).replace(" ", "")
    first, *last = map(_shape, re.split("[–—-]", hands.removesuffix("+"), maxsplit=1))
    return _run(first, _top(first) if hands.endswith("+") else last[0] if last else first)


def _shape(text: str) -> Shape:
    if not (match := _SHAPE.fullmatch(text)):
        raise InputError(f"is no hand or run of hands. {_EXAMPLES}")
    if match[1]:
        high, low = sorted(map(RANKS.index, match.group(1, 2)))
        if high == low and match[3] == "s":
            raise InputError(f"is a pair, which cannot be suited. Write {text[:2]}.")
        return Shape(high, low, match[3])
    if text[:2] == text[2:]:
        raise InputError(f"holds {text[:2]} twice, and the deck has only one. Change a suit.")
    one, two = combo(text[:2], text[2:])
    return Shape(RANKS.index(one[0]), RANKS.index(two[0]), one[1] + two[1])


def _top(shape: Shape) -> Shape:
    """Where a plus ends: a pair rises to aces, and a kicker to just below its high card."""
    if shape.high == shape.low:
        return shape._replace(high=0, low=0)
    if shape.low == shape.high + 1 and shape.high:
        connectors = f"{shape}-{shape._replace(high=0, low=1)}"
        raise InputError(f'has two common meanings. Write "{connectors}" for the connectors, or "{shape}" alone.')
    return shape._replace(low=shape.high + 1)


@cache
def _run(one: Shape, two: Shape) -> frozenset[Combo]:
    """The hands from one shape to another: both cards step together, or only the kicker does."""
    top, bottom = sorted((one, two))
    together = top.low - top.high == bottom.low - bottom.high
    if top.suits != bottom.suits or not (together or top.high == bottom.high != top.low):
        raise InputError("is no run. Both ends need the same suits, and the same high card or gap: A9s-A6s, T9s-65s.")
    steps = range(bottom.low - top.low + 1)
    shapes = (top._replace(high=top.high + step * together, low=top.low + step) for step in steps)
    return frozenset(hand for shape in shapes for hand in shape.combos())


def _weights(items: Iterable[Item]) -> dict[Combo, Number]:
    """Programs differ on whether the first or the last mention of a hand counts. Here an exception beats its rule."""
    distinct: dict[frozenset[Combo], Item] = {}
    for item in items:
        if (known := distinct.setdefault(item.combos, item)).weight != item.weight:
            raise _clash(known, item)
    check_denominators(item.weight for item in distinct.values())
    mentions: dict[Combo, list[Item]] = defaultdict(list)
    for item in sorted(distinct.values(), key=lambda item: len(item.combos)):
        for hand in item.combos:
            mentions[hand].append(item)
    for _, (narrowest, *others) in sorted(mentions.items()):
        for other in others:
            if other.weight != narrowest.weight and not narrowest.combos < other.combos:
                raise _clash(narrowest, other)
    return {hand: found[0].weight for hand, found in mentions.items()}


def _clash(one: Item, two: Item) -> InputError:
    hand = "".join(min(one.combos & two.combos))
    return InputError(f"{quote(one.text)} and {quote(two.text)} give {hand} different weights. Keep one.")
