"""Who sits where, and what the opponent plays."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from halfstreet.errors import InputError, at, quote, unknown
from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.rationals import ZERO
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.solution import Solution
from halfstreet.study.solve import solve
from halfstreet.trainer.form_tables import MatrixTable, TreeTable
from halfstreet.trainer.poker_tables import BettingTable, UniformTable
from halfstreet.trainer.tables import Table


def seat_of(game: Game, asked: str | int | None, locks: Mapping[str, Written]) -> Player:
    """By default the player sits opposite whoever is locked, or has the game's first bias."""
    locked = {address: _owner(game, address) for address in locks}
    biased = [bias.player for bias in game.biases] if isinstance(game, BettingGame | UniformGame) else []
    names = {game.players[player].casefold(): player for player in PLAYERS} | {"1": 0, "2": 1}
    if asked is None:
        opponents = [*locked.values(), *biased]
        seat = 1 - opponents[0] if opponents else 0
    elif (name := str(asked).strip().casefold()) in names:
        seat = names[name]
    else:
        raise unknown("seat", str(asked), ["1", "2", *game.players])
    for address, player in locked.items():
        if player == seat:
            raise InputError(
                f"lock: {quote(address)} is a choice of {game.players[seat]}, which is your seat. Lock the opponent."
            )
    return seat


def _owner(game: Game, address: str) -> Player:
    with at("lock"):
        if isinstance(game, BettingGame | UniformGame):
            return game.locate(address)[0].actor
        assert isinstance(game, FiniteGame)
        return game.find(address)[0]


def table(game: Game, seat: Player, locks: Mapping[str, Written]) -> Table:
    opponent, balanced = _solutions(_Request(game, tuple(locks.items())))
    match opponent.game:
        case UniformGame():
            return UniformTable(seat, opponent, balanced)
        case BettingGame():
            return BettingTable(seat, opponent, balanced)
        case MatrixGame():
            return MatrixTable(seat, opponent, balanced)
    return TreeTable(seat, opponent, balanced)


class _Request:
    """A game and its locks, equal to another that was read from the same text with the same parameters."""

    def __init__(self, game: Game, locks: tuple[tuple[str, Written], ...]) -> None:
        self.game, self.locks = game, dict(locks)
        self.key = game.origin.text, game.origin.suffix, tuple(game.parameters.items()), locks

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Request) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


@lru_cache(maxsize=2)
def _solutions(request: _Request) -> Pair[Solution]:
    """The opponent's solution, and that of the game in which both play for money alone."""
    game = fair = request.game
    feelings: dict[str, Any] = {"biases": (), "altruism": ZERO}
    for name, none in feelings.items():
        if getattr(game, name, none):
            fair = replace(game, **{name: none})
    opponent = solve(game, locks=request.locks)
    return opponent, opponent if fair is game and not request.locks else solve(fair)
