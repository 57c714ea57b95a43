"""A poker file's deck or hands, and the ranges within them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from halfstreet import limits
from halfstreet.errors import InputError, at, quote, warn
from halfstreet.formats.toml.rules import not_negative
from halfstreet.games.cards.ranked import Hand
from halfstreet.games.names import Names
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import Parameters, check_denominators, count, share
from halfstreet.numbers.rationals import ONE
from halfstreet.seats import Player

# Names that have an order of their own, weakest first.
_ORDERS = [
    {name: strength for strength, names in enumerate(order.split()) for name in names.split("/")}
    for order in (
        "2 3 4 5 6 7 8 9 t/10/ten j/jack q/queen k/king a/ace",
        "air/bluff/weak/low/bad/lose/loser/弱/小/空气 "
        "bluffcatcher/catcher/medium/middle/mid/中 nuts/value/strong/high/good/win/winner/强/大/坚果",
    )
]


def read_cards(written: object, values: Parameters, shared: bool) -> list[Hand]:
    """The hands, weakest first. From a `shared` deck each takes its card away."""
    if isinstance(written, str) and re.search(r",(?!\d{3})", halfwidth(written)):
        written = _apart(written)
    if isinstance(written, list):
        limits.HANDS.check(len(written))
        names = list(map(hand_name, written))
        _doubt_order(list(dict.fromkeys(names)))
    else:
        limits.HANDS.check(size := count(written, values))
        names = [str(card) for card in range(1, size + 1)]
    if len(names) < 1 + shared:
        raise InputError("needs a card for each player. List them, weakest first.")
    return [
        Hand(name, strength, ONE * copies, (name,) * shared, copies)
        for strength, (name, copies) in enumerate(Counter(names).items())
    ]


def _apart(text: str) -> list[str]:
    return [name for name in re.split("[,，、]", text) if name.strip()]


def _doubt_order(names: list[str]) -> None:
    """Warn where the names themselves say that the list is not weakest first."""
    words = [re.sub(r"[\s_-]", "", halfwidth(name).lower()) for name in names]
    ranks = [re.sub(r"\A([akqjt2-9]|10)(?:\1|[shdc♠♥♦♣])\Z", r"\1", word) for word in words]  # KK and Kh are kings.
    if ranks[:2] in (["a", "2"], ["ace", "2"]):
        ranks[0] = "2"  # The ace is low.
    strengths = next(([order[rank] for rank in ranks] for order in _ORDERS if order.keys() >= set(ranks)), [])
    if all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        strengths = list(map(int, words))
    if falls := [place for place, (one, two) in enumerate(pairwise(strengths)) if one > two]:
        beats = f"{quote(names[falls[-1] + 1])} beats {quote(names[falls[-1]])}"
        warn(f"is read weakest first, so {beats}. If that is not meant, list the best hand last.")


def hand_name(written: object) -> str:
    if isinstance(written, bool) or not isinstance(written, str | int) or not str(written).strip():
        raise InputError(f'{quote(written)} is no name for a hand. Write one like "K" or 7.')
    return " ".join(str(written).split())


def read_range(cards: Sequence[Hand], written: object, player: Player, values: Parameters) -> list[Hand]:
    if written is None:
        return list(cards)
    names = Names("hand", {card.name: card.name for card in cards})
    with at(f"p{player + 1}.range"):
        if isinstance(written, dict):
            weights = {
                names.find(name): not_negative(share(weight, values), f"the weight of {quote(name)}")
                for name, weight in written.items()
            }
        else:
            weights = {names.find(hand_name(name)): ONE for name in _listed(written, cards)}
        check_denominators(weights.values())
        if not any(weights.values()):
            raise InputError("holds no hand. List some, or leave the range out to hold every hand.")
    return [card._replace(weight=card.weight * weights[card.name]) for card in cards if weights.get(card.name)]


def _listed(written: object, cards: Sequence[Hand]) -> Sequence[object]:
    """A list, one hand, or several in one text where no hand has a comma in its name."""
    if isinstance(written, str) and not any("," in halfwidth(card.name) for card in cards):
        return _apart(written) or [written]
    return written if isinstance(written, list) else [written]
