"""What is said of every game: its title, its kind, and its players, information, strategies and payoffs."""

from math import log10, prod

from halfstreet.analysis.catalog import Catalog
from halfstreet.model.game import FiniteGame, Game
from halfstreet.model.numbers import PLAYERS, Player
from halfstreet.views.blocks import Heading, Page, Table, Text
from halfstreet.views.figures import counted, number


def catalog(listing: Catalog) -> Page:
    rows = [[game.name, game.title, parameters(game)] for game in listing.games]
    return [Table(["name", "game", "parameters"], rows, labels=3), Text("Try: halfstreet solve akq", "faint")]


def parameters(game: Game) -> str:
    return " ".join(f"{name}={number(value)}" for name, value in game.arguments.items())


def heading(game: Game, *details: str) -> Heading:
    return Heading(game.title or game.name, " · ".join(filter(None, details or [parameters(game)])))


def kind(game: Game) -> str:
    facts = game.kind
    return (
        f"{'dynamic' if facts.dynamic else 'static'}, "
        f"{'with' if facts.private_information else 'without'} private information, "
        f"{'zero-sum' if facts.zero_sum else 'general-sum'}"
    )


def outline(game: Game, information: str, strategies: str, payoffs: str) -> Page:
    """The four parts of any game, and its kind."""
    parts = [
        ["Players", " and ".join(game.players)],
        ["Information", information],
        ["Strategies", strategies],
        ["Payoffs", payoffs],
        ["Kind", kind(game)],
    ]
    if game.arguments:
        parts.append(["Parameters", parameters(game)])
    table = Table(["", ""], parts, labels=2)
    return [Text(game.about), table] if game.about else [table]


def strategy_counts(game: FiniteGame) -> str:
    """How many real decisions and pure strategies each player has."""

    def of(player: Player) -> str:
        widths = [len(decision.actions) for decision in game.decisions[player] if len(decision.actions) > 1]
        digits = sum(map(log10, widths))
        pure = counted(prod(widths), "pure strategy", "pure strategies") if digits < 9 else ""
        return (
            f"{game.players[player]}: {counted(len(widths), 'decision')}, {pure or f'10^{digits:.0f} pure strategies'}"
        )

    return ". ".join(map(of, PLAYERS)) + "."
