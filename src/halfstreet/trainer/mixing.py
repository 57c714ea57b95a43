"""Whether a player mixes as an equilibrium does, and what an opponent would make of their frequencies.

One decision says nothing about mixing: against an equilibrium, every action in the mix loses 0. So decisions are
counted by spot, and each count is tested against the frequencies that any equilibrium allows there. The test is a
mixture of likelihood ratios, which by Ville's inequality may be looked at after every hand: with the error shared
out over all the game's spots, a sound player is accused in at most one sitting in twenty, however long it runs.

H. Robbins, "Statistical Methods Related to the Law of the Iterated Logarithm", 1970.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from halfstreet.engines.exact.extremes import Spans, spans
from halfstreet.engines.exact.form import Decision
from halfstreet.games.cards.ranked import Hand
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.rationals import Figure, Number, fraction
from halfstreet.seats import PLAYERS, Pair, Player
from halfstreet.strategy.solution import Mistake, Solution
from halfstreet.study.check import check

ENOUGH = 20  # decisions in a spot before anything is said of it

_FALSE_ALARMS = 0.05
_TILTS = 0.1, 0.25, 0.5, 1, 2, 4  # how far the rival hypotheses move the log-odds
_SINGLE_HANDS = 13  # In a wider range no hand would come up often enough, so hands are pooled.
_FIFTHS = "weakest fifth", "second fifth", "middle fifth", "fourth fifth", "strongest fifth"
_SPANNED_SEQUENCES = 250

Verdict: TypeAlias = Literal["too often", "too rarely", "fits", "too few"]
Mix: TypeAlias = list[Fraction]


class Choice(NamedTuple):
    first: int  # the sequence of the decision's first action
    action: int  # the place of the one taken


@dataclass(frozen=True)
class Habit:
    """How often the player took one action in one spot."""

    spot: str
    action: str
    times: int
    of: int
    equilibrium: Pair[float]  # the least and the most that it is played with the hands that the player held
    verdict: Verdict


@dataclass(frozen=True)
class Change:
    """An action that the opponent would drop for a better one. With several hands, the addresses name no hand."""

    address: str
    better: str
    hands: int
    gain: Figure


@dataclass(frozen=True)
class Counterplay:
    """What the player's frequencies would come to, taken at face value in the spots seen often enough."""

    proven: bool  # some frequency is further off than chance explains
    gain: Figure  # to the opponent, from a best response in place of the equilibrium
    equilibrium_value: Figure
    worst_case: Figure | None  # the player's value against that response, where one's gain is the other's loss
    changes: Sequence[Change]  # the most rewarding first


def evidence(times: int, of: int, most: float) -> float:
    """The logarithm of the evidence that an action is taken more often than `most`."""
    logs = [tilt * times - of * math.log1p(most * math.expm1(tilt)) for tilt in _TILTS]
    return max(logs) + math.log(sum(math.exp(log - max(logs)) for log in logs) / len(logs))


class Mixing:
    def __init__(self, balanced: Solution, seat: Player) -> None:
        self.balanced, self.seat, self.game = balanced, seat, balanced._played
        self.decisions = {d.first: d for d in self.game.decisions[seat] if len(d.actions) > 1}

    @cached_property
    def spots(self) -> dict[int, str]:
        """By a decision's first sequence, the spot that it is counted in."""
        game = self.game
        if not isinstance(game, BettingGame):
            return {first: decision.prefix for first, decision in self.decisions.items()}
        pools = _pools(game.deal.ranges[self.seat])
        return {
            first: f"{pool}:{node.line}," if node.line else f"{pool}:"
            for node in game.tree.turns(self.seat)
            if len(node.children) > 1
            for first, pool in zip(game.sequences[node.children[0].index], pools)
        }

    @cached_property
    def knows_every_equilibrium(self) -> bool:
        """Otherwise the player is held to the one that the solver shows."""
        small = sum(len(d.actions) for p in PLAYERS for d in self.game.decisions[p]) <= _SPANNED_SEQUENCES
        return small and self.balanced.exact and self.balanced.game is self.game and self.game.form.constant_sum

    def habits(self, choices: Iterable[Choice]) -> list[Habit]:
        """In the game's own order. Of two actions only the second is listed, since it settles the other."""
        return [habit for spot, made in self._by_spot(choices).items() for habit in self._habits(spot, made)]

    def counterplay(self, choices: Iterable[Choice], proven: bool) -> Counterplay | None:
        seen = {spot: made for spot, made in self._by_spot(choices).items() if len(made) >= ENOUGH}
        if not seen:
            return None
        judged, other = check(self.balanced.game, dict(self._strategy(seen))), 1 - self.seat
        gain = judged.gains[other]
        return Counterplay(
            proven=proven,
            gain=gain,
            equilibrium_value=self.balanced.values[self.seat],
            worst_case=judged.values[self.seat] - gain if self.balanced.game.kind.zero_sum else None,
            changes=self._changes(mistake for mistake in judged.mistakes or () if mistake.player == other + 1),
        )

    def _changes(self, mistakes: Iterable[Mistake]) -> list[Change]:
        def line(address: str) -> str:
            return address.rpartition(":")[2] if isinstance(self.game, BettingGame) else address

        def change(alike: list[Mistake], lines: Pair[str]) -> Change:
            addresses = lines if len(alike) > 1 else (alike[0].address, alike[0].better)
            return Change(*addresses, len(alike), sum((mistake.cost for mistake in alike), Fraction(0)))

        by_lines = defaultdict(list)
        for mistake in mistakes:
            by_lines[line(mistake.address), line(mistake.better)].append(mistake)
        return sorted((change(alike, lines) for lines, alike in by_lines.items()), key=lambda found: -found.gain)

    def _by_spot(self, choices: Iterable[Choice]) -> dict[str, list[Choice]]:
        found = defaultdict(list)
        for choice in sorted(choices):
            found[self.spots[choice.first]].append(choice)
        return found

    def _habits(self, spot: str, made: Sequence[Choice]) -> Iterator[Habit]:
        actions, of = self.decisions[made[0].first].actions, len(made)
        met = Counter(choice.first for choice in made)
        for action in _tested(actions):
            times = sum(choice.action == action for choice in made)
            least, most = (
                float(sum(count * self._allowed(first, action)[end] for first, count in met.items()) / of)
                for end in (0, 1)
            )
            verdict: Verdict = "too few" if of < ENOUGH else "fits"
            if of >= ENOUGH and evidence(times, of, most) >= self._bar:
                verdict = "too often"
            elif of >= ENOUGH and evidence(of - times, of, 1 - least) >= self._bar:
                verdict = "too rarely"
            yield Habit(spot, actions[action], times, of, (least, most), verdict)

    @cached_property
    def _bar(self) -> float:
        """The evidence that a verdict needs: there are two tests for each action of each spot."""
        tests = {spot: 2 * len(_tested(self.decisions[first].actions)) for first, spot in self.spots.items()}
        return math.log(sum(tests.values()) / _FALSE_ALARMS)

    def _allowed(self, first: int, action: int) -> Pair[Fraction]:
        if not self.knows_every_equilibrium:
            return (chance := self.mix(self.seat, self.decisions[first])[action]), chance
        # Where no equilibrium leads, any frequency will do.
        least, most = self._spans.get(first + action, (Number(0), Number(1)))
        return fraction(least), fraction(most)

    @cached_property
    def _spans(self) -> Spans:
        return spans(self.game.form)[self.seat]

    def mix(self, player: Player, decision: Decision) -> Mix:
        """The solver's frequencies, which add up to exactly 1 even where they are approximate."""
        chances = (self.balanced._profile[player][sequence] for sequence in decision.sequences)
        parts = [fraction(c) if isinstance(c, Number) else Fraction(round(c * 10**6)) for c in chances]
        whole = sum(parts)
        return [part / whole for part in parts]

    def _strategy(self, seen: Mapping[str, Sequence[Choice]]) -> Iterator[tuple[str, str]]:
        """The equilibrium by address, with the player's own frequencies in the spots `seen`."""
        shifts = {spot: self._frequencies(made) for spot, made in seen.items()}
        for player in PLAYERS:
            for decision in self.game.decisions[player]:
                mix = self.mix(player, decision)
                if player == self.seat and (shift := shifts.get(self.spots.get(decision.first, ""))):
                    mix = shifted(mix, *shift)
                yield from zip(decision.addresses, (f"{chance.numerator}/{chance.denominator}" for chance in mix))

    def _frequencies(self, made: Sequence[Choice]) -> Pair[Mix]:
        """How often the solver would have taken each action with these hands, and how often the player did."""
        mixes = [self.mix(self.seat, self.decisions[choice.first]) for choice in made]
        taken = Counter(choice.action for choice in made)
        expected = [sum(column, Fraction(0)) / len(made) for column in zip(*mixes)]
        return expected, [Fraction(taken[action], len(made)) for action in range(len(expected))]


def shifted(mix: Mix, expected: Mix, observed: Mix) -> Mix:
    """One hand's mix, moved no further than it takes to bring its pool from `expected` to `observed`."""
    kept = [
        chance * min(seen / due, Fraction(1)) if due else chance for chance, due, seen in zip(mix, expected, observed)
    ]
    surplus = [max(seen - due, Fraction(0)) for due, seen in zip(expected, observed)]
    freed = Fraction(1 - sum(kept), sum(surplus)) if any(surplus) else Fraction(0)
    return [chance + freed * extra for chance, extra in zip(kept, surplus)]


def _tested(actions: Sequence[str]) -> range:
    return range(1, 2) if len(actions) == 2 else range(len(actions))


def _pools(hands: Sequence[Hand]) -> list[str]:
    if len(hands) <= _SINGLE_HANDS:
        return [hand.name for hand in hands]
    ends = list(accumulate(hand.weight for hand in hands))
    return [_FIFTHS[int(len(_FIFTHS) * (end - hand.weight / 2) / ends[-1])] for hand, end in zip(hands, ends)]
