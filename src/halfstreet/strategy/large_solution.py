"""A solution in floating point, whose JSON can run to millions of numbers and so is written a piece at a time."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.ev import action_values
from halfstreet.strategy.lines import line
from halfstreet.strategy.play import Amounts, Play
from halfstreet.strategy.solution import Solution

_PIECE = 10_000  # entries
_ROW = "\n    "


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class LargeSolution(Solution):
    _play: Play

    @cached_property
    def strategy(self) -> Mapping[str, Figure]:
        return dict(self._strategy())

    def json_text(self) -> Iterator[str]:
        """What `to_json` holds, without ever holding it."""
        tables = {
            "strategy": _flat(self._strategy()),
            "action_values": _flat(action_values(self._play, self.ev)),
            "lines": self._lines(),
        }
        outline = copy(self)  # Its cached tables are empty, so `to_json` gives the other keys and their order.
        vars(outline).update({key: {} for key in tables})
        for place, (key, part) in enumerate(outline.to_json().items()):
            yield f'{"," if place else "{"}\n  "{key}": '
            if key in tables:
                yield "{"
                yield from (f"{',' if index else ''}{_ROW}{piece}" for index, piece in enumerate(tables[key]))
                yield "\n  }"
            else:
                yield json.dumps(part, indent=2, ensure_ascii=False).replace("\n", "\n  ")
        yield "\n}\n"

    def _strategy(self) -> Iterator[tuple[str, Figure]]:
        profile: Pair[Amounts] = self._play.profile
        return chain(*(zip(addresses(self._play.game, p), islice(profile[p], 1, None)) for p in PLAYERS))

    def _lines(self) -> Iterator[str]:
        for node in self._play.game.tree.nodes:
            figures = {key: part for key, part in vars(line(self._play, node)).items() if part is not None}
            yield json.dumps({node.line: figures}, ensure_ascii=False)[1:-1]


def addresses(game: BettingGame, player: Player) -> Iterator[str]:
    """`game.addresses` after the empty sequence's, without a list of them or of the decisions."""
    for node in game.tree.turns(player):
        lines = [f":{action.line}" for action in node.children]
        yield from [hand.name + line for hand in game.deal.ranges[player] for line in lines]


def _flat(entries: Iterable[tuple[str, Figure]]) -> Iterator[str]:
    """Separators give each entry its row. With `indent`, `json` would leave its encoder in C for one in Python."""
    entries = iter(entries)
    while piece := dict(islice(entries, _PIECE)):
        yield json.dumps(piece, ensure_ascii=False, separators=("," + _ROW, ": "))[1:-1]
