"""Ranges in a solved poker game: what each line stands for, and what each hand is worth."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from halfstreet.games.poker.lines import Node
from halfstreet.seats import Player
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.strategy.profile import summed
from halfstreet.strategy.spot import mean
from halfstreet.study.explain.indifference import FEW_HANDS
from halfstreet.study.explain.poker import deals
from halfstreet.study.explain.steps import Holding, Range

_MOST_LINES = 6
_MOST_RUNS = 3
_PARTS = 5  # of a range with many hands
TRACE = 0.05  # A frequency below this is no real mix.

Namer: TypeAlias = Callable[[Player, Sequence[int]], str]  # of a run of hands


def likeliest(start: PokerSpot, nodes: Sequence[Node], most: int = _MOST_LINES) -> list[PokerSpot]:
    """Those that come up most often, the latest in the play first."""
    kept = sorted((spot for spot in map(start.at, nodes) if spot.reach), key=lambda spot: -spot.reach)[:most]
    return sorted(kept, key=lambda spot: (-spot.node.depth, spot.node.index))


def takers(spot: PokerSpot, player: Player) -> list[int]:
    """The player's hands that get there, weakest first. CFR leaves a trace of every action, which does not count."""
    weights, reach = spot.presence(player), spot.reaches(player)
    present = (hand for hand in spot.order(player) if weights[hand])
    return [hand for hand in present if not (isinstance(weights[hand], float) and reach[hand] < TRACE)]


def ranges(start: PokerSpot, name: Namer, by_hand: bool) -> list[Range]:
    """For the bets, and the other actions that tell of a hand and that somebody then answers."""
    telling = [
        node
        for node in start.game.listed
        if node.verb
        and (node.is_wager or (node.decision and len(node.children) > 1))
        and len(start.game.cards.ranges[node.actor]) > 1
        if node.parent and len(node.parent.children) > 1
    ]
    return [_range(spot, name, by_hand) for spot in likeliest(start, telling)]


def holdings(start: PokerSpot, player: Player, name: Namer) -> list[Holding]:
    """Each hand, or each fifth of many, strongest first; and last the whole range."""
    hands, chances = start.game.cards.order[player], start.presence(player)
    equities, values = start.equities(player), start.earnings(player)
    count = len(hands) if len(hands) <= FEW_HANDS else _PARTS
    runs = [hands[len(hands) * part // count : len(hands) * (part + 1) // count] for part in reversed(range(count))]
    named = [(name(player, run), run) for run in runs]
    if count > 1:
        named.append(("all", hands))
    return [Holding(title, mean(equities, chances, run), mean(values, chances, run)) for title, run in named]


def _range(spot: PokerSpot, name: Namer, by_hand: bool) -> Range:
    player, cards = spot.node.actor, spot.game.cards
    weights = [weight / spot.figure(cards.mass) for weight in spot.presence(player)]
    held, reach = [hand for hand in cards.order[player] if weights[hand]], summed(weights)
    runs = [[hand] for hand in held] if by_hand else deals.runs(cards, player, held)
    if by_hand or (len(runs) <= _MOST_RUNS and not isinstance(reach, float)):
        parts = {name(player, run): run for run in reversed(runs)}
    else:
        parts = _halves(spot, held)
    joint = {title: summed([weights[hand] for hand in part]) for title, part in parts.items() if part}
    return Range(player + 1, spot.line, reach, joint, {title: weight / reach for title, weight in joint.items()})


def _halves(spot: PokerSpot, held: Sequence[int]) -> dict[str, list[int]]:
    """A range too scattered to name by its hands."""
    if spot.node.is_wager:
        strong, weak, is_weak = "value", "bluffs", spot.bluffs
    else:
        strong, weak, is_weak = "hands ahead", "hands behind", [lead < 0 for lead in spot.meeting(spot.node.actor).lead]
    return {strong: [hand for hand in held if not is_weak[hand]], weak: [hand for hand in held if is_weak[hand]]}
