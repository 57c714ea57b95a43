"""The sensible equilibrium of a finite game.

Users copy what they see, so of all equilibria this picks one that takes no action that iterated weak dominance
removes, and that earns most against an opponent who trembles (after Miltersen and Sørensen, "Computing a
quasi-perfect equilibrium of a two-player game", 2010). That opponent takes every action with every hand, but mostly
checks, calls a bet with the better half of their range, and calls each raise with the best third of that. So spots off
the path are played soundly, and where hands are free to swap, the strongest bet for value and the weakest bluff.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from halfstreet import limits, progress
from halfstreet.engines.exact.dominance.poker import dominated
from halfstreet.engines.exact.dominance.trees import eliminated
from halfstreet.engines.exact.form import Behaviour, Plan, Profile, SequenceForm
from halfstreet.engines.exact.general_sum import general_sum_plans
from halfstreet.engines.exact.maximin import optimal_faces, optimal_plans
from halfstreet.engines.exact.proof import prove
from halfstreet.engines.exact.response import complete
from halfstreet.games.game import FiniteGame
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.linear.program import Program
from halfstreet.numbers.rationals import ONE, Number, Vector
from halfstreet.seats import Pair, Player, both

# The odds of each action with a weak hand and with a strong one. They are primes, so that lines seldom tie.
_TREMBLES = {"fold": (61, 2), "check": (11, 11), "call": (2, 59), "bet": (1, 1), "raise": (1, 3)}


@dataclass(frozen=True)
class Taste:
    """What a player goes by where the equilibrium leaves them free."""

    removed: set[int]  # sequences
    trembles: Vector  # what each sequence earns against an opponent who trembles


def equilibrium(game: FiniteGame, form: SequenceForm | None = None) -> Profile:
    """A proved equilibrium of the game, or of a locked `form` of it."""
    form = form or game.form
    progress.report("Removing dominated actions")
    taste = tastes(game, form)
    if form.constant_sum:
        progress.report("Solving the linear program")
        faces = optimal_faces(form)
        progress.report("Choosing among the equilibria")
        plans = both(lambda player: favourite(faces[player], taste[player]))
    else:
        limits.GENERAL_SEQUENCES.check(sum(form.sizes))
        removed, trembles = both(lambda p: taste[p].removed), both(lambda p: taste[p].trembles)
        plans = general_sum_plans(form, removed, trembles, _unbiased(game, form))
    progress.report("Proving the answer")
    return finished(form, plans, taste)


def tastes(game: FiniteGame, form: SequenceForm) -> Pair[Taste]:
    removed: Pair[set[int]] = (set(), set())
    if isinstance(game, BettingGame):
        for removal in dominated(game, both(lambda player: _locked_hands(game, form, player))):
            removed[removal.action.actor].add(game.sequences[removal.action.index][removal.hand])
    elif not any(form.locks):
        for entry in eliminated(form):
            removed[entry.player].add(entry.sequence)
    return both(lambda player: Taste(removed[player], against_trembles(game, form, player)))


def against_trembles(game: FiniteGame, form: SequenceForm, player: Player) -> list[Number]:
    return form.felt[player].against(form.plan(1 - player, trembling(game, 1 - player)))


def favourite(face: Program, taste: Taste) -> Plan:
    """The plan that a player likes best, of those in a program whose first variables are their sequences."""
    face.forbid(taste.removed)
    return face.maximize(dict(enumerate(taste.trembles))).point[: len(taste.trembles)]


def finished(form: SequenceForm, plans: Pair[Plan], taste: Pair[Taste]) -> Profile:
    """The proved profile behind equilibrium plans, with best play at the decisions that a plan never leads to."""

    def behaviour(player: Player) -> Behaviour:
        aims = form.felt[player].against(plans[1 - player]), taste[player].trembles
        return complete(form, player, form.choices(player, plans[player]), aims, taste[player].removed)

    return prove(form, both(behaviour))


def trembling(game: FiniteGame, player: Player) -> Behaviour:
    if not isinstance(game, BettingGame):
        return game.form.uniform(player)
    behaviour, hands = [ONE], len(game.deal.ranges[player])
    for node in game.tree.turns(player):
        weak, strong = zip(*(_TREMBLES[child.verb] for child in node.children if child.verb))
        raises = sum(step.verb == "raise" for step in node.path())
        best = -(-hands // (2 * 3**raises))
        for odds, count in (weak, hands - best), (strong, best):
            behaviour += [ONE * part / sum(odds) for part in odds] * count
    return behaviour


def _unbiased(game: FiniteGame, form: SequenceForm) -> Pair[Vector]:
    """How players who care for money alone would lean. Lemke's path from there is short."""
    plain = replace(form, felt=form.money)
    if isinstance(game, BettingGame):
        return optimal_plans(plain)
    return both(lambda player: against_trembles(game, plain, player))


def _locked_hands(game: BettingGame, form: SequenceForm, player: Player) -> Sequence[int]:
    """A lock may force a dominated action on its hand, or, if it is on a whole range, on any hand."""
    locks, hands = form.locks[player], range(len(game.deal.ranges[player]))
    if locks.quotas:
        return hands
    actions = [game.sequences[child.index] for node in game.tree.turns(player) for child in node.children]
    return [hand for hand in hands if locks and any(action[hand] in locks.fixed for action in actions)]
