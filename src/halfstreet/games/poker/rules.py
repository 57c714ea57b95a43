"""The rules of betting: what a player may do next, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from halfstreet import limits
from halfstreet.numbers.expressions import derived
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import Pair, Player, seated

Verb: TypeAlias = Literal["fold", "check", "call", "bet", "raise"]


class Size(NamedTuple):
    label: str  # as written
    unit: Literal["chips", "pot", "times", "stack"]
    amount: Number


class State(NamedTuple):
    player: Player | None = 0  # to act; nobody once the hand is over
    street: int = 1
    put: Pair[Number] = (ZERO, ZERO)  # by each player, beyond the starting pot
    settled: Number = ZERO  # what each had put in when this street began
    bets: int = 0  # on this street, raises included
    checked: bool = False  # player 1 has checked on this street


class Move(NamedTuple):
    verb: Verb
    label: str
    after: State


@dataclass(frozen=True, kw_only=True)
class Rules:
    pot: Number
    bets: Pair[tuple[Size, ...]]
    raises: Pair[tuple[Size, ...]]
    stack: Number | None = None
    streets: int = 1
    max_raises: int | None = 1
    check_raise: bool = True
    fold: bool = True
    first_may_check: bool = True
    minimum_raise: bool = False  # no-limit hold'em: a raise is at least as large as the bet or raise before it

    def moves(self, state: State) -> Iterator[Move]:
        """The legal actions, passive ones first."""
        if (player := state.player) is None:
            return
        over = state._replace(player=None)
        if state.bets:
            if self.fold:
                yield Move("fold", "fold", over)
            yield Move("call", "call", self._close(state))
            if self._may_raise(state, player):
                yield from self._wagers(state, player, "raise", self.raises[player])
            return
        if player == 1:
            yield Move("check", "check", self._close(state))
        elif self.first_may_check:
            yield Move("check", "check", state._replace(player=1, checked=True))
        else:
            yield Move("fold", "fold", over)
        yield from self._wagers(state, player, "bet", self.bets[player])

    def _may_raise(self, state: State, player: Player) -> bool:
        within = self.max_raises is None or state.bets <= self.max_raises
        return within and (self.check_raise or player == 1 or not state.checked)

    def _close(self, state: State) -> State:
        """After a call or the second check: the next street, or the showdown."""
        level = max(state.put)
        if state.street == self.streets or self._all_in(level):
            return state._replace(player=None, put=(level, level))
        return State(0, state.street + 1, (level, level), level)

    def _all_in(self, level: Number) -> bool:
        return self.stack is not None and level >= self.stack

    def _wagers(self, state: State, player: Player, verb: Verb, sizes: tuple[Size, ...]) -> Iterator[Move]:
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
        if self.minimum_raise:
            extra = max(extra, called - state.put[player])
        return called + extra if self.stack is None else min(called + extra, self.stack)
