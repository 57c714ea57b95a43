"""`kelly`: the best stake on any wager that a user writes down."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from halfstreet import limits
from halfstreet.display import FRACTIONS, Notation
from halfstreet.errors import InputError, at, quote
from halfstreet.keyboard import halfwidth
from halfstreet.numbers.expressions import Written, probability, share
from halfstreet.numbers.money import as_typed, notation_of
from halfstreet.numbers.rationals import Figure, Number, fraction, total
from halfstreet.wagers.cards import words
from halfstreet.wagers.options import amount
from halfstreet.wagers.results import Advice
from halfstreet.wagers.wager import Wager

WrittenOutcome: TypeAlias = str | tuple[Written, Written]


@dataclass(frozen=True)
class Kelly(Advice):
    """`growth` and `ruin` are those of one round at `stake` if one was given, and otherwise at `kelly`."""

    ev: Fraction
    kelly: Figure  # a share of the bankroll; infinite if the wager cannot lose
    best_growth: float
    stake: Fraction | None
    growth: float
    ruin: Fraction
    cannot_lose: bool
    needs_borrowing: bool
    _wager: Wager = field(repr=False)
    _notation: Notation = field(default=FRACTIONS, repr=False)


def kelly(outcomes: str | Iterable[WrittenOutcome], *, stake: Written | None = None) -> Kelly:
    """The share of a bankroll to stake so that it grows fastest.

    Each outcome is a probability and what it returns for each unit staked: `"3/5:1"` or `("3/5", 1)`.
    """
    written = [one for part in ([outcomes] if isinstance(outcomes, str) else outcomes) for one in _apart(part)]
    wager = _read(written)
    asked = None if stake is None else amount("stake", stake)
    best = wager.optimum
    best_growth = wager.growth(best.share) if best else math.inf
    return Kelly(
        ev=fraction(wager.ev),
        kelly=best.figure if best else math.inf,
        best_growth=best_growth,
        stake=None if asked is None else fraction(asked),
        growth=best_growth if asked is None else wager.growth(asked),
        ruin=Fraction(0) if asked is None else fraction(wager.ruin(asked)),
        cannot_lose=wager.cannot_lose,
        needs_borrowing=best is not None and best.share > 1,
        _wager=wager,
        _notation=notation_of([*written, stake]),
    )


def _read(written: Sequence[WrittenOutcome]) -> Wager:
    if not written:
        raise InputError("a wager needs its outcomes, like 3/5:1 2/5:-1.")
    limits.OUTCOMES.check(len(written))
    outcomes = list(map(_outcome, written))
    limits.WAGER_DIGITS.check(sum(len(str(part)) for outcome in outcomes for part in outcome))
    if (chance := total(chance for chance, _ in outcomes)) != 1:
        shown = (
            as_typed(chance, notation_of(written))
            if chance.q < 10**20
            else f"1 {'+' if chance > 1 else '-'} {float(abs(chance - 1)):.3g}"
        )
        raise InputError(f"the probabilities sum to {shown}, not 1. List every outcome, and write a third as 1/3.")
    return Wager.of(outcomes)


def _apart(written: WrittenOutcome) -> Iterable[WrittenOutcome]:
    """One string may hold several outcomes."""
    return words(written) if isinstance(written, str) and halfwidth(written).count(":") > 1 else [written]


def _outcome(written: WrittenOutcome) -> tuple[Number, Number]:
    match halfwidth(written).strip(", ").split(":") if isinstance(written, str) else written:
        case [chance, pays] if "" not in (chance, pays):
            with at(quote(written)):
                return probability(chance), share(pays)
    raise InputError(f"{quote(written)} is no outcome. Write PROBABILITY:RETURN, like 3/5:1 or 2/5:-1.")
