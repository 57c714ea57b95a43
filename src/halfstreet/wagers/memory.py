"""What memory wins over one pass through a Hi-Lo shoe, exactly.

Each card in turn is the up-card, and the player stakes 1 on a guess that seems to have an edge. Whatever the up-card,
the m cards behind it are a random m of the others, so no order of the shoe need be listed. At most one guess has an
edge, so each is valued alone. To a guess, a card is a known winner, a known loser, or forgotten; a known push only
delays the next card that counts, and drops out. What is left is a sum over three hypergeometric counts.

With nothing forgotten it is the guessing of red and black cards, for which there is a closed form: P. Diaconis and
R. Graham, "The Analysis of Sequential Experiments with Feedback to Subjects", 1981.
"""

from collections.abc import Collection
from itertools import accumulate
from math import comb, lcm
from typing import NamedTuple

from flint import fmpz

from halfstreet import limits, progress
from halfstreet.numbers.rationals import ZERO, Number, total
from halfstreet.wagers.cards import Rank
from halfstreet.wagers.guesses import GUESSES, Guess, Rules, better


class Piles(NamedTuple):
    """The cards behind the up-card, as they bear on one guess."""

    winners: int
    losers: int
    forgotten: int
    worth: Number  # the mean that a forgotten card pays

    @property
    def terms(self) -> int:
        return self.winners * self.losers + (self.winners + self.losers) * self.forgotten if self.forgotten else 0


def basic(rules: Rules) -> Number:
    """What the fixed rule wins."""
    shoe = rules.shoe
    guesses = [(up, guess) for up in rules.up_cards() if (guess := rules.fixed_rule(up))]
    return total(shoe.left[up] * rules.wager(up, guess).ev for up, guess in guesses) * (shoe.size - 1) / shoe.size


def perfect(rules: Rules) -> Number:
    return remembering(rules, range(rules.shoe.ranks))


def remembering(rules: Rules, ranks: Collection[Rank]) -> Number:
    """What a player wins who knows how many cards are left, in all and of each of `ranks`."""
    choices = [(up, guess, _piles(rules, ranks, up, guess)) for up in rules.up_cards() for guess in GUESSES]
    limits.MEMORY_TERMS.check(sum(piles.terms for *_, piles in choices))
    won = ZERO
    for done, (up, guess, piles) in enumerate(choices):
        progress.report("Summing over the orders of the shoe", done / len(choices))
        if piles.forgotten:
            won += rules.shoe.left[up] * _partly_known(piles, _believed(rules, ranks, up, guess))
        else:
            won += rules.shoe.left[up] * _all_known(piles.winners, piles.losers)
    return won / rules.shoe.size


def remembered_guess(rules: Rules, ranks: Collection[Rank], up: Rank) -> Guess:
    def edge(guess: Guess) -> Number:
        piles = _piles(rules, ranks, up, guess)
        return piles.winners - piles.losers + piles.forgotten * _believed(rules, ranks, up, guess)

    return better(*map(edge, GUESSES))


def _piles(rules: Rules, ranks: Collection[Rank], up: Rank, guess: Guess) -> Piles:
    known = {1: 0, 0: 0, -1: 0}
    forgotten = paid = 0
    for rank, (left, pays) in enumerate(zip(rules.behind(up), rules.pays(up, guess))):
        if rank in ranks:
            known[pays] += left
        else:
            forgotten, paid = forgotten + left, paid + left * pays
    return Piles(known[1], known[-1], forgotten, Number(paid, forgotten or 1))


def _believed(rules: Rules, ranks: Collection[Rank], up: Rank, guess: Guess) -> Number:
    """A forgotten card's worth to the player, to whom each of them but the up-card is equally likely to be left."""
    return _piles(rules.fresh(), ranks, up, guess).worth


def _all_known(winners: int, losers: int) -> Number:
    """The player wins the surplus of winners, and half a stake more each time that the two piles are level."""
    level = total(
        Number(comb(winners, each) * comb(losers, each), comb(winners + losers, 2 * each))
        for each in range(1, min(winners, losers) + 1)
    )
    return max(winners - losers, 0) + level / 2


def _partly_known(piles: Piles, believed: Number) -> Number:
    """Σ P(w, l, u) · (w − l + u·worth) / (w + l + u), over the w, l and u left for which w − l + u·believed > 0."""
    size = piles.winners + piles.losers + piles.forgotten
    whole = lcm(*range(1, size + 1))  # Every m · C(size, m) divides it, so the sums are of integers.
    weight = [whole // (left * ways) if left else fmpz(0) for left, ways in enumerate(_binomials(size))]
    winners, losers, forgotten = map(_binomials, piles[:3])
    leads = range(-piles.losers, piles.winners + 1)
    betting = {lead: _with_an_edge(lead, believed, piles.forgotten) for lead in leads}
    from_known = from_forgotten = fmpz(0)
    for known in range(piles.winners + piles.losers + 1):
        chances = [ways * weight[known + left] for left, ways in enumerate(forgotten)]
        chance = list(accumulate(chances, initial=fmpz(0)))
        cards = list(accumulate((left * part for left, part in enumerate(chances)), initial=fmpz(0)))
        for won in range(max(known - piles.losers, 0), min(known, piles.winners) + 1):
            if bets := betting[lead := 2 * won - known]:
                ways = winners[won] * losers[known - won]
                from_known += ways * lead * (chance[bets.stop] - chance[bets.start])
                from_forgotten += ways * (cards[bets.stop] - cards[bets.start])
    return (from_known + from_forgotten * piles.worth) / whole


def _binomials(cards: int) -> list[fmpz]:
    return [fmpz.bin_uiui(cards, left) for left in range(cards + 1)]


def _with_an_edge(lead: int, believed: Number, most: int) -> range:
    """The numbers u of forgotten cards, up to `most`, for which lead + u·believed > 0."""
    if not believed:
        return range(most + 1 if lead > 0 else 0)
    even = -lead / believed
    return range(max(int(even.floor()) + 1, 0), most + 1) if believed > 0 else range(min(int(even.ceil()), most + 1))
