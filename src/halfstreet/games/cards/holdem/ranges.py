"""Range text, as Pio, GTO+, Equilab and postflop-solver write it: `22+, A5s-A2s, AK, AsKs:0.5, [50]KQo[/50]`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from halfstreet.errors import InputError, at, quote, warn
from halfstreet.games.cards.holdem.deck import DECK, RANKS, SUITS, Combo, combo, spelled
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import Parameters, check_denominators, number, share
from halfstreet.numbers.rationals import ONE, Number

EVERY_HAND = frozenset(combinations(DECK, 2))

_ANY_SUITS = list(product(range(len(SUITS)), repeat=2))
_SUITINGS: dict[str, Sequence[tuple[int, ...]]] = {
    "": _ANY_SUITS,
    "s": [(one, two) for one, two in _ANY_SUITS if one == two],
    "o": [(one, two) for one, two in _ANY_SUITS if one != two],
    **{SUITS[one] + SUITS[two]: [(one, two)] for one, two in _ANY_SUITS},
}

_WORD = r"[^\s,;:\[\]+–—-]+"
_CARD = rf"(?i:[{RANKS}]|10)(?i:[{SUITS}♠♥♦♣♤♡♢♧])\ufe0f?"
_TOKEN = re.compile(
    rf"""\[(?P<tag>[^\[\]]{{0,40}})\]
    | (?P<hands>(?:{_CARD}\ {{1,9}}(?={_CARD}))? {_WORD} (?:\ {{0,9}}[–—-]\ {{0,9}}{_WORD} | \ {{0,9}}\+)?)
      (?:\ {{0,9}}:\ {{0,9}}(?P<weight>[^\s,;\[\]]+))? (?=[\s,;\[]|$)
    | [^\s,;]+""",
    re.VERBOSE,
)
_SHAPE = re.compile(rf"([{RANKS}])([{RANKS}])([so]?)|([{RANKS}])([{SUITS}])([{RANKS}])([{SUITS}])")
_DASH = re.compile("[–—-]")
_RANK, _SUITING = f"([{RANKS}])", f"([{SUITS}]{{2}}|[so]?)"
_SHORT_RUN = re.compile(f"{_RANK}{_RANK}{_SUITING}[–—-]{_RANK}{_SUITING}")
_ANY_KICKER = re.compile(f"([{RANKS[:-1]}])x{_SUITING}")
_SUITS_LAST = re.compile(f"{_RANK}{_RANK}([{SUITS}])([{SUITS}])")
_COMMA_IN_WEIGHT = re.compile(r"(?P<hands>[^\s,;:]{0,9} ?: ?)(?P<whole>[0-9]+),(?P<rest>[0-9]+%?)(?=[\s,;\[]|$)")
_BARE_WEIGHT = re.compile(r"(?:[01]|[0-9]*\.[0-9]+)(?:[eE]-[0-9]+)?")
_EXAMPLES = "Write hands like AA, 22+, JJ-44, A2s+, KQo, AK or AsKs, and weights like AA:0.5 or [50]AA[/50]."


class Item(NamedTuple):
    text: str
    combos: frozenset[Combo]
    weight: Number
    connectors: frozenset[Combo]  # what some programs take a plus like T9s+ for
    doubt: str  # the refusal, should that give another range


class Shape(NamedTuple):
    """Two ranks, as places in `RANKS`, and their suits: "s", "o", a letter for each card, or "" for any."""

    high: int
    low: int
    suits: str

    def __str__(self) -> str:
        high, low = RANKS[self.high], RANKS[self.low]
        return high + self.suits[0] + low + self.suits[1] if len(self.suits) == 2 else high + low + self.suits


def _combos(high: int, low: int, suits: str) -> list[Combo]:
    high, low = high * len(SUITS), low * len(SUITS)
    return [(DECK[high + one], DECK[low + two]) for one, two in _SUITINGS[suits] if high + one < low + two]


def read_range(written: object, parameters: Parameters | None = None) -> dict[Combo, Number]:
    """The weight of each hand in range text, in a list of such texts, or in a table of text to weight."""
    if written is None:
        return dict.fromkeys(EVERY_HAND, ONE)
    if isinstance(written, dict):
        items = [item for text, weight in written.items() for item in _weighed(text, weight, parameters)]
    else:
        text = halfwidth(", ".join(map(str, written if isinstance(written, list) else [written])))
        words = re.findall(r"[^\s,;]+", text)
        if len(words) > len(RANKS) and all(map(_BARE_WEIGHT.fullmatch, words)):
            return _listed(words)
        items = list(_items(text, parameters))
    weights = _weights(items)
    _check_pluses(items, weights)
    return weights


def _listed(words: Sequence[str]) -> dict[Combo, Number]:
    """Pio's bare weights: the 13×13 grid row by row, or every combo in its order, 2d2c 2h2c 2h2d 2s2c … AsAh."""
    places: list[Iterable[Combo]]
    if len(words) == len(RANKS) ** 2:
        cells = product(range(len(RANKS)), repeat=2)
        places = [_combos(min(cell), max(cell), "s" if cell[0] < cell[1] else "o") for cell in cells]
        warn("169 weights are read as the grid, row by row: AA, AKs, AQs, …. For another order, write range text.")
    elif len(words) == len(EVERY_HAND):
        rising = DECK[::-1]
        places = [[(high, low)] for place, high in enumerate(rising) for low in rising[:place]]
    else:
        raise InputError(f"has {len(words):,} bare weights, but Pio's lists have 169 or 1,326. Copy the whole list.")
    weights: dict[Combo, Number] = {}
    for place, (hands, word) in enumerate(zip(places, words), 1):
        with at(f"item {place}"):
            if weight := _weight(word, None):
                weights |= dict.fromkeys(hands, weight)
    return weights


def _check_pluses(items: Sequence[Item], weights: dict[Combo, Number]) -> None:
    """A plus with two meanings passes where both give the same range, as in `KQs+, AKs`."""
    if not (pluses := [item for item in items if item.doubt]):
        return
    with suppress(InputError):
        other = _weights(item._replace(combos=item.combos | item.connectors) for item in items)
        pluses = [item for item in pluses if any(other.get(hand) != weights.get(hand) for hand in item.connectors)]
    if pluses:
        raise InputError(pluses[0].doubt)


def _weighed(text: str, written: object, parameters: Parameters | None) -> list[Item]:
    with at(quote(text)):
        if (weight := share(written, parameters)) < 0:
            raise InputError(f"the weight {weight} is negative. Use zero or more.")
    return [item._replace(weight=item.weight * weight) for item in _items(text, parameters)]


def _items(text: str, parameters: Parameters | None) -> Iterator[Item]:
    bracket: Number | None = None  # the weight of the open [50]
    seen, place, named = set(), 0, cache(_hands)
    for token in _TOKEN.finditer(_with_points(halfwidth(text))):
        place += token["tag"] is None
        try:
            if token["tag"] is not None:
                bracket = _bracket(token["tag"].strip(), bracket)
            elif (key := (token[0], str(bracket))) not in seen:
                seen.add(key)
                weight = _weight(token["weight"], parameters) if token["weight"] else ONE
                weight = weight if bracket is None else weight * bracket
                combos, connectors, doubt = named(token["hands"] or token[0])
                yield Item(token[0], combos, weight, connectors, doubt and f"{_where(token, place)} {doubt}")
        except InputError as error:
            raise type(error)(f"{_where(token, place)} {error}") from None
    if bracket is not None:
        raise InputError("a weight in brackets is never closed. End its hands like [50]AA, KK[/50].")


def _where(token: re.Match[str], place: int) -> str:
    return f"{quote(token[0])} ({f'item {place}, ' * (token['tag'] is None)}character {token.start() + 1})"


def _with_points(text: str) -> str:
    """`AA:0,55` is no aces and the fives, unless a weight like `0,5`, which names no hand, shows decimal commas."""

    def names_a_hand(found: re.Match[str]) -> bool:
        return bool(_SHAPE.fullmatch(spelled(found["rest"])))

    def pointed(found: re.Match[str]) -> str:
        return found[0] if found["whole"] != "0" and names_a_hand(found) else found[0].replace(",", ".")

    commas = list(_COMMA_IN_WEIGHT.finditer(text)) if re.search(",[0-9]", text) else []
    if not all(map(names_a_hand, commas)):
        return _COMMA_IN_WEIGHT.sub(pointed, text)
    if first := next((found for found in commas if found["whole"] == "0"), None):
        warn(
            f"{quote(first[0])} is read as a weight of 0, and then the hand {first['rest']}. "
            f"For a decimal, write {pointed(first)}. For two items, put a space after the comma."
        )
    return text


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


def _hands(written: str) -> tuple[frozenset[Combo], frozenset[Combo], str]:
    """An item's combos, connectors and doubt."""
    if written.lower() in ("random", "any", "all", "100%"):
        return EVERY_HAND, frozenset(), ""
    hands = _in_full(spelled(written).replace(" ", ""))
    first, *last = map(_shape, _DASH.split(hands.removesuffix("+"), maxsplit=1))
    if not hands.endswith("+"):
        return _run(first, last[0] if last else first), frozenset(), ""
    if first.low != first.high + 1 or not first.high:
        return _run(first, _top(first)), frozenset(), ""
    top = Shape(0, 1, first.suits)
    doubt = f'has two common meanings. Write "{first}-{top}" for the connectors, or "{first}" alone.'
    return _run(first, first), _run(first, top), doubt


def _in_full(hands: str) -> str:
    """Short forms spelled out: `A5s-2s` is `A5s-A2s`, `Axs` is `A2s-AKs`, and `KQhh` is `KhQh`."""
    if run := _SHORT_RUN.fullmatch(hands):
        high, one, own, two, other = run.groups()
        hands = f"{high}{one}{own or other}-{high}{two}{other or own}"
    elif any_kicker := _ANY_KICKER.fullmatch(hands):
        high, own = any_kicker.groups()
        short, hands = hands, f"{high}2{own}-{high}{RANKS[RANKS.index(high) + 1]}{own}"
        if high != "A" or not own:
            warn(f"{quote(short)} is read as {hands}: x is a lower card. Add any other hands by name.")
    return _SUITS_LAST.sub(lambda found: "".join(found.group(1, 3, 2, 4)), hands)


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
        return Shape(0, 0, shape.suits)
    return Shape(shape.high, shape.high + 1, shape.suits)


def _run(one: Shape, two: Shape) -> frozenset[Combo]:
    """The hands from one shape to another: both cards step together, or only the kicker does."""
    top, bottom = sorted((one, two))
    together = top.low - top.high == bottom.low - bottom.high
    if top.suits != bottom.suits or not (together or top.high == bottom.high != top.low):
        raise InputError("is no run. Both ends need the same suits, and the same high card or gap: A9s-A6s, T9s-65s.")
    steps = range(bottom.low - top.low + 1)
    return frozenset().union(*[_combos(top.high + step * together, top.low + step, top.suits) for step in steps])


def _weights(items: Iterable[Item]) -> dict[Combo, Number]:
    """Programs differ on whether the first or the last mention of a hand counts. Here an exception beats its rule."""
    distinct: dict[frozenset[Combo], Item] = {}
    for item in items:
        if (known := distinct.setdefault(item.combos, item)).weight != item.weight:
            raise _clash(known, item)
    check_denominators(item.weight for item in distinct.values())
    narrowest: dict[Combo, Item] = {}
    for item in sorted(distinct.values(), key=lambda item: len(item.combos)):
        shared = {hand: narrowest[hand] for hand in sorted(narrowest.keys() & item.combos)}
        for exception in shared.values():
            if exception.weight != item.weight and not exception.combos < item.combos:
                raise _clash(exception, item)
        narrowest |= dict.fromkeys(item.combos, item) | shared
    return {hand: item.weight for hand, item in narrowest.items() if item.weight}


def _clash(one: Item, two: Item) -> InputError:
    hand = "".join(min(one.combos & two.combos))
    return InputError(f"{quote(one.text)} and {quote(two.text)} give {hand} different weights. Keep one.")
