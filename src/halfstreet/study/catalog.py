"""The list of games that come with halfstreet."""

from collections.abc import Sequence
from dataclasses import dataclass

from halfstreet.formats.games import catalog, load
from halfstreet.games.game import Game
from halfstreet.result import Json, Result


@dataclass(frozen=True)
class Catalog(Result):
    games: Sequence[Game]

    def to_json(self) -> Json:
        return {"games": [game.summary() for game in self.games]}


def games() -> Catalog:
    return Catalog([load(name) for name in catalog()])
