"""The catalog as the lab's list of games shows it."""

from functools import cache

from halfstreet.study.catalog import games


@cache
def shelves() -> dict[str, list[tuple[str, str]]]:
    """The catalog's names and titles, by kind of game."""
    found: dict[str, list[tuple[str, str]]] = {
        "Poker": [],
        "Poker with hands from 0 to 1": [],
        "Matrices and trees": [],
    }
    poker, interval, others = found.values()
    for game in games().games:
        shelf = interval if game.cards.continuous else poker if game.has_cards else others
        shelf.append((game.name, game.title or game.name))
    return found
