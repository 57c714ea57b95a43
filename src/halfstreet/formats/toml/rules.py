"""A poker file's pot, stack, streets and sizes."""

import re

from halfstreet import limits
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.toml.schema import PokerFile
from halfstreet.games.poker.rules import Rules, Size, Verb
from halfstreet.numbers.expressions import Parameters, count, number, share
from halfstreet.numbers.rationals import Number
from halfstreet.seats import Player, both


def read_rules(file: PokerFile, values: Parameters) -> Rules:
    with at("pot"):
        pot = not_negative(number(file.pot, values))
    with at("stack"):
        stack = None if file.stack is None else not_negative(number(file.stack, values))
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


def not_negative(value: Number, what: str = "") -> Number:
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
        if (multiple := not_negative(number(times[1], values), what)) <= 1 and not lifted:
            raise InputError(f"{what} raises nothing. Use a multiple above 1.")
        return Size(label, "times", multiple)
    amount = share(written, values)
    not_negative(amount, f"{what}, which comes to {amount},")
    return Size(
        label, "pot" if label.endswith("%") else "chips", not_negative(amount, f"{what}, which comes to {amount},")
    )
