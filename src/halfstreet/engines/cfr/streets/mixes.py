"""One decision for sixteen hands: the opposing reach on the way down, and the player's worth on the way up.

Learning with nothing locked is nearly all the work, so it has functions of its own. Given a constant number of
actions, they compile to straight code.
"""

from halfstreet.engines.cfr.compiler import inlined
from halfstreet.engines.cfr.lanes import WIDTH, Lanes
from halfstreet.engines.cfr.streets.halves import LEAST
from halfstreet.engines.cfr.streets.pointers import Pointer, foresee, get, pack, put, spread, unpack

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
def learn(regrets: Pointer, actions: int, worths: Pointer, discount: float, dither: int) -> Lanes:
    total = _squared(regrets, 0)
    value = total * get(worths, 0)
    for action in range(1, actions):
        total += _squared(regrets, action)
        value += _squared(regrets, action) * get(worths, action * WIDTH)
    value = value / total
    for action in range(actions):
        row = action * WIDTH
        pack(regrets, row, unpack(regrets, row) * discount + (get(worths, row) - value), dither)
        foresee(regrets, row)
    return value


@inlined
def learn_two(regrets: Pointer, worths: Pointer, discount: float, dither: int) -> Lanes:
    """The commonest decision, in fewer steps: each action's regret is the other's share of their difference."""
    one, two = unpack(regrets, 0), unpack(regrets, WIDTH)
    second = get(worths, WIDTH)
    scale = (get(worths, 0) - second) / (one * one + two * two)
    pack(regrets, 0, one * discount + two * two * scale, dither)
    pack(regrets, WIDTH, two * discount - one * one * scale, dither)
    foresee(regrets, 0)
    return second + one * one * scale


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
def mark_best(worths: Pointer, limits: Pointer, actions: int, slack: float, mix: Pointer) -> None:
    """Odds of one for the free actions within `slack` of the best of them, and none for the others."""
    best = spread(_WORST)
    for row in range(0, actions * WIDTH, WIDTH):
        best = max(best, get(worths, row) + (spread(1) - free(limits, row)) * _WORST)
    for row in range(0, actions * WIDTH, WIDTH):
        put(mix, row, spread(1) - (get(worths, row) < best - slack))


@inlined
def expected(mix: Pointer, worths: Pointer, actions: int) -> Lanes:
    value = spread(0)
    for row in range(0, actions * WIDTH, WIDTH):
        value += get(mix, row) * get(worths, row)
    return value


@inlined
def regret(
    regrets: Pointer, limits: Pointer, mix: Pointer, actions: int, worths: Pointer, discount: float, dither: int
) -> None:
    """Free actions are compared with how the free ones are played."""
    total = value = spread(0)
    for row in range(0, actions * WIDTH, WIDTH):
        total += get(mix, row) * free(limits, row)
        value += get(mix, row) * free(limits, row) * get(worths, row)
    value = value / max(total, _NOTHING)
    for row in range(0, actions * WIDTH, WIDTH):
        pack(regrets, row, unpack(regrets, row) * discount + (get(worths, row) - value), dither)
