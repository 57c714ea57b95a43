"""Betting games from TOML."""

from typing import Any

from halfstreet import limits
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.formats.documents import Document, arguments
from halfstreet.formats.toml.cards import read_cards, read_range
from halfstreet.formats.toml.interval import read_uniform
from halfstreet.formats.toml.rules import read_rules
from halfstreet.formats.toml.schema import BiasTable, PokerFile
from halfstreet.games.bias import Bias
from halfstreet.games.cards.ranked import Deal
from halfstreet.games.game import Game, Origin
from halfstreet.games.poker.game import BettingGame, locate
from halfstreet.games.poker.lines import PublicTree
from halfstreet.numbers.expressions import Parameters, number
from halfstreet.seats import both, seated


def read(document: Document, origin: Origin) -> Game:
    file = PokerFile.read(document)
    values = arguments(file.parameters, origin.settings)
    given = [key for key in ("deck", "hands", "board") if getattr(file, key) is not None]
    if len(given) != 1:
        found = f"has {listed(given)}" if given else "has no cards"
        raise InputError(f'{found}. Give one of deck, hands or board, like deck = ["Q", "K", "A"].')
    common: dict[str, Any] = {
        "origin": origin,
        "title": file.title,
        "about": file.about,
        "players": both(lambda player: file.seat(player).name or f"Player {player + 1}"),
        "arguments": values,
        "tree": (tree := PublicTree(read_rules(file, values))),
    }
    ranges = both(lambda player: file.seat(player).range)
    if isinstance(file.hands, str) and file.hands.strip().lower() == "uniform":
        return read_uniform(common, ranges, file.bias)
    deal: Deal
    if file.board is not None:
        from halfstreet.games.cards.holdem.river import river_deal

        deal = river_deal(file.board, ranges, values)
    else:
        with at(given[0]):
            cards = read_cards(getattr(file, given[0]), values, shared=file.deck is not None)
        deal = Deal(both(lambda player: read_range(cards, ranges[player], player, values))).possible()
    limits.BIASES.check(len(file.bias))
    biases = [_bias(table, place, tree, deal, values) for place, table in enumerate(file.bias, 1)]
    return BettingGame(**common, deal=deal, biases=biases)


def _bias(table: BiasTable, place: int, tree: PublicTree, deal: Deal, values: Parameters) -> Bias:
    with at(f"bias {place}"):
        if str(table.player) not in ("1", "2"):
            raise InputError(f"player must be 1 or 2, not {quote(table.player)}.")
        node, hand = locate(tree, deal, table.on)
        other = None if table.against is None else deal.find(1 - node.actor, table.against)
        return Bias(int(table.player) - 1, node, seated(node.actor, hand, other), number(table.add, values))
