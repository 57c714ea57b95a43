"""Betting games from TOML."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic import Field

from halfstreet import limits
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.formats.documents import Document, GameFile, Schema, arguments
from halfstreet.model.betting import BettingGame, locate
from halfstreet.model.bias import Bias
from halfstreet.model.deal import Deal, Hand
from halfstreet.model.expressions import Parameters, check_denominators, count, number, share
from halfstreet.model.game import Game, Origin
from halfstreet.model.lines import PublicTree
from halfstreet.model.names import Names
from halfstreet.model.numbers import ONE, Number, Player, both, seated
from halfstreet.model.rules import Rules, Size, Verb


class Seat(Schema):
    name: str = ""
    range: Any = None
    bet: Any = Field(default=[])
    raises: Any = Field(default=[], alias="raise")


class FirstSeat(Seat):
    check: bool = True


class BiasTable(Schema):
    player: Any
    on: str
    against: str | None = None
    add: Any


class BettingFile(GameFile):
    pot: Any
    stack: Any = None
    streets: Any = 1
    max_raises: Any = None
    check_raise: bool = True
    fold: bool = True
    deck: Any = None
    hands: Any = None
    board: str | None = None
    p1: FirstSeat = Field(default_factory=FirstSeat)
    p2: Seat = Field(default_factory=Seat)
    bias: list[BiasTable] = Field(default=[])

    def seat(self, player: Player) -> Seat:
        return self.p2 if player else self.p1


def read(document: Document, origin: Origin) -> Game:
    file = BettingFile.read(document)
    values = arguments(file.parameters, origin.settings)
    given = [key for key in ("deck", "hands", "board") if getattr(file, key) is not None]
    if len(given) != 1:
        found = f"has {listed(given)}" if given else "has no cards"
        raise InputError(f'{found}. Give one of deck, hands or board, like deck = ["Q", "K", "A"].')
    common: dict[str, Any] = {
        "origin": origin,
        "title": file.title,
        "about": file.about,
        "players": both(lambda player: file.seat(player).name or f"Player {player + 1}"),
        "arguments": values,
        "tree": (tree := PublicTree(_rules(file, values))),
    }
    ranges = both(lambda player: file.seat(player).range)
    if isinstance(file.hands, str) and file.hands.strip().lower() == "uniform":
        from halfstreet.formats.uniform import read_uniform

        return read_uniform(common, ranges, file.bias)
    deal: Deal
    if file.board is not None:
        from halfstreet.holdem.deal import river_deal

        deal = river_deal(file.board, ranges, values)
    else:
        with at(given[0]):
            cards = _cards(getattr(file, given[0]), values, shared=file.deck is not None)
        deal = Deal(both(lambda player: _range(cards, ranges[player], player, values))).possible()
    limits.BIASES.check(len(file.bias))
    biases = [_bias(table, place, tree, deal, values) for place, table in enumerate(file.bias, 1)]
    return BettingGame(**common, deal=deal, biases=biases)


def _rules(file: BettingFile, values: Parameters) -> Rules:
    with at("pot"):
        pot = _amount(number(file.pot, values))
    with at("stack"):
        stack = None if file.stack is None else _amount(number(file.stack, values))
    with at("streets"):
        limits.STREETS.check(streets := count(file.streets, values))
    with at("max_raises"):
        unstated = None if file.board else 1
        max_raises = unstated if file.max_raises is None else count(file.max_raises, values, least=0)

    def sizes(player: Player, verb: Verb) -> tuple[Size, ...]:
        written = file.seat(player).bet if verb == "bet" else file.seat(player).raises
        items = written if isinstance(written, list) else [written]
        with at(f"p{player + 1}.{verb}"):
            limits.SIZES.check(len(items))
            return tuple(_size(item, verb, stack, values, lifted=bool(file.board)) for item in items)

    bets = both(lambda player: sizes(player, "bet"))
    if not file.p1.check and not bets[0]:
        raise InputError("p1.check: player 1 must bet or fold, but has no size. Add p1.bet.")
    return Rules(
        pot=pot,
        stack=stack,
        streets=streets,
        max_raises=max_raises,
        check_raise=file.check_raise,
        fold=file.fold,
        bets=bets,
        raises=both(lambda player: sizes(player, "raise")),
        first_may_check=file.p1.check,
        minimum_raise=bool(file.board),
    )


def _amount(value: Number, what: str = "") -> Number:
    if value < 0:
        raise InputError(f"{what or value} is negative. Use zero or more.")
    return value


def _size(written: object, verb: Verb, stack: Number | None, values: Parameters, lifted: bool) -> Size:
    label = " ".join(str(written).split())
    limits.EXPRESSION_LENGTH.check(len(label))
    what = f"the size {quote(label)}"
    if re.fullmatch(r"all[- ]?in", label, re.IGNORECASE):
        if stack is None:
            raise InputError(f"{what} needs a stack. Add one, like stack = 10.")
        return Size(label, "stack", stack)
    # "2.5x" and "(k)x" are multiples, but "max" and "2*x" may be expressions in a parameter.
    if (times := re.fullmatch(r"(.*(?:\)|(?<![\w.])[\d.]++)) ?[xX×]", label)) is not None:
        if verb == "bet":
            raise InputError(f'{what} is a multiple of a bet, so only a raise can use it. Write chips, or "50%".')
        if (multiple := _amount(number(times[1], values), what)) <= 1 and not lifted:
            raise InputError(f"{what} raises nothing. Use a multiple above 1.")
        return Size(label, "times", multiple)
    amount = share(written, values)
    return Size(label, "pot" if label.endswith("%") else "chips", _amount(amount, f"{what}, which comes to {amount},"))


def _cards(written: object, values: Parameters, shared: bool) -> list[Hand]:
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


def _range(cards: Sequence[Hand], written: object, player: Player, values: Parameters) -> list[Hand]:
    if written is None:
        return list(cards)
    names = Names("hand", {card.name: card.name for card in cards})
    with at(f"p{player + 1}.range"):
        if isinstance(written, dict):
            weights = {
                names.find(name): _amount(share(weight, values), f"the weight of {quote(name)}")
                for name, weight in written.items()
            }
        else:
            weights = {names.find(_name(name)): ONE for name in (written if isinstance(written, list) else [written])}
        check_denominators(weights.values())
        if not any(weights.values()):
            raise InputError("holds no hand. List some, or leave the range out to hold every hand.")
    return [card._replace(weight=card.weight * weights[card.name]) for card in cards if weights.get(card.name)]


def _bias(table: BiasTable, place: int, tree: PublicTree, deal: Deal, values: Parameters) -> Bias:
    with at(f"bias {place}"):
        if str(table.player) not in ("1", "2"):
            raise InputError(f"player must be 1 or 2, not {quote(table.player)}.")
        node, hand = locate(tree, deal, table.on)
        other = None if table.against is None else deal.find(1 - node.actor, table.against)
        return Bias(int(table.player) - 1, node, seated(node.actor, hand, other), number(table.add, values))
