"""An exact equilibrium hand by hand: what each action costs, and which frequencies are the unknowns.

Decisions and sequences are those of the sequence form, each of which belongs to one hand.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from halfstreet.engines.exact.expansion import Expansion
from halfstreet.engines.exact.response import best_values
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, exact, fraction, total
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.profile import ByHand
from halfstreet.strategy.solution import Solution
from halfstreet.study.explain.algebra import Factor, Term, constant, difference, unknown
from halfstreet.study.explain.freedom import Freedom, plainest
from halfstreet.study.explain.steps import Unknown

_ALWAYS = constant(Fraction(1))


class Place(NamedTuple):
    """Where one of the form's sequences lies in the game."""

    decision: Decision
    sequence: int
    hand: int


class Choices:
    def __init__(self, solution: Solution, expansion: Expansion, freedom: Freedom, removed: Pair[set[int]]) -> None:
        self.solution, self.expansion, self.freedom, self.removed = solution, expansion, freedom, removed
        self.game, self.addresses = expansion.game, expansion.addresses
        self.form = form = expansion.locked(freedom.locks)
        self.behaviours = both(lambda player: expansion.behaviour(player, solution.profile))
        plans = form.plans(self.behaviours)
        self.worths = both(lambda player: best_values(form, player, form.felt[player].against(plans[1 - player])))
        self._masses = cache(self._masses_at)

    @cached_property
    def places(self) -> Pair[dict[int, Place]]:
        return both(
            lambda player: {
                own: Place(decision, sequence, hand)
                for decision in self.game.decisions[player]
                for sequence in decision.sequences
                for hand, own in enumerate(self.expansion.sequences[player][sequence])
            }
        )

    def path(self, player: Player, sequence: int) -> list[int]:
        """The player's own choices that end in this one, from the first."""
        found = []
        while sequence:
            found.append(sequence)
            decision, _, hand = self.places[player][sequence]
            sequence = self.expansion.sequences[player][decision.parent][hand]
        return found[::-1]

    def chance(self, player: Player, decision: Decision) -> Number:
        """That chance and the opponent lead to the decision."""
        cards, (shared, _, hand) = self.game.cards, self.places[player][decision.first]
        return cards.ranges[player][hand].weight * exact(Fraction(self._masses(player, shared)[hand])) / cards.mass

    def _masses_at(self, player: Player, shared: Decision) -> ByHand:
        return self.solution.spots.of(player, shared).mass()

    def free(self, player: Player, decision: Decision) -> list[int]:
        shared, _, hand = self.places[player][decision.first]
        return [self.expansion.sequences[player][s][hand] for s in self.freedom.free(player, shared, hand)]

    def best(self, player: Player, decision: Decision) -> Row:
        """The locked frequencies, with the rest on the first of the best actions, if possible one that is played."""
        locked = self.form.locks[player].fixed
        fixed = {s: locked[s] for s in decision.sequences if s in locked}
        return plainest(decision, fixed, lambda s: (self.worths[player][s], self.behaviours[player][s] > ZERO))

    def costs(self, player: Player, decision: Decision) -> dict[int, Number]:
        """What each free action gives up beside the best of them when the decision comes up, as the player feels it."""
        worth, chance, free = self.worths[player], self.chance(player, decision), self.free(player, decision)
        best = max((worth[s] for s in free), default=ZERO)
        return {s: (best - worth[s]) / chance for s in free}

    def live(self, player: Player, also: Container[int] = ()) -> Iterator[tuple[Decision, list[int]]]:
        """The decisions that come up, each with the actions that are taken. Those in `also` count as taken."""
        reached = {0}
        for decision in self.form.decisions[player]:
            if decision.parent in reached and self.chance(player, decision):
                taken = [s for s in decision.sequences if self.behaviours[player][s] or s in also]
                reached.update(taken)
                yield decision, taken


class Symbols:
    """A letter for each action of a mixed decision, but for those that are locked and one that takes the rest.

    `letters` gives them, for all but one of the actions that it is given.
    """

    def __init__(
        self,
        choices: Choices,
        letters: Callable[[Player, Sequence[int]], Mapping[int, str]],
        also: Pair[Container[int]] = ((), ()),
    ) -> None:
        self.choices = choices
        self.live = both(lambda player: list(choices.live(player, also[player])))
        mixed = [
            (player, unlocked, letters(player, unlocked))
            for player in PLAYERS
            for _, taken in self.live[player]
            if len(unlocked := [s for s in taken if s not in choices.form.locks[player].fixed]) > 1
        ]
        lettered = {(player, s): letter for player, _, given in mixed for s, letter in given.items()}
        names = dict(zip(lettered, numbered(list(lettered.values()))))
        self.unknowns = [
            Unknown(name, p + 1, fraction(choices.behaviours[p][s]), choices.addresses[p][s])
            for (p, s), name in names.items()
        ]
        self._factors = {key: unknown(name) for key, name in names.items()}
        for player, unlocked, given in mixed:
            [rest] = (s for s in unlocked if s not in given)
            whole = constant(fraction(total(choices.behaviours[player][s] for s in unlocked)))
            self._factors[player, rest] = difference(whole, *(self._factors[player, s] for s in given))

    def factor(self, player: Player, sequence: int) -> Factor:
        """How often an action is taken once its decision comes up."""
        behaviour = self.choices.behaviours[player][sequence] if sequence else ONE
        return self._factors.get((player, sequence)) or constant(fraction(behaviour))

    def reach(self, player: Player, sequence: int) -> Term:
        """How often all the choices of a sequence are made."""
        factors = (self.factor(player, step) for step in self.choices.path(player, sequence))
        return tuple(factor for factor in factors if factor != _ALWAYS)


def spare_letters(wanted: str, parameters: Container[str]) -> str:
    """The letters that are no parameter's name, so far as there are any."""
    return "".join(sorted(wanted, key=lambda letter: letter in parameters))


def numbered(letters: Sequence[str]) -> list[str]:
    """Names, with a number on each letter that comes more than once."""
    counts, seen, names = Counter(letters), Counter[str](), []
    for letter in letters:
        seen[letter] += 1
        names.append(f"{letter}{seen[letter]}" if counts[letter] > 1 else letter)
    return names
