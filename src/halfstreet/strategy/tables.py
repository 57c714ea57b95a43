"""A whole strategy for each player, from a table of addresses and probabilities as users write it."""

from collections.abc import Iterator, Mapping

from halfstreet.errors import InputError, listed, quote
from halfstreet.games.game import Game
from halfstreet.numbers.rationals import ZERO, Number
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.frequencies import Fixed, Frequency, addresses, of_hands, read


def choices(game: Game, table: Mapping[str, object], slack: Number = ZERO) -> Pair[Fixed]:
    """Only decisions that a hand's own choices never lead to may stay open. `slack` is as for `of_hands`."""
    fixed = of_hands(game, _with_hands(game, table), slack)
    for player in PLAYERS:
        _refuse_holes(game, player, fixed[player])
    return fixed


def _with_hands(game: Game, table: Mapping[str, object]) -> Iterator[Frequency]:
    for entry in read(game, table):
        if (choice := entry.choice).hands is None:
            hands, _ = game.cards.addressed(choice.player, lambda _: None)[-1]
            what = "a span of hands" if game.cards.continuous else "a hand"
            raise InputError(f"{quote(choice.address)} needs {what}, like {quote(f'{hands}:{choice.address}')}.")
        yield entry


def _refuse_holes(game: Game, player: Player, fixed: Fixed) -> None:
    reached = {0: list(range(len(game.cards.ranges[player])))}  # by sequence, the hands that play it
    for decision in game.decisions[player]:
        given, possible = fixed.get(decision, {}), game.board_of(player, decision).possible[player]
        here = [hand for hand in reached[decision.parent] if possible[hand]]
        for hand in here if len(decision.actions) > 1 else ():
            if len(named := given.get(hand, {})) < len(decision.actions):
                missing = addresses(game, player, decision, hand, (s for s in decision.sequences if s not in named))
                raise InputError(
                    f"the strategy has a hole: nothing decides between {listed(map(quote, missing))}. "
                    "Give a probability for all of them but one."
                )
        for sequence in decision.sequences:
            reached[sequence] = [hand for hand in here if hand not in given or given[hand][sequence]]
