"""From a table of addresses and probabilities, as users write it, to the choices of each player."""

from collections.abc import Iterable, Mapping

from halfstreet.engines.exact.form import Decision
from halfstreet.errors import InputError, at, listed, quote
from halfstreet.games.game import FiniteGame
from halfstreet.numbers.expressions import probability
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, total
from halfstreet.seats import PLAYERS, Pair, both


def stated(game: FiniteGame, table: Mapping[str, object]) -> Pair[Row]:
    """Each player's sequences that the table names, with their probabilities."""
    rows: Pair[Row] = ({}, {})
    for address, written in table.items():
        player, sequence = game.find(address)
        with at(quote(address)):
            value = probability(written, game.arguments)
            if rows[player].setdefault(sequence, value) != value:
                raise InputError("is given twice, with different probabilities. Keep one.")
    return rows


def check_sum(used: Number, addresses: Iterable[str], every_action: bool) -> None:
    """Probabilities of one decision add up to at most 1, and to just 1 if they name `every_action`."""
    if used > 1 or (every_action and used != 1):
        named = listed(map(quote, addresses))
        raise InputError(f"the probabilities of {named} add up to {used}, but one decision's must add up to 1.")


def settle(decision: Decision, given: Row, rescale: bool = False) -> Row:
    """The probabilities at one decision that follow from those given: what is left goes to the one unnamed action."""
    named = {sequence: given[sequence] for sequence in decision.sequences if sequence in given}
    unnamed = [sequence for sequence in decision.sequences if sequence not in given]
    used = total(named.values())
    if rescale and used and not unnamed:
        return {sequence: value / used for sequence, value in named.items()}
    check_sum(used, (decision.addresses[sequence - decision.first] for sequence in named), every_action=not unnamed)
    return named | dict.fromkeys(unnamed, 1 - used) if used == 1 or len(unnamed) == 1 else named


def choices(game: FiniteGame, table: Mapping[str, object], rescale: bool = False) -> Pair[Row]:
    """A whole strategy for each player. Only decisions that the player's own choices never lead to may stay open."""
    given = stated(game, table)
    found: Pair[Row] = both(lambda _: {})
    for player in PLAYERS:
        reached = {0: ONE}
        for decision in game.decisions[player]:
            mix = settle(decision, given[player], rescale)
            found[player].update(mix)
            if reached.get(decision.parent, ZERO):
                if missing := [a for a, s in zip(decision.addresses, decision.sequences) if s not in mix]:
                    raise InputError(
                        f"the strategy has a hole: nothing decides between {listed(map(quote, missing))}. "
                        "Give a probability for all of them but one."
                    )
                reached |= mix
    return found
