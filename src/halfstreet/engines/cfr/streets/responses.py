"""New strategies from old ones, and what strategies earn. Each takes a pass or two."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from halfstreet.engines.cfr.streets.crew import Crew, seat, zeros
from halfstreet.engines.cfr.streets.layout import Layout
from halfstreet.engines.cfr.streets.program import Program
from halfstreet.engines.cfr.streets.records import BEST, FOLLOW, MARK, Pass
from halfstreet.engines.cfr.streets.spec import WIDTH, Array, Lock, Runout, Spec
from halfstreet.engines.cfr.streets.strategy import Strategy
from halfstreet.engines.cfr.streets.suits import SAME, Swap, symmetries
from halfstreet.seats import Pair, Player, both, seated


def onward(
    spec: Spec, strategies: Pair[Strategy], player: Player, least: Runout, best: bool, threads: int = 1
) -> Array:
    """By entry of the next street and by hand: the worth just before its card comes."""
    layout, other = strategies[0].layout, strategies[1 - player]
    program = Program(layout, spec, [*other.locks, *(() if best else strategies[player].locks)], start=least)
    reach = program.weights[1 - player] * np.array([[other.reach(entry, least)] for entry in spec.entries[len(least)]])
    with Crew(program, threads) as crew:
        seats = both(lambda side: seat(strategies[side].table))
        worths = crew.descend(Pass(BEST if best else FOLLOW, player), seats, reach).astype(float)
    means = np.mean([worths[:, layout.suits.images[swap][player]] for swap in layout.suits.keeping(least)], axis=0)
    there = layout.order(least, player).places >= 0
    found: Array = means * there * program.units[player] * spec.ranges[1 - player].weights.max()
    return found


def response(spec: Spec, opponent: Strategy, kept: Sequence[Lock] = (), slack: float = 0, threads: int = 1) -> Strategy:
    """A best response but for what is `kept`. It takes alike all actions that lose at most `slack` chips against it.

    A loss counts as often as the opponent's play gets there, whichever cards have come.
    """
    opponent = within(opponent, symmetries(spec, kept))
    layout, player = opponent.layout, 1 - opponent.player
    program, marks = Program(layout, spec, [*opponent.locks, *kept]), _blank(opponent, player)
    weights = program.weights[1 - player]
    how = Pass(MARK, player, slack=float(slack * weights.sum() / program.units[player]))
    with Crew(program, threads) as crew:
        crew.run(how, seated(player, seat(marks, marks), seat(opponent.table)), weights[None, None])
    return Strategy(layout, player, marks, kept)


def mixed(parts: Sequence[tuple[float, Strategy]], threads: int = 1) -> Strategy:
    """The player plays each strategy with its share of all hands dealt. What their locks fix goes into the table."""
    swaps = [
        swap for swap in parts[0][1].layout.suits.swaps if all(swap in part.layout.suits.swaps for _, part in parts)
    ]
    first = within(parts[0][1], swaps)
    layout, player, table, so_far = first.layout, first.player, _blank(first, first.player), 0.0
    for share, part in parts:
        if share:
            so_far += share
            odds = (first if part is parts[0][1] else within(part, swaps)).table
            how = Pass(BEST, 1 - player, recency=float(share / so_far))
            with Crew(Program(layout, replace(layout.spec, biases=()), part.locks), threads) as crew:
                everyone = np.ones((1, 1, len(layout.spec.ranges[player].weights)))
                crew.run(how, seated(player, seat(odds, table), seat(odds[:0])), everyone)
    return Strategy(layout, player, table)


def overruled(strategy: Strategy, locks: Sequence[Lock]) -> Strategy:
    """The same strategy but for these spots. The table is shared, unless the locks tell more suits apart."""
    return replace(within(strategy, symmetries(strategy.layout.spec, locks)), locks=(*strategy.locks, *locks))


def rewritten(strategy: Strategy, locks: Sequence[Lock], threads: int = 1) -> Strategy:
    """As `overruled`, for locks on very many spots: each names its cards and fixes all, and goes into a new table."""
    plain = within(mixed([(1, strategy)], threads) if strategy.locks else strategy, [SAME])
    if plain is strategy:
        plain = replace(strategy, table=_blank(strategy, strategy.player))
        plain.table[:] = strategy.table
    for node, cards, chances in locks:
        plain.write(node, tuple(card for card in cards if card is not None), chances)
    return plain


def together(strategies: Pair[Strategy], spec: Spec) -> Pair[Strategy]:
    """On one layout that suits this game, as a `Reader` needs them."""
    swaps = [swap for swap in symmetries(spec) if all(swap in each.layout.suits.swaps for each in strategies)]
    return both(lambda player: within(strategies[player], swaps))


def within(strategy: Strategy, swaps: Sequence[Swap]) -> Strategy:
    """The same strategy, on a layout that has no swaps but these."""
    old, player = strategy.layout, strategy.player
    if set(old.suits.swaps) <= set(swaps):
        return strategy
    new = Layout(old.spec, [swap for swap in old.suits.swaps if swap in swaps])
    table = zeros((new.size(player),), strategy.table.dtype.type)
    for runout in new.runouts():
        least, swap = old.suits.least(runout)
        columns = old.order(least, player).places[old.suits.images[swap][player][new.order(runout, player).picks]]
        sources, targets = np.divmod(columns, WIDTH), np.divmod(np.arange(len(columns)), WIDTH)
        for source, target in zip(old.block(strategy.table, least, player), new.block(table, runout, player)):
            target[targets[0], :, targets[1]] = source[sources[0], :, sources[1]]
    return replace(strategy, layout=new, table=table)


def _blank(like: Strategy, player: Player) -> Array:
    return zeros((like.layout.size(player),), like.table.dtype.type)
