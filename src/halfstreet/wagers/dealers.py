"""Dealing rounds of a wager, many at once. Each round starts from the same shoe, shuffled again."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import RandomState

from halfstreet.display import FRACTIONS, Notation
from halfstreet.numbers.rationals import ONE, Number, total
from halfstreet.wagers import between, guesses
from halfstreet.wagers.between import InBetween, InBetweenTable
from halfstreet.wagers.cards import USUAL_RANKS, Card, Rank
from halfstreet.wagers.hilo import HiLo, HiLoTable
from halfstreet.wagers.kelly import Kelly
from halfstreet.wagers.luck import Array, Indices
from halfstreet.wagers.shoe import Shoe
from halfstreet.wagers.wager import Wager

AnyWager: TypeAlias = InBetween | InBetweenTable | HiLo | HiLoTable | Kelly | guesses.Rules

SKIPPED = -1


class Bet(NamedTuple):
    """A wager that comes up with some chance."""

    name: str
    chance: Number
    wager: Wager


class Rounds(NamedTuple):
    bets: Indices  # or SKIPPED
    pays: Array  # for each unit staked; 0 where skipped


@dataclass(frozen=True)
class Dealer:
    of: AnyWager
    bets: Sequence[Bet]
    deal: Callable[[RandomState, int], Rounds]

    @property
    def notation(self) -> Notation:
        return FRACTIONS if isinstance(self.of, guesses.Rules) else self.of.notation

    @property
    def name(self) -> str:
        in_between = isinstance(self.of, InBetween | InBetweenTable)
        return "kelly" if isinstance(self.of, Kelly) else "in-between" if in_between else "hi-lo"

    @property
    def ev(self) -> Number:
        return total(bet.chance * bet.wager.ev for bet in self.bets)


Dealing: TypeAlias = tuple[list[Bet], Callable[[RandomState, int], Rounds]]


def named(name: str) -> AnyWager | None:
    """A card game by its name, with one deck and the usual rules."""
    match name.lower():
        case "in-between":
            return between.in_between()
        case "hi-lo":
            return guesses.Rules(Shoe(1, USUAL_RANKS, 4), "push")
    return None


def dealer(of: AnyWager) -> Dealer:
    """A whole game is bet wherever it has an edge. Cards that a user names are bet whether they have one or not."""
    match of:
        case InBetweenTable():
            game = _in_between(of._rules)
        case HiLoTable():
            return dealer(of._rules)
        case guesses.Rules():
            game = _hi_lo(of)
        case InBetween() if of._posts and not of.skipped:
            rules, (low, high) = of._rules, of._posts
            game = _one_bet(of._wager, rules.shoe, [low, high % rules.shoe.ranks], _by_third_card(rules, low, high))
        case HiLo():
            game = _one_bet(of._wager, of._rules.shoe, [of._up], of._rules.pays(of._up, of.guess))
        case _:
            game = _by_chance(of._wager)
    return Dealer(of, *game)


def draw(shoe: Shoe, cards: int, random: RandomState, rounds: int) -> list[Indices]:
    """The ranks of the top few cards of many shuffles."""
    places: list[Indices] = []
    for dealt in range(cards):
        place = random.randint(shoe.size - dealt, size=rounds, dtype=np.intp)
        for taken in np.sort(places, axis=0):
            place += place >= taken
        places.append(place)
    ends = np.cumsum(shoe.left)
    return [np.searchsorted(ends, place, side="right") for place in places]


def _in_between(rules: between.Rules) -> Dealing:
    ranks = rules.shoe.ranks
    numbers: dict[Wager, int] = {}
    names: dict[Wager, str] = {}
    chances: defaultdict[Wager, Number] = defaultdict(Number)
    bet_of, pays = np.full((ranks, ranks), SKIPPED), np.zeros((ranks, ranks, ranks))
    for ways, (low, high) in rules.deals():
        if (wager := rules.wager(rules.outs(low, high))).ev > 0:
            first, second = low, high % ranks
            bet_of[first, second] = bet_of[second, first] = numbers.setdefault(wager, len(numbers))
            pays[first, second] = pays[second, first] = _by_third_card(rules, low, high)
            cards = f"{rules.shoe.name(first)} and {rules.shoe.name(second)}"
            names.setdefault(wager, cards if rules.shoe.seen else f"gap {high - low - 1}")
            chances[wager] += rules.chance(ways)

    def deal(random: RandomState, rounds: int) -> Rounds:
        first, second, third = draw(rules.shoe, 3, random, rounds)
        return Rounds(bet_of[first, second], pays[first, second, third])

    return [Bet(names[wager], chances[wager], wager) for wager in numbers], deal


def _by_third_card(rules: between.Rules, low: Rank, high: Rank) -> list[float]:
    return [float(rules.pays(low, high, third)) for third in range(rules.shoe.ranks)]


def _hi_lo(rules: guesses.Rules) -> Dealing:
    shoe = rules.shoe
    shoe.must_hold(2)
    bets: list[Bet] = []
    bet_of, pays = np.full(shoe.ranks, SKIPPED), np.zeros((shoe.ranks, shoe.ranks))
    for up in rules.up_cards():
        if (wager := rules.wager(up, rules.best(up))).ev > 0:
            bet_of[up], pays[up] = len(bets), rules.pays(up, rules.best(up))
            bets.append(Bet(f"on {shoe.name(up)}", Number(shoe.left[up], shoe.size), wager))

    def deal(random: RandomState, rounds: int) -> Rounds:
        up, following = draw(shoe, 2, random, rounds)
        return Rounds(bet_of[up], pays[up, following])

    return bets, deal


def _one_bet(wager: Wager, shoe: Shoe, up: Sequence[Rank], pays: Sequence[float]) -> Dealing:
    rest = shoe.without(Card(rank, "") for rank in up)

    def deal(random: RandomState, rounds: int) -> Rounds:
        return Rounds(np.zeros(rounds, np.intp), np.array(pays, float)[draw(rest, 1, random, rounds)[0]])

    return [Bet("", ONE, wager)], deal


def _by_chance(wager: Wager) -> Dealing:
    chances, pays = np.array(wager.outcomes, float).T

    def deal(random: RandomState, rounds: int) -> Rounds:
        return Rounds(np.zeros(rounds, np.intp), pays[random.choice(len(pays), rounds, p=chances)])

    return [Bet("", ONE, wager)], deal
