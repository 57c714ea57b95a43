"""Who sits where, and what the opponent plays."""

from collections.abc import Mapping
from functools import lru_cache, singledispatch

from halfstreet.engines.chooser import choose
from halfstreet.errors import InputError, at, quote, unknown
from halfstreet.games.game import Game
from halfstreet.numbers.expressions import Written
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.solution import Solution
from halfstreet.strategy.spots import PokerSpots, Spots, spots
from halfstreet.study.solve import solve
from halfstreet.trainer.dealing import dealable
from halfstreet.trainer.poker_table import PokerTable
from halfstreet.trainer.tables import Table
from halfstreet.trainer.tree_table import TreeTable


def seat_of(game: Game, asked: str | int | None, locks: Mapping[str, Written]) -> Player:
    """By default the player sits opposite whoever is locked, or has the game's first bias."""
    with at("lock"):
        locked = {address: game.matching(address)[0].player for address in locks}
    biased = [bias.player for bias in game.biases] if game.has_cards else []  # Altruism is mutual.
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


def table(game: Game, seat: Player, locks: Mapping[str, Written]) -> Table[Spots]:
    return _table(_Request(game, tuple(locks.items())), seat)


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
def _table(request: _Request, seat: Player) -> Table[Spots]:
    opponent, balanced = _solutions(request)
    engine = choose(request.game)
    best = engine.respond(opponent.profile.on(opponent.game.unbiased()), seat).refined(balanced.profile)
    play = engine.evaluate(best.on(best.game.on(dealable(best.game.cards))))
    return _laid(spots(play), seat, opponent, balanced)


@lru_cache(maxsize=2)
def _solutions(request: _Request) -> Pair[Solution]:
    """The opponent's solution, and that of the game in which both play for money alone."""
    game = request.game
    opponent = solve(game, locks=request.locks)
    return opponent, solve(game.unbiased()) if game.biases or request.locks else opponent


@singledispatch
def _laid(best: Spots, seat: Player, opponent: Solution, balanced: Solution) -> Table[Spots]:
    return TreeTable(seat, opponent, balanced, best)


@_laid.register
def _laid_for_poker(best: PokerSpots, seat: Player, opponent: Solution, balanced: Solution) -> Table[Spots]:
    return PokerTable(seat, opponent, balanced, best)
