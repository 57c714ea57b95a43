"""The rules of betting: what a player may do next, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from flint import fmpq

from halfstreet import limits
from halfstreet.errors import NoFormulaError
from halfstreet.numbers.expressions import derived
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import Pair, Player, seated

Verb: TypeAlias = Literal["fold", "check", "call", "bet", "raise"]

_STEPS = 10_000  # of a geometric size, in one pot


class Size(NamedTuple):
    label: str  # as written
    unit: Literal["chips", "pot", "times", "stack", "geometric"]
    amount: Number  # for the last two units, the stack


Sizes: TypeAlias = tuple[Size, ...]


class Street(NamedTuple):
    bets: Pair[Sizes]
    donks: Pair[Sizes]  # for opening ahead of the player who made the last bet or raise of the street before
    raises: Pair[Sizes]
    max_raises: int | None = 1
    first: Player = 0


class State(NamedTuple):
    player: Player | None  # to act; nobody once the hand is over
    street: int = 1
    put: Pair[Number] = (ZERO, ZERO)  # by each player, beyond the starting pot
    settled: Number = ZERO  # what each had put in when this street began
    bets: int = 0  # on this street, raises included
    checked: bool = False  # the first to act has checked on this street
    aggressor: Player | None = None  # who made the last bet or raise of the street before


class Move(NamedTuple):
    verb: Verb
    label: str
    after: State


@dataclass(frozen=True, kw_only=True)
class Rules:
    pot: Number
    streets: tuple[Street, ...]
    stack: Number | None = None
    check_raise: bool = True
    fold: bool = True
    p1_may_check: bool = True
    minimum_raise: bool = False  # no-limit hold'em: a raise is at least as large as the bet or raise before it

    @property
    def start(self) -> State:
        return State(self.streets[0].first)

    def moves(self, state: State) -> Iterator[Move]:
        """The legal actions, passive ones first."""
        if (player := state.player) is None:
            return
        street, over = self.streets[state.street - 1], state._replace(player=None)
        if state.bets:
            if self.fold:
                yield Move("fold", "fold", over)
            yield Move("call", "call", self._close(state, aggressor=1 - player))
            if self._may_raise(state, street):
                yield from self._wagers(state, player, "raise", street.raises[player])
            return
        sizes = (street.donks if state.aggressor == 1 - player and not state.checked else street.bets)[player]
        if player == 0 and sizes and not self.p1_may_check:
            yield Move("fold", "fold", over)
        elif state.checked:
            yield Move("check", "check", self._close(state, aggressor=None))
        else:
            yield Move("check", "check", state._replace(player=1 - player, checked=True))
        yield from self._wagers(state, player, "bet", sizes)

    def _may_raise(self, state: State, street: Street) -> bool:
        within = street.max_raises is None or state.bets <= street.max_raises
        return within and (self.check_raise or state.player != street.first or not state.checked)

    def _close(self, state: State, aggressor: Player | None) -> State:
        """After a call or the second check: the next street, or the showdown."""
        level = max(state.put)
        if state.street == len(self.streets) or self._all_in(level):
            return state._replace(player=None, put=(level, level))
        return State(self.streets[state.street].first, state.street + 1, (level, level), level, aggressor=aggressor)

    def _all_in(self, level: Number) -> bool:
        return self.stack is not None and level >= self.stack

    def _wagers(self, state: State, player: Player, verb: Verb, sizes: Sizes) -> Iterator[Move]:
        if not sizes or self._all_in(called := state.put[1 - player]):
            return
        if state.bets > limits.RAISES.most:
            raise limits.RAISES.error()
        levels: list[Number] = []
        for size in sizes:
            if (level := self._level(state, player, size)) not in levels:
                levels.append(derived(level))
                after = state._replace(player=1 - player, put=seated(player, level, called), bets=state.bets + 1)
                yield Move(verb, f"{verb} {size.label}" if len(sizes) > 1 else verb, after)

    def _level(self, state: State, player: Player, size: Size) -> Number:
        """What the player has put in altogether after betting or raising this size."""
        called = state.put[1 - player]
        match size.unit:
            case "chips":
                extra = size.amount
            case "pot":
                extra = size.amount * (self.pot + 2 * called)
            case "times":
                extra = (size.amount - 1) * (called - state.settled)
            case "stack":
                extra = size.amount - called
            case "geometric":
                extra = _geometric(self.pot + 2 * called, size.amount - called, len(self.streets) - state.street + 1)
        if self.minimum_raise:
            extra = max(extra, called - state.put[player])
        return called + extra if self.stack is None else min(called + extra, self.stack)


def _geometric(pot: Number, behind: Number, streets: int) -> Number:
    """The share of the pot, to the nearest 0.01%, that ends all in if it is bet and called on each of these streets."""
    if streets == 1 or not pot:
        return behind if streets == 1 else ZERO
    if not isinstance(growth := 1 + 2 * behind / pot, fmpq):
        raise NoFormulaError("a geometric size is rounded, so no formula can follow it. Use sweep.")
    each = (growth * _STEPS**streets).floor().root(streets)  # A street multiplies the pot by 1 + twice the share.
    return pot * fmpq((each - _STEPS + 1) // 2, _STEPS)
