"""The opponent as they were seen: the equilibrium, changed only as far as the observations demand."""

from collections.abc import Sequence

from halfstreet.engines.exact.equilibrium import trembling
from halfstreet.engines.exact.form import Behaviour, Decision, Profile
from halfstreet.engines.exact.response import played_values
from halfstreet.errors import InputError, listed, quote
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.games.poker.lines import Node
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.linear.simplex import InfeasibleError
from halfstreet.numbers.rationals import ONE, Number, Row, Vector, total
from halfstreet.seats import Player, seated
from halfstreet.strategy.frequencies import Frequency, fixed
from halfstreet.strategy.play import Play


def observed_player(seen: Sequence[Frequency]) -> Player:
    first = seen[0]
    if other := next((entry for entry in seen if entry.player != first.player), None):
        raise InputError(
            f"{quote(first.address)} is player {first.player + 1}'s and {quote(other.address)} is player "
            f"{other.player + 1}'s, but an exploit answers one opponent. Keep the observations of one player."
        )
    return first.player


def as_seen(game: FiniteGame, equilibrium: Profile, seen: Sequence[Frequency]) -> Behaviour:
    player = observed_player(seen)
    model = _Opponent(game, player, equilibrium, fixed(game, list(seen)))
    if isinstance(game, BettingGame):
        shares = {entry.target: entry for entry in seen}
        for node in game.tree.turns(player):
            if here := {action: shares[action] for action in node.children if action in shares}:
                model.shift(game, node, here)
    return model.behaviour


class _Opponent:
    def __init__(self, game: FiniteGame, player: Player, equilibrium: Profile, given: Row) -> None:
        self.form, self.player, self.given = game.form, player, given
        self.behaviour = list(equilibrium[player])
        # Hands are judged against the equilibrium, and where that leaves doubt, against one who trembles.
        self.rivals = equilibrium[1 - player], trembling(game, 1 - player)
        worths = self._worths()
        for decision in self.form.decisions[player]:
            if any(sequence in given for sequence in decision.sequences):
                self._override(decision, worths)

    def _worths(self) -> list[Vector]:
        form, player = self.form, self.player
        payoffs = (form.felt[player].against(form.plan(1 - player, rival)) for rival in self.rivals)
        return [played_values(form, player, payoff, self.behaviour) for payoff in payoffs]

    def _override(self, decision: Decision, worths: list[Vector]) -> None:
        """The actions that were not seen share the rest as before. If none was played, the best takes it."""
        behaviour = self.behaviour
        others = [sequence for sequence in decision.sequences if sequence not in self.given]
        if others and not any(behaviour[sequence] for sequence in others):
            behaviour[max(others, key=lambda sequence: [worth[sequence] for worth in worths])] = ONE
        before = total(behaviour[sequence] for sequence in others)
        rest = 1 - total(self.given[sequence] for sequence in decision.sequences if sequence in self.given)
        for s in decision.sequences:
            behaviour[s] = self.given[s] if s in self.given else behaviour[s] * rest / before

    def shift(self, game: BettingGame, node: Node, shares: dict[Node, Frequency]) -> None:
        """Meet whole-range frequencies at one decision: at the least cost, and then with the fewest changes."""
        reach, presence = self._range(game, node)
        program, worths = Program(), self._worths()
        aims: list[Row] = [{}, {}, {}]  # value, mass left as it was, value against trembles
        rows: dict[Node, Row] = {action: {} for action in node.children}
        parts: dict[int, range] = {}
        for hand in (hand for hand, weight in enumerate(presence) if weight):
            sequences = {action: game.sequences[action.index][hand] for action in node.children}
            for action, s in sequences.items():
                kept, added = parts[s] = program.variables(2)
                program.at_most({kept: ONE}, self.behaviour[s])
                if s in self.given:
                    program.equal({kept: ONE, added: ONE}, self.given[s])
                rows[action] |= dict.fromkeys(parts[s], presence[hand] / total(presence))
                aims[0] |= dict.fromkeys(parts[s], reach[hand] * worths[0][s])
                aims[1][kept] = presence[hand]
                aims[2] |= dict.fromkeys(parts[s], reach[hand] * worths[1][s])
            program.equal({variable: ONE for s in sequences.values() for variable in parts[s]}, ONE)
        for action, entry in shares.items():
            program.equal(rows[action], entry.value)
        try:
            point = program.maximize_in_turn(*aims).point
        except InfeasibleError:
            named = listed(quote(f"{entry.address}={entry.value}") for entry in shares.values())
            raise InputError(f"{named} contradicts what was seen of single hands there. Change or drop one.") from None
        for sequence, (kept, added) in parts.items():
            self.behaviour[sequence] = point[kept] + point[added]

    def _range(self, game: BettingGame, node: Node) -> tuple[Vector, list[Number]]:
        """By hand: its own reach, and its weight among the times that the spot comes up."""
        player, hands = self.player, game.deal.ranges[self.player]
        for own in self.behaviour, trembling(game, player):
            for rival in self.rivals:
                play = Play(game, seated(player, own, rival))
                reach = play.reach(node, player)
                if any(presence := [h.weight * r * m for h, r, m in zip(hands, reach, play.mass(node, player))]):
                    return reach, presence
        raise AssertionError("two players who tremble reach every line")
