"""An exact equilibrium decision by decision: what each action costs, and which frequencies are the unknowns."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from halfstreet.engines.exact.form import Decision
from halfstreet.engines.exact.response import best_values, played_values
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.rationals import ONE, ZERO, Number, fraction
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.solution import Solution
from halfstreet.study.explain.algebra import Factor, constant, difference, unknown
from halfstreet.study.explain.steps import Unknown

_SPARE_LETTERS = "pqxyuvstmn"


class Choices:
    def __init__(self, solution: Solution, removed: Pair[set[int]]) -> None:
        self.solution, self.removed = solution, removed
        self.game, self.profile, self.play = solution._played, solution._profile, solution._play
        self.form = form = self.game.form
        self.plans = form.plans(self.profile)
        self.worths = both(lambda p: best_values(form, p, form.felt[p].against(self.plans[1 - p])))

    @cached_property
    def places(self) -> Pair[dict[int, tuple[Node, int]]]:
        """In a betting game: each sequence's action and hand."""
        found: Pair[dict[int, tuple[Node, int]]] = ({}, {})
        if isinstance(game := self.game, BettingGame):
            for node in game.tree.nodes[1:]:
                found[node.actor].update((s, (node, hand)) for hand, s in enumerate(game.sequences[node.index]))
        return found

    def chance(self, player: Player, decision: Decision) -> Number:
        """That chance and the opponent lead to the decision."""
        if not self.play:
            return self._chances[player][decision.first]
        deal, (action, hand) = self.play.game.deal, self.places[player][decision.first]
        mass: Number = self.play.mass(action, player)[hand]
        return deal.ranges[player][hand].weight * mass / deal.mass

    @cached_property
    def _chances(self) -> Pair[list[Number]]:
        form, endings = self.form, self.form.endings or self.form.money
        return both(lambda p: played_values(form, p, endings[p].against(self.plans[1 - p]), self.profile[p]))

    def best(self, player: Player, sequences: Sequence[int]) -> int:
        """The first of the best actions, and if possible one that is played."""
        return max(sequences, key=lambda s: (self.worths[player][s], self.profile[player][s] > ZERO))

    def costs(self, player: Player, decision: Decision) -> dict[int, Number]:
        """What each action gives up when the decision comes up, as the player feels it."""
        worth, chance = self.worths[player], self.chance(player, decision)
        return {s: (worth[self.best(player, decision.sequences)] - worth[s]) / chance for s in decision.sequences}

    def live(self, player: Player, also: Container[int] = ()) -> Iterator[tuple[Decision, list[int]]]:
        """The decisions that come up, each with the actions that are taken. Those in `also` count as taken."""
        reached = {0}
        for decision in self.form.decisions[player]:
            if decision.parent in reached and self.chance(player, decision):
                taken = [s for s in decision.sequences if self.profile[player][s] or s in also]
                reached.update(taken)
                yield decision, taken


class Symbols:
    """A letter for each action of a mixed decision, but for one that takes what the others leave."""

    def __init__(self, choices: Choices, also: Pair[set[int]] = (set(), set())) -> None:
        self.choices = choices
        self.live = both(lambda player: list(choices.live(player, also[player])))
        mixed = [(player, taken) for player in PLAYERS for _, taken in self.live[player] if len(taken) > 1]
        mixed = [(player, taken if choices.play else [taken[-1], *taken[:-1]]) for player, taken in mixed]
        lettered = [(player, sequence) for player, taken in mixed for sequence in taken[1:]]
        names = dict(zip(lettered, numbered([self._letter(*each) for each in lettered])))
        addresses, profile = choices.game.addresses, choices.profile
        self.unknowns = [
            Unknown(name, p + 1, fraction(profile[p][s]), addresses[p][s]) for (p, s), name in names.items()
        ]
        self._factors = {key: unknown(name) for key, name in names.items()}
        for player, (rest, *others) in mixed:
            self._factors[player, rest] = difference(constant(Fraction(1)), *(self._factors[player, s] for s in others))

    def factor(self, player: Player, sequence: int) -> Factor:
        """How often an action is taken once its decision comes up."""
        behaviour = self.choices.profile[player][sequence] if sequence else ONE
        return self._factors.get((player, sequence)) or constant(fraction(behaviour))

    def _letter(self, player: Player, sequence: int) -> str:
        taken = self.choices.game.arguments
        if self.choices.play and (verb := self.choices.places[player][sequence][0].verb) and verb[0] not in taken:
            return verb[0]
        return spare_letters(_SPARE_LETTERS, taken)[player]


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
