"""Tables of address to probability in a [0,1] game, read as tables of the finite game on the cells that they mark."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence

from halfstreet import limits
from halfstreet.engines.exact.form import Behaviour
from halfstreet.engines.interval.model import Band, Continuum, SpanLock
from halfstreet.errors import InputError, at, quote
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.expressions import probability
from halfstreet.numbers.rationals import Number, Row
from halfstreet.seats import PLAYERS, Pair, Player, both, seated


class SpanTable:
    """`stated` is the table in the game's own spelling, and `by_cell` in that of `finite`, the game on `cells`."""

    def __init__(self, game: UniformGame, table: Mapping[str, object], marked: Iterable[Span] = ()) -> None:
        self.game = game
        entries = []
        for address, written in table.items():
            action, span = game.locate(address)
            with at(quote(address)):
                entries.append((action, span, probability(written, game.arguments)))
        self.stated = {_address(action, span): value for action, span, value in entries}
        self.cells = game.cells([*marked, *(span for _, span, _ in entries if span)])
        limits.SPAN_CHOICES.check(len(self.cells) * len(game.tree.nodes))
        self.finite = game.on_cells(self.cells)
        self.by_cell = self._by_cell(entries)

    def _by_cell(self, entries: Sequence[tuple[Node, Span | None, Number]]) -> dict[str, Number]:
        found, lows, count = dict[str, Number](), [cell.low for cell in self.cells], 0
        for action, span, value in entries:
            inside = self.cells[bisect_left(lows, span.low) : bisect_left(lows, span.high)] if span else [None]
            limits.SPAN_CHOICES.check(count := count + len(inside))
            for address in (_address(action, cell) for cell in inside):
                if found.setdefault(address, value) != value:
                    raise InputError(f"{quote(address)} is given twice, with different probabilities. Keep one.")
        return found

    def rows(self, player: Player, choices: Row) -> list[Row]:
        """Choices in the finite game as, for each cell, the choices of one hand."""
        rows: list[Row] = [{} for _ in self.cells]
        held = [row for row, cell in zip(rows, self.cells) if self.game.ranges[player].covers(cell)]
        for action in (action for node in self.game.tree.turns(player) for action in node.children):
            for row, sequence in zip(held, self.finite.sequences[action.index]):
                if sequence in choices:
                    row[self.game.sequence(action)] = choices[sequence]
        return rows

    def playing(self, bands: Sequence[Band], player: Player, behaviour: Behaviour) -> list[Band]:
        """The bands, one for each cell, with the player's choices taken from a behaviour in the finite game."""
        rows = zip(bands, self.rows(player, dict(enumerate(behaviour))))
        return [band._replace(choices=seated(player, row, band.choices[1 - player])) for band, row in rows]

    def locks(self, fixed: Pair[Row]) -> list[SpanLock]:
        return [SpanLock(p, cell, row) for p in PLAYERS for cell, row in zip(self.cells, self.rows(p, fixed[p])) if row]

    def bands(self, continuum: Continuum, choices: Pair[Row]) -> list[Band]:
        zones = map(continuum.zone_of, self.cells)
        rows = both(lambda player: self.rows(player, choices[player]))
        return [Band(zone, cell, (first, second)) for zone, cell, first, second in zip(zones, self.cells, *rows)]


def _address(action: Node, span: Span | None) -> str:
    return f"{span.name}:{action.line}" if span else action.line
