"""In-Between and Hi-Lo: the cards, the advice for them, and bankroll paths from the shoe as it stands."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from halfstreet.analysis.simulate import simulate
from halfstreet.errors import InputError
from halfstreet.views import stakes
from halfstreet.views.blocks import Heading
from halfstreet.views.figures import decimal
from halfstreet.views.simulation import plan_names
from halfstreet.wagers import counts, guesses
from halfstreet.wagers import shoe as shoes
from halfstreet.wagers.between import InBetween, in_between
from halfstreet.wagers.cards import USUAL_RANKS
from halfstreet.wagers.hilo import hi_lo
from halfstreet.wagers.shoe import Shoe
from halfstreet.web.parts.chart import Axis, Series, chart
from halfstreet.web.state import State
from halfstreet.web.templating import render

_PATHS, _SESSION = 400, 200
_FLOOR = -2  # Paths to ruin run along a hundredth of the first bankroll.


class Table(NamedTuple):
    """One of the two games."""

    name: str
    title: str
    about: str
    advise: Callable[..., Any]
    places: int  # for cards face up
    options: tuple[str, ...]


IN_BETWEEN = Table(
    "in-between",
    "In-Between",
    "Two cards lie face up. Will the third fall between them? Click the cards as they are dealt.",
    in_between,
    2,
    ("ace", "post", "bankroll", "pot", "fraction"),
)
HI_LO = Table(
    "hi-lo",
    "Hi-Lo",
    "Will the next card be higher or lower? Click the cards as they are dealt.",
    hi_lo,
    1,
    ("tie", "bankroll", "fraction", "remember", "tags"),
)


def in_between_frame(state: State) -> str:
    return _frame(state, IN_BETWEEN)


def hi_lo_frame(state: State) -> str:
    return _frame(state, HI_LO)


def in_between_paths(state: State) -> str:
    advice = _advice(state, IN_BETWEEN)
    if isinstance(advice, InBetween) and advice.ev <= 0:  # Nobody bets on these cards, so play on from the shoe.
        seen = [state.get("seen", ""), state["up"]]
        advice = in_between(seen=seen, **state.filled("decks", *IN_BETWEEN.options))
    return _paths(advice)


def hi_lo_paths(state: State) -> str:
    if state.filled("up") and not (advice := _advice(state, HI_LO)).skip:
        return _paths(advice)
    return _paths(guesses.rules(_shoe(state, "seen", "up"), state.get("tie") or "push"))


def _frame(state: State, table: Table) -> str:
    """Each field is tried on top of those before it, so that an error shows beside the one that brings it."""
    shoe, up, advice = _shoe(State({})), list[str](), None
    with state.field("decks"):
        shoe = _shoe(state)
        with state.field("seen"):
            shoe = _shoe(state, "seen")
            with state.field("up"):
                shoe = _shoe(state, "seen", "up")
                up = [shoe.name(card.rank) for card in shoe.read(state.get("up", ""))]
    for option, written in state.filled(*table.options).items():
        with state.field(option):
            table.advise(["2", "9"][: table.places], **{option: written})
    if not state.errors:
        with state.field("up"):
            advice = _advice(state, table)
    tags = counts.blackjack(shoe.ranks)
    if table is HI_LO and state.filled("tags") and "tags" not in state.errors:
        tags = counts.read(state["tags"], shoe)
    count = [
        ("cards left", shoe.size),
        ("running count", stakes.signed(counts.running_count(tags, shoe))),
        ("true count", decimal(counts.true_count(tags, shoe), 1) if shoe.size else "·"),
    ]
    return render("parts/wager", state=state, table=table, shoe=shoe, up=up, count=count, advice=advice)


def _shoe(state: State, *gone: str) -> Shoe:
    return shoes.shoe(state.get("decks", "").strip() or 1, USUAL_RANKS, 4, list(state.filled(*gone).values()))


def _advice(state: State, table: Table) -> Any:
    """Until all the cards of a round lie face up, the table for the whole shoe."""
    up = state.get("up", "")
    waiting = len(_shoe(state).read(up)) < table.places
    return table.advise(() if waiting else up, **state.filled("seen", "decks", *table.options))


def _paths(subject: Any) -> str:
    try:
        simulation = simulate(subject, rounds=_SESSION, paths=_PATHS, session=_SESSION)
    except InputError as error:
        return render("parts/paths", reason=error, picture="", page=[])
    names, series = plan_names(simulation), []
    for plan, bankroll in (simulation.bankrolls or {}).items():
        low, median, high = ([*enumerate(max(log / math.log(10), _FLOOR) for log in row)] for row in bankroll._band)
        series.append(Series(names[plan], median, [*low, *reversed(high)] if plan == "kelly" else ()))
    times = Axis("Median bankroll, as a multiple of the first; shaded: the middle 80% at full Kelly", _power, 1)
    page = simulation._page()
    bankrolls = max(index for index, block in enumerate(page) if isinstance(block, Heading))
    return render("parts/paths", reason="", picture=chart(Axis("rounds"), times, series), page=page[bankrolls + 1 :])


def _power(exponent: float) -> str:
    return f"{10**exponent:g}×" if exponent < 4 else f"1e{exponent:g}×"
