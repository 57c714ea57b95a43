"""What hands and actions earn in a betting game, under each convention for counting money."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, get_args

from halfstreet.errors import at, unknown
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import Figure, figure
from halfstreet.seats import PLAYERS, Player
from halfstreet.strategy.play import Play

Convention: TypeAlias = Literal["net", "share", "ex-showdown"]


def convention(name: str) -> Convention:
    known: tuple[Convention, ...] = get_args(Convention)
    for candidate in known:
        if name.lower() == candidate:
            return candidate
    with at("ev"):
        raise unknown("convention", name, known)


def earnings(play: Play, spot: Node, onward: Node, player: Player, ev: Convention) -> list[Any]:
    """By hand: what it earns at `spot` by going on to `onward`. None where no opposing hand leads there."""
    half_pot = play.number(play.game.tree.rules.pot / 2)
    sunk = half_pot + play.number(spot.put[player]) if ev == "share" else 0
    worths = play.worth(onward, player)
    if ev == "ex-showdown":
        worths = [worth - half_pot * lead for worth, lead in zip(worths, play.lead(spot, player))]
    return [worth / mass + sunk if mass else None for worth, mass in zip(worths, play.mass(spot, player))]


def equities(play: Play, spot: Node, player: Player) -> list[Any]:
    """By hand: its share of the pot in a showdown with the opposing range at `spot`. None where that is empty."""
    return [
        (1 + lead / mass) / 2 if mass else None for lead, mass in zip(play.lead(spot, player), play.mass(spot, player))
    ]


def hand_values(play: Play, player: Player, ev: Convention) -> dict[str, Figure]:
    root, hands = play.game.tree.root, play.game.deal.ranges[player]
    return {hand.name: figure(value) for hand, value in zip(hands, earnings(play, root, root, player, ev))}


def action_values(play: Play, ev: Convention) -> Iterator[tuple[str, Figure]]:
    for player in PLAYERS:
        for node in play.game.tree.turns(player):
            columns = [earnings(play, node, action, player, ev) for action in node.children]
            for hand, values in zip(play.game.deal.ranges[player], zip(*columns)):
                if values[0] is not None:
                    yield from ((f"{hand.name}:{a.line}", figure(value)) for a, value in zip(node.children, values))
