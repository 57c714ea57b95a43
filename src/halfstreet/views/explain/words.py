"""The turns of phrase that the steps share."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from halfstreet.games.cards.interval import UniformGame
from halfstreet.games.matrix import MatrixGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure
from halfstreet.seats import Pair
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import number
from halfstreet.views.media.blocks import Table, Text, toned
from halfstreet.views.solutions import hands as betting

_GERUNDS = {"fold": "folding", "check": "checking", "call": "calling", "bet": "betting", "raise": "raising"}


@dataclass(frozen=True)
class Voice:
    """How to speak of one game."""

    solution: Solution
    removed: Collection[str]

    @property
    def is_betting(self) -> bool:
        return self.solution._play is not None

    @property
    def is_continuous(self) -> bool:
        return isinstance(self.solution.game, UniformGame)

    @property
    def is_matrix(self) -> bool:
        return isinstance(self.solution.game, MatrixGame)

    @property
    def is_biased(self) -> bool:
        """Whether anybody feels what is no money."""
        game = self.solution.game
        return bool(getattr(game, "biases", ()) or getattr(game, "altruism", 0))

    def name(self, player: int) -> str:
        return self.solution.game.players[player - 1]

    def rival(self, player: int) -> str:
        return self.name(3 - player)

    def node(self, line: str) -> Node:
        assert self.solution._play
        tree = self.solution._play.game.tree
        return tree.find(line) if line else tree.root

    def locate(self, address: str) -> tuple[str, Node]:
        """In a betting game: an address's hand and action."""
        hand, _, line = address.rpartition(":")
        return hand, self.node(line)

    def action(self, address: str) -> str:
        """`calling` in a betting game, and otherwise the action's own label, unless that is a bare number."""
        if self.is_betting:
            return gerund(self.locate(address)[1].label)
        return address if (label := address.partition(":")[2]).isdigit() else label

    def spot(self, player: int, decision: str) -> str:
        """A decision's title."""
        if play := self.solution._play:
            return betting.spot(play, self.node(decision))
        return self.name(player) if self.is_matrix else f"{self.name(player)} at {decision.removesuffix(':')}"


def gerund(label: str) -> str:
    verb, space, size = label.partition(" ")
    return _GERUNDS[verb] + space + size


def when(spot: Node | None) -> str:
    """`facing the bet`, or nothing for the first decision."""
    if spot is None or not spot.line:
        return ""
    return "facing the bet" if spot.line == "bet" else "after a check" if spot.line == "check" else f"after {spot.line}"


def earns(bounds: Pair[Figure]) -> str:
    """`wins 2`, `loses 1 to 2`, or `earns 0`."""
    least, most = bounds
    verb, ends = ("wins", bounds) if least > 0 else ("loses", (-most, -least)) if most < 0 else ("earns", bounds)
    return f"{verb} {' to '.join(dict.fromkeys(map(number, ends)))}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def transposed(table: Table) -> Table:
    header, *rows = zip(table.header, *table.rows)
    return Table([toned(cell).text for cell in header], rows)


def paragraph(*sentences: str | Iterable[str]) -> Text:
    parts = (part for each in sentences for part in ([each] if isinstance(each, str) else each))
    return Text(" ".join(filter(None, parts)))
