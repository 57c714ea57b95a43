"""One decision for sixteen hands: the opposing reach on the way down, and the player's worth on the way up.

Learning with nothing locked is nearly all the work, so it has functions of its own. Given a constant number of
actions, they compile to straight code.
"""

from halfstreet.engines.cfr.compiler import inlined
from halfstreet.engines.cfr.lanes import WIDTH, Lanes
from halfstreet.engines.cfr.streets.halves import LEAST
from halfstreet.engines.cfr.streets.pointers import Pointer, foresee, get, pack, put, spread, unpack
from halfstreet.engines.cfr.streets.records import Pass

RARE = 1e-6  # A hand that gets somewhere less often still averages its play there, as if it were this often.
FAINT = 1e-15  # Less reach than this would lead to denormal numbers, which are slow.
_NOTHING = 1e-20
_WORST = -1e30


@inlined
def _squared(regrets: Pointer, action: int) -> Lanes:
    regret = unpack(regrets, action * WIDTH)
    return regret * regret


@inlined
def play(
    regrets: Pointer, average: Pointer, actions: int, reach: Lanes, onward: Pointer, recency: float, dither: int
) -> None:
    total = _squared(regrets, 0)
    for action in range(1, actions):
        total += _squared(regrets, action)
    scale = spread(1) / total
    going = max(reach, FAINT) * scale
    if recency:
        averaged, kept = max(reach, RARE) * scale * recency, spread(1) - recency
        for action in range(actions):
            odds, row = _squared(regrets, action), action * WIDTH
            put(onward, row, going * odds)
            pack(average, row, unpack(average, row) * kept + averaged * odds, dither)
            foresee(regrets, row)
            foresee(average, row)
    else:
        for action in range(actions):
            put(onward, action * WIDTH, going * _squared(regrets, action))
            foresee(regrets, action * WIDTH)


@inlined
def _carried(gain: Lanes, per_regret: Lanes, how: Pass) -> Lanes:
    """What the regrets so far are multiplied by, when the best action is about to add `gain` to them.

    They fade, unless that would leave them less than `inertia` times the gain: then they grow to it, which keeps the
    mix as it is. Otherwise hands would answer a rare line all or nothing, and the opponent would rush into it.
    """
    return max(gain * per_regret * how.inertia, how.discount)


@inlined
def learn(regrets: Pointer, actions: int, worths: Pointer, how: Pass) -> Lanes:
    size, total, best = unpack(regrets, 0), _squared(regrets, 0), get(worths, 0)
    value = total * best
    for action in range(1, actions):
        worth = get(worths, action * WIDTH)
        size += unpack(regrets, action * WIDTH)
        total += _squared(regrets, action)
        value += _squared(regrets, action) * worth
        best = max(best, worth)
    scale = spread(1) / total
    value *= scale
    carried = _carried(best - value, size * scale, how)
    for action in range(actions):
        row = action * WIDTH
        pack(regrets, row, unpack(regrets, row) * carried + (get(worths, row) - value), how.dither)
        foresee(regrets, row)
    return value


@inlined
def learn_two(regrets: Pointer, worths: Pointer, how: Pass) -> Lanes:
    """The commonest decision, in fewer steps: each action's regret is the other's share of their difference."""
    one, two = unpack(regrets, 0), unpack(regrets, WIDTH)
    first, second = get(worths, 0), get(worths, WIDTH)
    scale = spread(1) / (one * one + two * two)
    for_one, for_two = two * two * (first - second) * scale, one * one * (second - first) * scale
    carried = _carried(max(for_one, for_two), (one + two) * scale, how)
    pack(regrets, 0, one * carried + for_one, how.dither)
    pack(regrets, WIDTH, two * carried + for_two, how.dither)
    foresee(regrets, 0)
    return second - for_two


# In the rest, `limits` has a vector for each action: its fixed probability, or less than zero where it is free.


@inlined
def free(limits: Pointer, row: int) -> Lanes:
    return get(limits, row) < 0


@inlined
def share_out(mix: Pointer, limits: Pointer, actions: int) -> None:
    """Turn odds into probabilities: the free actions share what the fixed ones leave."""
    total, spare = spread(0), spread(1)
    for row in range(0, actions * WIDTH, WIDTH):
        total += get(mix, row) * free(limits, row)
        spare -= max(get(limits, row), 0)
    scale = max(spare, 0) / max(total, _NOTHING)
    for row in range(0, actions * WIDTH, WIDTH):
        put(mix, row, max(get(limits, row), 0) + get(mix, row) * free(limits, row) * scale)


@inlined
def read_odds(table: Pointer, actions: int, learning: bool, mix: Pointer) -> None:
    for action in range(actions):
        row = action * WIDTH
        put(mix, row, _squared(table, action) if learning else max(unpack(table, row) - LEAST, _NOTHING))
        foresee(table, row)


@inlined
def _best(worths: Pointer, limits: Pointer, actions: int) -> Lanes:
    best = spread(_WORST)
    for row in range(0, actions * WIDTH, WIDTH):
        best = max(best, get(worths, row) + (spread(1) - free(limits, row)) * _WORST)
    return best


@inlined
def mark_best(worths: Pointer, limits: Pointer, actions: int, slack: float, mix: Pointer) -> None:
    """Odds of one for the free actions within `slack` of the best of them, and none for the others."""
    best = _best(worths, limits, actions)
    for row in range(0, actions * WIDTH, WIDTH):
        put(mix, row, spread(1) - (get(worths, row) < best - slack))


@inlined
def expected(mix: Pointer, worths: Pointer, actions: int) -> Lanes:
    value = spread(0)
    for row in range(0, actions * WIDTH, WIDTH):
        value += get(mix, row) * get(worths, row)
    return value


@inlined
def regret(regrets: Pointer, limits: Pointer, mix: Pointer, actions: int, worths: Pointer, how: Pass) -> None:
    """Free actions are compared with how the free ones are played."""
    played = value = size = total = spread(0)
    for row in range(0, actions * WIDTH, WIDTH):
        played += get(mix, row) * free(limits, row)
        value += get(mix, row) * free(limits, row) * get(worths, row)
        size += unpack(regrets, row) * free(limits, row)
        total += unpack(regrets, row) * unpack(regrets, row) * free(limits, row)
    value = value / max(played, _NOTHING)
    carried = _carried(max(_best(worths, limits, actions) - value, 0), size / max(total, _NOTHING), how)
    for row in range(0, actions * WIDTH, WIDTH):
        pack(regrets, row, unpack(regrets, row) * carried + (get(worths, row) - value), how.dither)
