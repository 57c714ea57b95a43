"""What can be seen of a player: the frequencies that the lab offers a field for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from halfstreet.seats import Player
from halfstreet.strategy.solution import Solution
from halfstreet.views.figures import percent
from halfstreet.web.parts import bars, spots

_FEW_HANDS = 4  # With more, only the whole range has a field.


class Sight(NamedTuple):
    address: str
    words: str
    usual: str  # how often the equilibrium does it


def sights(solution: Solution, player: Player, filled: Iterable[str]) -> dict[str, list[Sight]]:
    """By decision. A link may have `filled` in any address, and each gets a field."""
    groups = {spot.title: list(_at(solution, spot)) for spot in spots.spots(solution, player)}
    offered = {sight.address for group in groups.values() for sight in group}
    others = [Sight(address, address, "") for address in filled if address not in offered]
    return groups | ({"Also": others} if others else {})


def _at(solution: Solution, spot: spots.Spot) -> Iterator[Sight]:
    """In poker the first action, a check or a fold, is what the others leave."""
    play, hands = solution._play, sum(len(row.prefixes) for row in spot.rows)
    by_hand = hands <= _FEW_HANDS and not spot.rows[0].span
    if play and (hands > 1 or not by_hand):
        node = play.game.tree.find(spot.line[:-1]) if spot.line else play.game.tree.root
        usual = {action: percent(chance) for action, chance in bars.range_mix(play, node)}
        yield from (Sight(spot.line + a.label, f"{a.label}, any hand", usual.get(a, "")) for a in spot.actions[1:])
    for row in spot.rows if by_hand else ():
        for (label, _), chance in row.mix[bool(play) :]:
            yield Sight(row.prefixes[0] + label, f"{label} with {row.name}" if play else label, percent(chance))
