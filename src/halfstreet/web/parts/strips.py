"""A decision over many ordered hands as one bar. For hands in [0,1], the game with n cards stands under it."""

from functools import lru_cache

from halfstreet import limits
from halfstreet.games.cards.interval import Span, UniformGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.expressions import count
from halfstreet.numbers.rationals import Number
from halfstreet.strategy.play import Play
from halfstreet.views.figures import number
from halfstreet.web.parts import bars
from halfstreet.web.parts.spots import Spot
from halfstreet.web.state import State, solved
from halfstreet.web.templating import render

_FIRST_CARDS, _SLIDER_CARDS = 8, 100
_TICK_ROOM = 0.09  # of the bar's length


def finite(play: Play, node: Node) -> str:
    hands = play.game.deal.ranges[node.player or 0]
    ticks = [(0, hands[0].name), (1, hands[-1].name)]
    return render("parts/strips", columns=bars.strip(play, node), ticks=ticks)


def continuous(state: State, game: UniformGame, play: Play, node: Node, spot: Spot) -> str:
    held = game.ranges[node.player or 0]
    ticks = [(0.0, number(held.low))]
    for cut in (row.span.high for row in reversed(spot.rows) if row.span):
        if ticks[-1][0] + _TICK_ROOM <= (place := float((cut - held.low) / held.width)) <= 1 - _TICK_ROOM:
            ticks.append((place, number(cut)))
    cards, near = _FIRST_CARDS, None
    with state.field("n"):
        limits.HANDS.check(cards := count(state.get("n") or _FIRST_CARDS))
        near = solved(_with_cards(game, cards))
    return render(
        "parts/strips",
        state=state,
        columns=bars.strip(play, node),
        ticks=[*ticks, (1, number(held.high))],
        cards=cards,
        scale=(1, max(_SLIDER_CARDS, min(cards, limits.HANDS.most)), 1),
        near=near and near._play and bars.strip(near._play, node),
        values=near and (near.values[0], state.solution.values[0]),
    )


@lru_cache(8)
def _with_cards(game: UniformGame, cards: int) -> BettingGame:
    """Each player draws one of `cards` equal spans. Where a range or a bias ends inside one, it is cut in two."""
    even = [Span(Number(card, cards), Number(card + 1, cards)) for card in range(cards)]
    return game.on_cells(game.cells(even))
