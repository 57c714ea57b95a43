"""Showdowns with exact card removal, sixteen at a time and without a branch.

The opposing hands go by from the weakest, and after each are kept the total reach so far and that of the hands with
either of its cards. What any hand beats is then one total less two such sums, whose places are known beforehand.
"""

from halfstreet.engines.cfr.compiler import inlined
from halfstreet.engines.cfr.lanes import WIDTH, Lanes
from halfstreet.engines.cfr.streets.pointers import Pointer, at, get, put
from halfstreet.engines.cfr.streets.records import ALL, KIND, LINK, NO_STRONGER, QUERY, SHARES, SUMS, TWIN, WEAKER
from halfstreet.engines.cfr.streets.spec import Array


@inlined
def length(columns: int) -> int:
    """Of a batch's sums."""
    return (columns + 2) * SUMS


@inlined
def admit(square: Pointer, column: int, links: Pointer, shares: Array, sums: Pointer) -> None:
    """Add sixteen hands, from `column` on."""
    ahead = at(sums, length(column))
    total = get(ahead, -SUMS)
    for hand in range(WIDTH):
        reach, link = get(square, hand * WIDTH), at(links, hand * LINK)
        share = at(shares, link[2])
        total += reach * share[0]
        put(ahead, hand * SUMS, total)
        put(ahead, hand * SUMS + WIDTH, get(sums, link[0]) + reach * share[1])
        put(ahead, hand * SUMS + 2 * WIDTH, get(sums, link[1]) + reach * share[2])


@inlined
def _unblocked(sums: Pointer, query: Pointer) -> Lanes:
    return get(sums, query[0]) - get(sums, query[1]) - get(sums, query[2])


@inlined
def settle(
    sums: Pointer, columns: int, queries: Pointer, shares: Array, rates: Pointer, paid: Pointer, masses: Pointer
) -> None:
    """For sixteen of the player's hands: what each showdown pays, and the opposing mass that it meets."""
    on_weaker, on_no_stronger, on_all = get(rates, 0), get(rates, WIDTH), get(rates, 2 * WIDTH)
    total = get(sums, length(columns) - SUMS)
    for hand in range(WIDTH):
        query = at(queries, hand * QUERY)
        # The opposing hand with the same two cards is ruled out by each of them, which is once too often.
        twin = (get(sums, query[TWIN]) - get(at(sums, -SUMS), query[TWIN])) * at(shares, query[KIND])[SHARES - 1]
        mass = total - get(sums, query[ALL]) - get(sums, query[ALL + 1]) + twin
        weaker, no_stronger = _unblocked(sums, at(query, WEAKER)), _unblocked(sums, at(query, NO_STRONGER)) + twin
        put(paid, hand * WIDTH, on_all * mass + on_weaker * weaker + on_no_stronger * no_stronger)
        put(masses, hand * WIDTH, mass)
