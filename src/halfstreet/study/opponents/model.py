"""The opponent as they were seen: the equilibrium, changed only as far as the observations demand."""

from collections.abc import Iterator, Mapping, Sequence

from halfstreet.engines.engine import Engine
from halfstreet.errors import InputError, listed, quote
from halfstreet.games.positions import Decision
from halfstreet.numbers.rationals import ONE, ZERO, Number
from halfstreet.seats import Player
from halfstreet.strategy.frequencies import Frequency, frequencies, of_hands, of_ranges
from halfstreet.strategy.locks import Locks, Quota
from halfstreet.strategy.profile import Profile, summed
from halfstreet.strategy.spot import Spot
from halfstreet.strategy.spots import spots
from halfstreet.study.opponents.shifting import Cost, Shift

_ROUNDING = 1e-12  # of a share, in floating point


def observed_player(seen: Sequence[Frequency]) -> Player:
    first, *others = (entry.choice for entry in seen)
    if other := next((choice for choice in others if choice.player != first.player), None):
        raise InputError(
            f"{quote(first.address)} is player {first.player + 1}'s and {quote(other.address)} is player "
            f"{other.player + 1}'s, but an exploit answers one opponent. Keep the observations of one player."
        )
    return first.player


def as_seen(engine: Engine, equilibrium: Profile, seen: Mapping[str, Number]) -> Profile:
    """Single hands come first. Whole ranges then change one decision after another, in the order of play."""
    opponent = _Opponent(engine, equilibrium.on(equilibrium.game.resolving(seen)), seen)
    profile, player = opponent.with_single_hands(), opponent.player
    for decision in (each for each in profile.game.decisions[player] if (player, each) in opponent.shares):
        opponent = _Opponent(engine, profile, seen)
        shifted = opponent.with_shares(decision)  # This refuses what contradicts itself.
        finer = engine.refine(profile, player, decision, opponent.locks(decision))
        profile = shifted if finer.game is profile.game else _Opponent(engine, finer, seen).with_shares(decision)
    return profile


class _Opponent:
    """Hands are judged against the equilibrium and, where that leaves doubt, against somebody who trembles."""

    def __init__(self, engine: Engine, profile: Profile, seen: Mapping[str, Number]) -> None:
        self.engine, self.profile = engine, profile
        stated = frequencies(profile.game, seen)
        self.player = player = observed_player(stated)
        self.given, self.shares = of_hands(profile.game, stated)[player], of_ranges(stated)
        self.trembling = Profile.trembling(profile.game, engine.figure)
        rivals = profile, profile.playing(1 - player, self.trembling.strategies[1 - player])
        self.judges = [spots(engine.evaluate(rival)) for rival in rivals]

    def with_single_hands(self) -> Profile:
        """The actions that were not seen share the rest as before. If none was played, the best takes it."""
        strategy = list(self.profile.strategies[self.player])
        for decision, by_hand in self.given.items():
            mix = {sequence: list(strategy[sequence]) for sequence in decision.sequences}
            worths = [dict(zip(mix, spot.worths(felt=True))) for spot in self._spots(decision)]
            for hand, given in by_hand.items():
                odds = {sequence: chances[hand] for sequence, chances in mix.items() if sequence not in given}
                if odds and not any(odds.values()):
                    ranks = {s: [worth[s][hand] for worth in worths] for s in odds}
                    odds[max(ranks, key=ranks.__getitem__)] = self.engine.figure(ONE)
                rest, before = self.engine.figure(1 - sum(given.values(), ZERO)), summed(list(odds.values()))
                for s, chances in mix.items():
                    chances[hand] = self.engine.figure(given[s]) if s in given else odds[s] * rest / before
            strategy[decision.first : decision.sequences.stop] = mix.values()
        return self.profile.playing(self.player, strategy)

    def with_shares(self, decision: Decision) -> Profile:
        """At the least cost, then with the fewest changes, and then with the hands that it suits best."""
        seen, given = self.shares[self.player, decision], self.given.get(decision, {})
        judged = self._spots(decision)
        if not (met := next((spot for spot in self._ways_here(decision, judged) if spot.reach), None)):
            return self.profile
        presence, mass, (first, second) = met.presence(), met.mass(), (spot.worths(felt=True) for spot in judged)
        whole = summed(presence)

        def free(hand: int) -> list[int]:
            return [action for action, s in enumerate(decision.sequences) if s not in given.get(hand, ())]

        def cost(hand: int, source: int, target: int) -> Cost:
            loss, doubt = ((worths[source][hand] - worths[target][hand]) / mass[hand] for worths in (first, second))
            return loss, 1, doubt

        shares = {choice.sequence - decision.first: self.engine.figure(value) for choice, value in seen}
        shift = Shift(judged[0].mix, [weight / whole for weight in presence], shares, free, cost)
        if not shift.settle(0 if self.engine.exact else _ROUNDING):
            raise InputError(
                f"{listed(map(quote, seen))} contradicts what was seen of single hands there. Change or drop one."
            )
        strategy = list(self.profile.strategies[self.player])
        strategy[decision.first : decision.sequences.stop] = shift.mix
        return self.profile.playing(self.player, strategy)

    def locks(self, decision: Decision) -> Locks:
        board, shares = self.profile.game.board_of(self.player, decision), self.shares[self.player, decision]
        quotas = [Quota(choice.sequence, decision.parent, share, board) for choice, share in shares]
        return Locks({decision: self.given.get(decision, {})}, quotas)

    def _spots(self, decision: Decision) -> list[Spot]:
        return [judge.of(self.player, decision) for judge in self.judges]

    def _ways_here(self, decision: Decision, judged: Sequence[Spot]) -> Iterator[Spot]:
        """The spot with ever more trembling, for one that the equilibrium never leads to. Only cards bar the last."""
        yield from judged
        for profile in self.profile.playing(self.player, self.trembling.strategies[self.player]), self.trembling:
            yield spots(self.engine.evaluate(profile)).of(self.player, decision)
