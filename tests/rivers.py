"""River games for tests."""

from halfstreet.games.cards.holdem.deck import DECK
from tests import oracle

ITEMS = ["AA", "KK", "QQ", "77", "AKs", "AQo", "KQ", "JTs", "98s", "A5s", "65s", "AhKd", "Ts9s"]


def river(one="random", two="random", board="Ks Th 7d 4c 2s", bet=("50%", "allin"), **keys):
    seats = {f"p{n}": {"range": hands, "bet": list(bet), "raise": ["allin"]} for n, hands in ((1, one), (2, two))}
    return oracle.load({"board": board, "pot": 100, "stack": 200, **seats, **keys})


def random_river(random, items=3, **keys):
    """Weighted ranges that overlap, on any board."""

    def hands():
        return ", ".join(f"{item}:{random.choice([1, 1, 0.5, 0.001])}" for item in random.sample(ITEMS, items))

    return river(f"{hands()}, 33", f"{hands()}, 22", " ".join(random.sample(DECK, 5)), **keys)
