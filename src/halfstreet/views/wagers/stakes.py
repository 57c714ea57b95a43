"""What the pages of all wagers share: the shoe, a Kelly fraction, and the stake."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from halfstreet.numbers.rationals import Figure
from halfstreet.views.algebra import is_legible, point
from halfstreet.views.figures import Shown, amount, counted, decimal, in_decimals, number, percent, typed
from halfstreet.views.media.blocks import Cell, Text
from halfstreet.wagers.cards import USUAL_RANKS
from halfstreet.wagers.purse import Bet
from halfstreet.wagers.shoe import Shoe

NOTHING = Text("·", "faint")


def shoe_details(shoe: Shoe) -> list[str]:
    usual = (shoe.ranks, shoe.suits) == (USUAL_RANKS, 4)
    make = "" if usual else f" of {shoe.ranks} ranks × {counted(shoe.suits, 'suit')}"
    decks = counted(shoe.decks, "deck") + make
    return [decks, f"{counted(len(shoe.seen), 'card')} seen"] if shoe.seen else [decks]


def plus(value: Shown) -> str:
    return "+" if value > 0 else ""


def signed(value: Shown) -> str:
    return plus(value) + number(value)


def out_of(value: Fraction, cards: int) -> str:
    """`48/51` rather than `16/17`, so that chances read as cards and compare at a glance."""
    counts_cards = value and (value * cards).denominator == 1 and not in_decimals()
    return f"{number(value * cards)}/{cards}" if counts_cards else number(value)


def odds_cells(chances: Iterable[Fraction], cards: int) -> list[Cell]:
    return [out_of(chance, cards) if chance else NOTHING for chance in chances]


def share(value: Shown) -> str:
    """A share of the bankroll, which never rounds to nothing."""
    return percent(value) if value == 0 or 0.001 <= float(value) < 10**6 else f"{decimal(value * 100)}%"


def kelly_share(value: Figure) -> str:
    """`1/5 (20%)`"""
    return f"{point(value)} ({share(value)})" if is_legible(value) and not in_decimals() else share(value)


def rate(growth: float) -> str:
    return "ruin" if growth == -math.inf else decimal(growth, 6)


def rate_cell(growth: float) -> Cell:
    return Text(rate(growth), "bad" if growth < 0 else "plain") if growth else NOTHING


def multiple(log: float) -> str:
    """The number with this logarithm, which may lie past a float's range."""
    times = Decimal(log).exp()
    if times and not 0.001 <= times < 10**6:
        return f"{times:.1e}".replace("e+", "e")
    if times >= 100 or not times:
        return f"{times:,.0f}"
    return f"{times:.2f}" if times >= 0.1 else f"{times:.3f}"


def pace(growth: float) -> str:
    """A rate of growth, and what it means."""
    if not growth:
        return "The bankroll neither grows nor shrinks."
    rounds, change = math.log(2) / abs(growth), "doubles" if growth > 0 else "halves"
    if math.isinf(rounds):
        return f"Growth is {rate(growth)} a round."
    every = f"{rounds:,.0f}" if 10 <= rounds < 10**12 else f"{rounds:.2g}"
    period = "round" if every == "1" else f"{every} rounds"
    return f"Growth is {rate(growth)} a round: a typical bankroll {change} every {period}."


def danger(ruin: Shown) -> Text:
    return Text(f"That risks ruin: each round takes the whole bankroll with chance {amount(ruin)}.", "bad")


def chips(bet: Bet) -> str:
    """The stake, in chips if there is a bankroll."""
    if bet._purse.bankroll is None:
        return share(bet.stake)
    return number(bet.stake) if bet.stake % 1 == 0 else decimal(bet.stake, 2)


def stake_words(bet: Bet) -> str:
    bankroll = bet._purse.bankroll
    return f"{chips(bet)} of your {'bankroll' if bankroll is None else typed(bankroll)}"


def stake_notes(bet: Bet) -> list[Text]:
    """Why the stake is what it is, for a bet with an edge."""
    purse, wager = bet._purse, bet._wager
    if wager.cannot_lose:
        kelly = "This bet cannot lose, so Kelly is the whole bankroll."
    elif wager.kelly != wager.optimum:
        kelly = "The best stake would need borrowing, so Kelly is held to the whole bankroll."
    else:
        kelly = f"Kelly is {kelly_share(bet.kelly)} of the bankroll."
    if purse.share(wager) < purse.wish(wager):
        kelly += f" The {'bankroll' if purse.share(wager) == 1 else 'pot'} caps the stake."
    elif purse.fraction != 1:
        kelly += f" You stake {number(purse.fraction)} of that."
    if bet.ruin:
        return [Text(kelly), danger(bet.ruin)]
    notes = [Text(kelly), Text(pace(bet.stake_growth))]
    if 0 < bet.stake_growth < bet.growth:
        notes.append(Text(f"That is {percent(bet.stake_growth / bet.growth, 0)} of the growth at full Kelly."))
    return notes


def asks_for_a_stake(bet: Bet) -> bool:
    """Whether a table needs a column for the stake beside Kelly's."""
    return bet._purse.bankroll is not None or bet._purse.fraction != 1


def stake_header(bet: Bet) -> list[str]:
    return ["EV", "Kelly", "stake", "growth"] if asks_for_a_stake(bet) else ["EV", "Kelly", "growth"]


def stake_cells(bet: Bet, cards: int) -> list[Cell]:
    """The cells under `stake_header`."""
    figures = [share(bet.kelly), rate_cell(bet.stake_growth)]
    if asks_for_a_stake(bet):
        figures.insert(1, chips(bet))
    edge = Text(plus(bet.ev) + out_of(bet.ev, cards), "good" if bet.ev > 0 else "plain")
    return [edge, *(figures if bet.ev > 0 else [NOTHING] * len(figures))]
