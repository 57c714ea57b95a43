"""`show`: a game, with the memory that a solve will need."""

from dataclasses import dataclass

from halfstreet.games.game import Game
from halfstreet.result import Json, Result


@dataclass(frozen=True)
class Shown(Result):
    game: Game
    bytes: int | None  # where they can be counted beforehand

    def to_json(self) -> Json:
        return self.game.to_json() | ({"bytes": self.bytes} if self.bytes else {})


def show(game: Game) -> Shown:
    if not game.streets_shown:
        return Shown(game, None)
    from halfstreet.engines.chooser import choose

    return Shown(game, choose(game, "cfr").bytes(game))
