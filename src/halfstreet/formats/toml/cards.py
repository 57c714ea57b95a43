"""A poker file's deck or hands, and the ranges within them."""

from collections import Counter
from collections.abc import Sequence

from halfstreet import limits
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.toml.rules import not_negative
from halfstreet.games.cards.ranked import Hand
from halfstreet.games.names import Names
from halfstreet.numbers.expressions import Parameters, check_denominators, count, share
from halfstreet.numbers.rationals import ONE
from halfstreet.seats import Player


def read_cards(written: object, values: Parameters, shared: bool) -> list[Hand]:
    """The hands, weakest first. From a `shared` deck each takes its card away."""
    if isinstance(written, list):
        limits.HANDS.check(len(written))
        names = list(map(_name, written))
    else:
        limits.HANDS.check(size := count(written, values))
        names = [str(card) for card in range(1, size + 1)]
    if len(names) < 1 + shared:
        raise InputError("needs a card for each player. List them, weakest first.")
    return [
        Hand(name, strength, ONE * copies, (name,) * shared, copies)
        for strength, (name, copies) in enumerate(Counter(names).items())
    ]


def _name(written: object) -> str:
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
            weights = {names.find(_name(name)): ONE for name in (written if isinstance(written, list) else [written])}
        check_denominators(weights.values())
        if not any(weights.values()):
            raise InputError("holds no hand. List some, or leave the range out to hold every hand.")
    return [card._replace(weight=card.weight * weights[card.name]) for card in cards if weights.get(card.name)]
