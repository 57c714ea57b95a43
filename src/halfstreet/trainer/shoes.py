"""`play in-between` and `play hi-lo`: dealing through a shoe, and grading each guess and stake.

A guess is graded by the EV that it gives up, and a stake by how much of Kelly's growth it keeps. The card that comes
moves the bankroll, and never the grade.
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import ClassVar

from halfstreet.errors import InputError
from halfstreet.model.expressions import Written
from halfstreet.model.numbers import ONE, ZERO, Number, exact, fraction
from halfstreet.result import Result
from halfstreet.trainer import answers
from halfstreet.trainer.sitting import Feedback, Grade, Prompt, Sitting
from halfstreet.trainer.store import Entry, Store
from halfstreet.wagers import between, guesses
from halfstreet.wagers.cards import Card, Rank
from halfstreet.wagers.guesses import GUESSES
from halfstreet.wagers.options import amount, choice
from halfstreet.wagers.shoe import Shoe, shoe
from halfstreet.wagers.wager import NO_BET, Wager

_KEEPS: dict[Grade, float] = {"right": 0.9, "close": 0.7}  # of Kelly's growth; half Kelly keeps about three quarters
_CLOSE_GUESS = Fraction(1, 20)
_NO_STAKE = "p", "pass", "s", "skip"


@dataclass(frozen=True)
class Turn:
    """One round as it was dealt."""

    round: int
    shoe: Shoe  # before the round
    up: tuple[Rank, ...]
    hidden: Rank  # the card that decides it
    pairs: tuple[Rank, ...] = ()  # dealt and skipped since the last round
    shuffled: bool = False  # since the last round

    @property
    def rest(self) -> Shoe:
        return self.shoe.without(Card(rank, "") for rank in self.up)


@dataclass(frozen=True)
class Offer:
    """A wager, and what the hidden card makes it pay."""

    wager: Wager
    pays: Number


@dataclass(frozen=True, kw_only=True)
class Graded(Feedback):
    _turn: Turn = field(repr=False)
    _offer: Offer = field(repr=False)  # that the player took
    _best: Offer = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Guessed(Graded):
    ev_lost: Fraction  # for each unit staked

    _view = "trainer.shoes:guessed"


@dataclass(frozen=True, kw_only=True)
class Staked(Graded):
    stake: Fraction
    _growth: float = field(repr=False)
    _best_growth: float = field(repr=False)
    _bankroll: float = field(default=0, repr=False)  # its logarithm after the round

    _view = "trainer.shoes:staked"


@dataclass(frozen=True, kw_only=True)
class Guess(Prompt[Graded]):
    _turn: Turn = field(repr=False)
    _offers: Sequence[Offer] = field(repr=False)  # by choice
    _blind: bool = field(repr=False)

    _view = "trainer.shoes:dealt"

    def judge(self, text: str) -> Guessed:
        chosen = answers.choice(text, self.choices)
        edges = [fraction(offer.wager.ev) for offer in self._offers]
        lost = max(edges) - edges[chosen]
        return Guessed(
            grade="right" if not lost else "close" if lost <= _CLOSE_GUESS else "wrong",
            given=self.choices[chosen],
            best=" or ".join(name for name, edge in zip(self.choices, edges) if edge == max(edges)),
            ev_lost=lost,
            _turn=self._turn,
            _offer=self._offers[chosen],
            _best=self._offers[edges.index(max(edges))],
        )


@dataclass(frozen=True, kw_only=True)
class Stake(Prompt[Graded]):
    ask: str = "Your stake"
    hint: str = "a share of your bankroll, like 10%, or 0"
    guess: str | None = None
    _turn: Turn = field(repr=False)
    _offer: Offer = field(repr=False)
    _best: Offer = field(repr=False)
    _blind: bool = field(repr=False)

    _view = "trainer.shoes:dealt"

    def judge(self, text: str) -> Staked:
        stake = ZERO if text.strip().lower() in _NO_STAKE else answers.part(text, "share of your bankroll")
        wager = self._offer.wager
        growth, best = wager.growth(stake), wager.growth(wager.kelly.share)
        return Staked(
            grade=next((grade for grade, kept in _KEEPS.items() if growth >= kept * best), "wrong"),
            given=text.strip(),
            best=str(wager.kelly.figure),
            stake=fraction(stake),
            _growth=growth,
            _best_growth=best,
            _turn=self._turn,
            _offer=self._offer,
            _best=self._best,
        )


@dataclass(frozen=True, kw_only=True)
class ShoeReport(Result):
    game: str
    seed: int
    rounds: int
    guesses: int | None  # this and the next two: in Hi-Lo
    right_guesses: int | None
    ev_lost: Fraction | None  # by the guesses, staking 1 on each
    stakes: int
    right_stakes: int
    ruinous_stakes: int  # that one card could have taken everything with
    growth: float  # the expected gain in the bankroll's logarithm, over the other stakes
    best_growth: float  # Kelly's, over the same
    log_bankroll: float  # since the last ruin; it starts at 0
    kelly_log_bankroll: float  # with the best guesses and stakes on the same cards
    ruins: int

    _view = "trainer.shoes:report"


class ShoeSitting(Sitting[Graded]):
    name: ClassVar[str]
    _face_up: ClassVar[int]

    def __init__(
        self, full: Shoe, blind: bool, rounds: Written | None, seed: Written | None, store: Store | None
    ) -> None:
        super().__init__(rounds, seed, store)
        if full.size <= self._face_up:
            raise InputError(f"the shoe holds {full.size} cards, too few for a round. Use more decks, ranks or suits.")
        self.shoe, self.blind = full, blind
        self._played, self._ruins = 0, 0
        self._bankroll, self._kelly_bankroll = 0.0, 0.0
        self.prompt = self._deal(1, self._luck(1))

    @abstractmethod
    def _deal(self, round: int, luck: Random) -> Prompt[Graded]: ...

    def _draw(self, luck: Random) -> Rank:
        [rank] = luck.choices(range(self.shoe.ranks), self.shoe.left)
        self.shoe = self.shoe.without([Card(rank, "")])
        return rank

    def _shuffle_below(self, cards: int) -> bool:
        if short := self.shoe.size < cards:
            self.shoe = self.shoe.full()
        return short

    def _advance(self, feedback: Graded) -> Graded:
        turn, offer, best = feedback._turn, feedback._offer, feedback._best
        if isinstance(feedback, Staked):
            self._bankroll += _gain(exact(feedback.stake), offer)
            feedback = replace(feedback, _bankroll=self._bankroll)
        elif offer.wager is not NO_BET:
            self.prompt = Stake(
                round=turn.round, guess=feedback.given, _turn=turn, _offer=offer, _best=best, _blind=self.blind
            )
            return feedback
        if self._bankroll == -math.inf:
            self._bankroll, self._ruins = 0.0, self._ruins + 1
        self._kelly_bankroll += _gain(best.wager.kelly.share, best)
        self._played, round = turn.round, turn.round + 1
        self.prompt = self._deal(round, self._luck(round)) if self._plays(round) else None
        return feedback

    def _entry(self, feedback: Graded) -> Entry:
        lost = float(feedback.ev_lost) if isinstance(feedback, Guessed) else None
        return Entry("play", self.name, feedback.given, feedback.best, feedback.grade, lost)

    def report(self) -> ShoeReport:
        guessed = [feedback for feedback in self.graded if isinstance(feedback, Guessed)]
        staked = [feedback for feedback in self.graded if isinstance(feedback, Staked)]
        safe = [feedback for feedback in staked if feedback._growth > -math.inf]
        return ShoeReport(
            game=self.name,
            seed=self.seed,
            rounds=self._played,
            guesses=len(guessed) or None,
            right_guesses=sum(feedback.grade == "right" for feedback in guessed) if guessed else None,
            ev_lost=sum((feedback.ev_lost for feedback in guessed), Fraction(0)) if guessed else None,
            stakes=len(staked),
            right_stakes=sum(feedback.grade == "right" for feedback in staked),
            ruinous_stakes=len(staked) - len(safe),
            growth=math.fsum(feedback._growth for feedback in safe),
            best_growth=math.fsum(feedback._best_growth for feedback in safe),
            log_bankroll=self._bankroll,
            kelly_log_bankroll=self._kelly_bankroll,
            ruins=self._ruins,
        )


def _gain(stake: Number, offer: Offer) -> float:
    """What the card that came adds to the bankroll's logarithm."""
    return Wager.of([(ONE, offer.pays)]).growth(stake)


class InBetweenSitting(ShoeSitting):
    name, _face_up, _opening = "in-between", 2, "trainer.shoes:in_between"

    def __init__(
        self, rules: between.Rules, blind: bool, rounds: Written | None, seed: Written | None, store: Store | None
    ) -> None:
        self.rules = rules
        super().__init__(rules.shoe, blind, rounds, seed, store)

    def _deal(self, round: int, luck: Random) -> Stake:
        pairs, shuffled = list[Rank](), False
        while True:
            shuffled |= self._shuffle_below(3)
            rules, first, second = replace(self.rules, shoe=self.shoe), self._draw(luck), self._draw(luck)
            if first != second:
                break
            pairs.append(first)
        (low, high), third = rules.posts(first, second), self._draw(luck)
        pays = -rules.post if third in (first, second) else ONE if low < third < high else -ONE
        offer = Offer(rules.wager(rules.outs(low, high)), pays)
        turn = Turn(round, rules.shoe, (low, high % rules.shoe.ranks), third, tuple(pairs), shuffled)
        return Stake(round=round, _turn=turn, _offer=offer, _best=offer, _blind=self.blind)


class HiLoSitting(ShoeSitting):
    """The card that decides one round lies face up in the next."""

    name, _face_up, _opening = "hi-lo", 1, "trainer.shoes:hi_lo"

    def __init__(
        self, rules: guesses.Rules, blind: bool, rounds: Written | None, seed: Written | None, store: Store | None
    ) -> None:
        self.rules = rules
        super().__init__(rules.shoe, blind, rounds, seed, store)

    def _deal(self, round: int, luck: Random) -> Guess:
        if (shuffled := self._shuffle_below(1)) or round == 1:
            self._draw(luck)
        *earlier, (up, _) = self.shoe.seen
        rules, following = replace(self.rules, shoe=replace(self.shoe, seen=tuple(earlier))), self._draw(luck)
        offers = [Offer(rules.wager(up, guess), Number(rules.pays(up, guess)[following])) for guess in GUESSES]
        return Guess(
            round=round,
            ask="Your guess",
            choices=(*GUESSES, "skip"),
            _turn=Turn(round, rules.shoe, (up,), following, shuffled=shuffled),
            _offers=[*offers, Offer(NO_BET, ZERO)],
            _blind=self.blind,
        )


def play_in_between(
    *,
    decks: Written = 1,
    ranks: Written = 13,
    suits: Written = 4,
    ace: str = "best",
    post: Written = 2,
    blind: bool = False,
    rounds: Written | None = None,
    seed: Written | None = None,
    store: Store | None = None,
) -> InBetweenSitting:
    """A `blind` player is not shown which cards are left."""
    counts = choice("ace", ace, ("best", "low", "high"))
    rules = between.Rules(shoe(decks, ranks, suits, ()), counts, amount("post", post))
    return InBetweenSitting(rules, blind, rounds, seed, store)


def play_hi_lo(
    *,
    decks: Written = 1,
    ranks: Written = 13,
    suits: Written = 4,
    tie: str = "push",
    blind: bool = False,
    rounds: Written | None = None,
    seed: Written | None = None,
    store: Store | None = None,
) -> HiLoSitting:
    return HiLoSitting(guesses.rules(shoe(decks, ranks, suits, ()), tie), blind, rounds, seed, store)
