"""Iterated weak dominance in a matrix game or a game tree.

An action is dominated when another action of its decision, with some plan after it, earns at least as much as every
plan after the first, whatever the opponent does, and sometimes more. The difference between two plans is linear in
the opponent's plan, so a best response finds its least value. In a matrix, where no strategy dominates another, a
linear program looks for a mixture that is strictly better (Pearce, "Rationalizable strategic behavior and the
problem of perfection", 1984).
"""

from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from typing import NamedTuple, TypeAlias

from halfstreet.engines.exact.form import Plan, SequenceForm
from halfstreet.engines.exact.response import complete
from halfstreet.games.positions import Decision
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.linear.simplex import Sign
from halfstreet.numbers.rationals import ONE, ZERO, Number, Row, add, dot, total
from halfstreet.seats import PLAYERS, Pair, Player

MOST_SEQUENCES = 200  # Larger games are not searched.
_MOST_PLANS = 32  # after one action
_MOST_MIXED = 12  # strategies

Course: TypeAlias = tuple[int, ...]  # an action and a pure plan after it, as sequences
Options: TypeAlias = dict[int, list[list[int]]]


class Elimination(NamedTuple):
    round: int
    player: Player
    sequence: int
    better: Row  # actions of the same decision, with their probabilities
    strict: bool  # `better` earns more whenever the decision comes up
    margin: Pair[Number]  # the least and the most that it adds to the player's payoff for the whole game


def eliminated(form: SequenceForm) -> list[Elimination]:
    """Every removal, in rounds."""
    found: list[Elimination] = []
    removed: Pair[set[int]] = (set(), set())
    for number in count(1) if sum(form.sizes) <= MOST_SEQUENCES else ():
        judges = [_Judge(form, player, removed, number) for player in PLAYERS]
        fresh = [entry for judge in judges for entry in judge.by_actions()]
        if not (fresh := fresh or [entry for judge in judges for entry in judge.by_mixtures()]):
            break
        found += fresh
        for entry in fresh:
            removed[entry.player].add(entry.sequence)
    return found


def options(decisions: Sequence[Decision], removed: set[int]) -> Options:
    """By each sequence that can still be played: the actions left at each decision that follows it."""
    after: Options = {0: []}
    for decision in decisions:
        if decision.parent in after:
            left = [sequence for sequence in decision.sequences if sequence not in removed]
            after[decision.parent].append(left)
            after |= {sequence: [] for sequence in left}
    return after


def courses(after: Options, most: int) -> dict[int, list[Course]]:
    """By sequence: itself with each pure plan after it. A list stops once it is longer than `most`."""
    found: dict[int, list[Course]] = {}
    for sequence in reversed(after):
        choices = [[course for action in left for course in found[action]] for left in after[sequence]]
        found[sequence] = [sum(parts, (sequence,)) for parts in islice(product(*choices), most + 1)]
    return found


class _Judge:
    """Finds one player's dominated actions in one round."""

    def __init__(self, form: SequenceForm, player: Player, removed: Pair[set[int]], number: int) -> None:
        self.form, self.player, self.removed, self.number = form, player, removed, number
        self.after = options(form.decisions[player], removed[player])
        self.courses = courses(self.after, _MOST_PLANS)
        self.payoffs = form.felt[player].rows
        self.endings = (form.endings or form.felt)[player].rows
        self.refuters: list[list[Number]] = []  # what each sequence earns against plans that have disproved a claim

    def by_actions(self) -> Iterator[Elimination]:
        for left in (left for decisions in self.after.values() for left in decisions):
            for action in left:
                if len(self.courses[action]) <= _MOST_PLANS:
                    rivals = (course for other in left if other != action for course in self.courses[other])
                    verdicts = filter(None, (self._verdict(action, course) for course in rivals))
                    if best := max(verdicts, key=lambda verdict: verdict.strict, default=None):
                        yield best

    def by_mixtures(self) -> Iterator[Elimination]:
        if any(len(decisions) != 1 for decisions in self.form.decisions):
            return
        [own] = self.after[0]
        [opposing] = options(self.form.decisions[1 - self.player], self.removed[1 - self.player])[0]
        for action in own if 2 < len(own) <= _MOST_MIXED else ():
            others = [other for other in own if other != action]
            leads = [[self._cell(other, reply) - self._cell(action, reply) for other in others] for reply in opposing]
            mix = _safest(leads)
            margins = [dot(mix, lead) for lead in leads]
            if min(margins) > ZERO:
                better = {others[index]: chance for index, chance in mix.items()}
                yield Elimination(self.number, self.player, action, better, True, (min(margins), max(margins)))

    def _cell(self, action: int, reply: int) -> Number:
        return total(self.payoffs[s].get(t, ZERO) for s in (0, action) for t in (0, reply))

    def _verdict(self, action: int, better: Course) -> Elimination | None:
        own = self.courses[action]
        if any(_earns(worth, better) < _earns(worth, course) for worth in self.refuters for course in own):
            return None
        comes_up, margins, strict = _summed(self.endings, better), [], True
        for course in own:
            add(lead := _summed(self.payoffs, better), _summed(self.payoffs, course), -ONE)
            # Of the plans that make the lead least, take one that brings the decision up, if any does.
            worst = self._reply({sequence: -amount for sequence, amount in lead.items()}, comes_up)
            if (least := dot(lead, worst)) < ZERO:
                self.refuters.append(self.form.felt[self.player].against(worst))
                return None
            if (most := dot(lead, self._reply(lead))) == ZERO:
                return None
            strict = strict and (least > ZERO or not dot(comes_up, worst))
            margins += [least, most]
        return Elimination(self.number, self.player, action, {better[0]: ONE}, strict, (min(margins), max(margins)))

    def _reply(self, *aims: Row) -> Plan:
        other = 1 - self.player
        dense = [[aim.get(sequence, ZERO) for sequence in range(self.form.sizes[other])] for aim in aims]
        return self.form.plan(other, complete(self.form, other, {}, dense, self.removed[other]))


def _earns(worth: Sequence[Number], course: Course) -> Number:
    return total(worth[sequence] for sequence in course)


def _summed(rows: Sequence[Row], course: Course) -> Row:
    found: Row = {}
    for sequence in course:
        add(found, rows[sequence])
    return found


def _safest(leads: list[list[Number]]) -> Row:
    """The mixture whose least lead is greatest."""
    program = Program()
    chances = program.variables(len(leads[0]))
    [least] = program.variables(1, Sign.FREE)
    program.equal(dict.fromkeys(chances, ONE), ONE)
    for lead in leads:
        program.at_most({least: ONE} | {index: -amount for index, amount in enumerate(lead)})
    point = program.maximize({least: ONE}).point
    return {index: point[index] for index in chances if point[index]}
