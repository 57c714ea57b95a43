"""The card that changes who bets: how each card after the likeliest line moves the equity and the betting."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from halfstreet.numbers.rationals import ZERO, Figure, magnitude
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.poker_spot import PokerSpot
from halfstreet.strategy.profile import summed, weighed
from halfstreet.study.explain.poker.ranges import TRACE, likeliest
from halfstreet.study.explain.steps import Swing, Swings

_MOST_ROWS = 6
_SAME_EQUITY, _SAME_BETTING = 0.05, 0.15  # Cards that differ by no more act alike.
_RANK, _SUIT = 0, 1  # places in a hold'em card's name
_SUITS = {"s": "spade", "h": "heart", "d": "diamond", "c": "club"}


class _Card(NamedTuple):
    name: str
    reach: Figure
    equity: Figure
    turns: Pair[Figure]  # how often each player then gets to open the betting
    bets: Pair[Figure]  # and, of that, does


def swings(start: PokerSpot) -> Swings | None:
    """None if no betting follows a card, or if no card changes anything."""
    lines = [node for node in start.game.listed if node.deals and node.children[0].decision]
    if not (found := likeliest(start, lines, 1)):
        return None
    [spot] = found
    cards = [_card(card) for card in spot.children if card.reach]
    if len({(card.equity, card.bets) for card in cards}) == 1:
        return None
    groups = _groups(cards) if spot.game.cards.board else [[card] for card in cards]
    rows = [_swing(_name(group, cards), group, spot.reach) for group in groups]
    shown = rows if len(rows) <= _MOST_ROWS else [row for row in rows if row in _extremes(rows)]
    first = spot.children[0].seat
    return Swings(spot.line, first + 1, _swing("any", cards, spot.reach), sorted(shown, key=lambda row: -row.equity))


def _card(card: PokerSpot) -> _Card:
    assert card.equity
    never = card.figure(ZERO)
    turns, bets = [never, never], [never, never]
    spot: PokerSpot | None = card
    while spot and spot.decision and spot.node.street == card.node.street and (often := spot.frequencies):
        if wagers := [often[action.label] for action in spot.node.children if action.is_wager]:
            turns[spot.seat], bets[spot.seat] = spot.reach, summed(wagers)
        spot = next((child for child in spot.children if child.node.verb == "check"), None)
    return _Card(card.node.label, card.reach, card.equity[0], (turns[0], turns[1]), (bets[0], bets[1]))


def _swing(name: str, cards: Sequence[_Card], whole: Figure) -> Swing:
    reaches = [card.reach for card in cards]
    reach = summed(reaches)

    def bets(player: Player) -> Figure | None:
        turns = [card.turns[player] for card in cards]
        if not _comes_up(summed(turns), reach):
            return None
        return weighed(turns, [card.bets[player] for card in cards]) / summed(turns)

    equity = weighed(reaches, [card.equity for card in cards]) / reach
    return Swing(name, [card.name for card in cards], reach / whole, equity, both(bets))


def _comes_up(turn: Figure, reach: Figure) -> bool:
    return turn > (TRACE * reach if isinstance(turn, float) else 0)


def _extremes(rows: Sequence[Swing]) -> list[Swing]:
    """Those with the most and the least equity, and with the most and the least betting by each player."""
    columns: list[Sequence[Figure | None]] = [[row.equity for row in rows], *zip(*(row.bets for row in rows))]
    known = [[(figure, row) for figure, row in zip(column, rows) if figure is not None] for column in columns]
    return [end(column, key=lambda cell: cell[0])[1] for column in known if column for end in (min, max)]


# Hold'em cards that act alike


def _groups(cards: Sequence[_Card]) -> list[list[_Card]]:
    """By rank first, so that what is left to group by suit is the cards whose suit matters."""
    ranks = list(_clusters(cards, lambda card: card.name[_RANK]))
    odd = [group[0] for group in ranks if len(group) == 1]
    return [*(group for group in ranks if len(group) > 1), *_clusters(odd, lambda card: card.name[_SUIT])]


def _clusters(cards: Sequence[_Card], trait: Callable[[_Card], str]) -> Iterator[list[_Card]]:
    """Each holds cards of one trait, every two of which act alike."""
    for shared in dict.fromkeys(map(trait, cards)):
        found: list[list[_Card]] = []
        for card in (card for card in cards if trait(card) == shared):
            if home := next((group for group in found if _alike([*group, card])), None):
                home.append(card)
            else:
                found.append([card])
        yield from found


def _alike(cards: Sequence[_Card]) -> bool:
    def agree(one: _Card, two: _Card) -> bool:
        choosing = (p for p in PLAYERS if all(_comes_up(card.turns[p], card.reach) for card in (one, two)))
        betting = all(magnitude(one.bets[player] - two.bets[player]) <= _SAME_BETTING for player in choosing)
        return betting and magnitude(one.equity - two.equity) <= _SAME_EQUITY

    return all(agree(*pair) for pair in combinations(cards, 2))


def _name(group: Sequence[_Card], cards: Sequence[_Card]) -> str:
    """`any 9`, `any spade`, `9h 9d`, or `Q J 9 8 of spades`."""
    names = [card.name for card in group]
    if len(names) == 1:
        return names[0]
    place = _RANK if names[0][_RANK] == names[1][_RANK] else _SUIT
    shared = names[0][place]
    if len(names) == sum(card.name[place] == shared for card in cards):
        return f"any {_SUITS.get(shared, shared)}"
    return " ".join(names) if len(names) <= 3 else f"{' '.join(name[_RANK] for name in names)} of {_SUITS[shared]}s"
