"""What In-Between and Hi-Lo ask of a player, and how the answers are graded.

A guess is graded by the EV that it gives up, and a stake by how much of Kelly's growth it keeps. The card that comes
moves the bankroll, and never the grade.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from halfstreet.display import FRACTIONS, Notation
from halfstreet.numbers.rationals import ZERO, Number, fraction
from halfstreet.trainer import answers
from halfstreet.trainer.sitting import Feedback, Grade, Prompt
from halfstreet.wagers.cards import Card, Rank
from halfstreet.wagers.shoe import Shoe
from halfstreet.wagers.wager import Wager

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
    notation: Notation = FRACTIONS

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


@dataclass(frozen=True, kw_only=True)
class Staked(Graded):
    stake: Fraction
    _growth: float = field(repr=False)
    _best_growth: float = field(repr=False)
    _bankroll: float = field(default=0, repr=False)  # its logarithm after the round


@dataclass(frozen=True, kw_only=True)
class Guess(Prompt[Graded]):
    _turn: Turn = field(repr=False)
    _offers: Sequence[Offer] = field(repr=False)  # by choice
    _blind: bool = field(repr=False)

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
