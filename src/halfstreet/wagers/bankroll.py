"""Bankroll paths: many players meet the same cards under four ways of staking. Every bankroll starts at 1."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.seats import Pair
from halfstreet.wagers.dealers import Dealer, Rounds
from halfstreet.wagers.luck import Array
from halfstreet.wagers.wager import Wager

SHARES: dict[str, Callable[[Wager], Number]] = {
    "kelly": lambda wager: wager.kelly.share,
    "half_kelly": lambda wager: wager.kelly.share / 2,
    "ev": lambda wager: min(max(wager.ev, ZERO), ONE),
}
BAND = 0.1, 0.5, 0.9
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Bankroll:
    """How the players fare under one way of staking."""

    median: float  # the bankroll at the end
    median_interval: Pair[float]  # of 95% confidence
    drawdown: float  # the median of the deepest fall from a peak, as a share of that peak
    drawdown_interval: Pair[float]
    halved: float  # the share of players who are ever down to half of their start
    halved_error: float  # its standard error
    ruin: float  # the share of players who lose everything
    ruin_error: float
    growth: float | None  # the expected growth a round, not simulated; flat stakes have none
    _final: Sequence[float] = field(repr=False)  # the logarithms of the median and its interval, in rising order
    _band: Array = field(repr=False, compare=False)  # the `BAND` quantiles of the logarithm, round by round


def bankrolls(dealer: Dealer, random: RandomState, players: int, rounds: int, flat: Number) -> dict[str, Bankroll]:
    bets, pays = dealer.deal(random, players * rounds)
    dealt = Rounds(bets.reshape(players, rounds), pays.reshape(players, rounds))
    found = {}
    for name, share in SHARES.items():
        stakes = [share(bet.wager) for bet in dealer.bets]
        growth = math.fsum(float(bet.chance) * bet.wager.growth(stake) for bet, stake in zip(dealer.bets, stakes))
        found[name] = _summary(in_proportion(dealt, np.array([*stakes, ZERO], float)), growth)
    return found | {"flat": _summary(in_flat_stakes(dealt, flat), None)}


def in_proportion(dealt: Rounds, stakes: Array) -> Array:
    """The logarithm of each bankroll after each round, where each bet has its share of the bankroll as it stands."""
    return np.cumsum(_log(1 + stakes[dealt.bets] * dealt.pays), axis=1)


def in_flat_stakes(dealt: Rounds, stake: Number) -> Array:
    """The same, where every bet is one share of the first bankroll. Who is broke stops playing."""
    bankroll = 1 + float(stake) * np.cumsum(dealt.pays, axis=1)
    logs = _log(bankroll)
    return np.where(np.logical_or.accumulate(np.isinf(logs), axis=1), -np.inf, logs)


def _log(bankroll: Array) -> Array:
    """What only rounding keeps above zero is ruin."""
    return np.log(bankroll, out=np.full_like(bankroll, -np.inf), where=bankroll > _ROUNDING)


def _summary(logs: Array, growth: float | None) -> Bankroll:
    logs = np.pad(logs, ((0, 0), (1, 0)))
    final = _median(logs[:, -1])
    with np.errstate(over="ignore"):
        least, median, most = np.exp(final).tolist()
    shallow, drawdown, deep = _median(1 - np.exp(np.min(logs - np.maximum.accumulate(logs, axis=1), axis=1)))
    halved, halved_error = _share(logs.min(axis=1) <= math.log(0.5) + _ROUNDING)
    ruin, ruin_error = _share(logs[:, -1] == -np.inf)
    return Bankroll(
        median=median,
        median_interval=(least, most),
        drawdown=drawdown,
        drawdown_interval=(shallow, deep),
        halved=halved,
        halved_error=halved_error,
        ruin=ruin,
        ruin_error=ruin_error,
        growth=growth,
        _final=final,
        _band=np.quantile(logs, BAND, axis=0, method="inverted_cdf"),
    )


def _median(sample: Array) -> list[float]:
    """The median between the ends of its 95% confidence interval, from the order statistics."""
    reach = min(1.96 * 0.5 / math.sqrt(len(sample)), 0.5)
    return [float(end) for end in np.quantile(sample, [0.5 - reach, 0.5, 0.5 + reach], method="inverted_cdf")]


def _share(happened: NDArray[np.bool_]) -> Pair[float]:
    """How often, and the standard error of that."""
    share = float(np.mean(happened))
    return share, math.sqrt(share * (1 - share) / len(happened))
