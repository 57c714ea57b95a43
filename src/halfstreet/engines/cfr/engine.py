"""`solve`, `check` and `exploit` in floating point, for betting games too large to treat exactly."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TypeAlias, cast

import numpy as np

from halfstreet.engines.cfr import tables
from halfstreet.engines.cfr.compiler import Stopwatch
from halfstreet.engines.cfr.form import Form, form_of
from halfstreet.engines.cfr.kernels import Array
from halfstreet.engines.cfr.play import FloatPlay, by_sequence
from halfstreet.engines.cfr.search import Judged, judge, search, unblocked
from halfstreet.errors import InputError, at, quote
from halfstreet.formats.games import loads
from halfstreet.formats.strategies import StrategyFile
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.expressions import Written, share
from halfstreet.numbers.rationals import ONE, Number, total
from halfstreet.seats import PLAYERS, Player, both
from halfstreet.strategy.ev import Convention
from halfstreet.strategy.frequencies import Frequency
from halfstreet.strategy.large_solution import LargeSolution, addresses
from halfstreet.strategy.solution import Mistake, Solution

# A strategy, its value against what was seen, and its value against a best response.
Stance: TypeAlias = tuple[Mapping[str, float], float, float]

_USUAL = ONE / 1_000  # accuracy, as a share of the pot
_FINEST = ONE / 10**8
_ROUNDING = 1e-12  # of the pot
_TIE = 1e-7  # of the pot: actions that earn within this of each other are equally good exploits
_LEAST_UNBLOCKED = 1e-6  # With less, float64 has fewer than ten digits left.
_EXTREME = 10**90  # Two weights and a stake of this size still multiply in float64.


def solve_approximately(
    game: BettingGame, stated: list[Frequency], ev: Convention, accuracy: Written | None
) -> Solution:
    with at("accuracy"):
        target = _chips(game, accuracy)
    watch = Stopwatch()
    with watch.running():
        form = _form(game)
        with at("lock"):
            form, quotas = tables.locked(game, form, stated)
    _start_up()
    with watch.running():
        found = search(form, target, float(_pot(game)), quotas)
    return replace(
        _solution(game, form, found, ev),
        iterations=found.iterations,
        seconds=watch.seconds,
        notes=_shortfall(game, found, target),
        _interrupted=found.ending == "interrupted",
    )


def check_approximately(game: BettingGame, file: StrategyFile, ev: Convention) -> Solution:
    form = _form(game)
    given = tables.choices(game, form, file.table, file.rounded)
    fixed = both(lambda player: np.nan_to_num(given[player]))
    payoffs = both(lambda player: form.payoffs(player, form.plan(1 - player, fixed[1 - player])))

    def completed(player: Player) -> Array:
        held = form.locked(player, np.isnan(given[player]), fixed[player])
        return held.behaviour(player, held.bests(player, held.best(player, payoffs[player].copy())))

    found = judge(form, both(completed))
    mistakes = [m for player in PLAYERS for m in _mistakes(game, form, player, found.plans[player], payoffs[player])]
    return replace(_solution(game, form, found, ev), mistakes=sorted(mistakes, key=lambda mistake: -mistake.cost))


def exploit_approximately(game: BettingGame, seen: list[Frequency]) -> tuple[Player, Stance, Stance]:
    """Who exploits, their equilibrium, and the safest of their best responses to what was seen."""
    from halfstreet.engines.cfr.opponent import as_seen

    other, player = seen[0].player, 1 - seen[0].player
    form = _form(game)
    equilibrium = _uninterrupted(game, form).behaviours
    with at("seen"):
        opposing = form.plan(other, as_seen(game, form, equilibrium, seen))
    money = form.unbiased(game)
    payoffs = money.payoffs(player, opposing)
    slack = _TIE * float(_pot(game)) * money.opposition[player]
    bests = money.bests(player, money.best(player, payoffs.copy()), slack)
    maximal = _uninterrupted(game, money.locked(player, bests, money.table(player))).behaviours

    def stance(behaviour: Array) -> Stance:
        plan = money.plan(player, behaviour)
        worst_case = -money.mean(other, money.best(other, money.payoffs(other, plan))[0])
        strategy = dict(zip(addresses(game, player), by_sequence(game, form, player, behaviour)[1:]))
        return strategy, money.earned(player, plan, payoffs), worst_case

    return player, stance(equilibrium[player]), stance(maximal[player])


@cache
def _start_up() -> None:
    """Solve the least of games, since numba's first look at each kernel's arguments takes longer than a river."""
    game = cast(BettingGame, loads("pot = 1\ndeck = 2", "start-up"))
    _uninterrupted(game, form_of(game))


def _uninterrupted(game: BettingGame, form: Form) -> Judged:
    if (found := search(form, _chips(game, None), float(_pot(game)))).ending == "interrupted":
        raise KeyboardInterrupt
    return found


def _form(game: BettingGame) -> Form:
    """The game as arrays, unless its numbers are beyond floating point."""
    amounts = [_pot(game), max(max(node.put) for node in game.tree.nodes), total(abs(b.amount) for b in game.biases)]
    if amounts[0] * _EXTREME > 1 and max(amounts) < _EXTREME:
        form = form_of(game)
        if 1 / _EXTREME**2 < form.mass < _EXTREME**2 and unblocked(form) > _LEAST_UNBLOCKED:
            return form
    raise InputError(
        f"{game.name}: its amounts or weights are too extreme for floating point. "
        "Bring them nearer to 1, or use --method exact."
    )


def _pot(game: BettingGame) -> Number:
    """What accuracy is a share of. Without a pot, the least that can be at stake stands in for it."""
    return game.tree.rules.pot or min(filter(None, (max(node.put) for node in game.tree.nodes)), default=ONE)


def _chips(game: BettingGame, accuracy: Written | None) -> float:
    pot = _pot(game)
    if accuracy is None:
        return float(pot * _USUAL)
    chips = share(accuracy, game.arguments) * (pot if str(accuracy).rstrip().endswith("%") else 1)
    if chips < pot * _FINEST:
        raise InputError(
            f"CFR cannot reach {quote(accuracy)}. Ask for {_percentage(float(_FINEST))} of the pot or more, like 0.1%, "
            "or use --method exact."
        )
    return float(chips)


def _solution(game: BettingGame, form: Form, found: Judged, ev: Convention) -> Solution:
    won = found.felt[0]
    if game.biases:
        won = form.earned(0, found.plans[0], form.unbiased(game).payoffs(0, found.plans[1]))
    values = won, 0 - won  # `-won` could be -0.0
    play = FloatPlay(game, form, found.behaviours, found.plans)
    return LargeSolution(
        game=game,
        exact=False,
        values=values,
        felt_values=found.felt if game.biases else values,
        gains=found.gains,
        ev=ev,
        _played=game,
        _profile=play.profile,
        _play=play,
    )


def _shortfall(game: BettingGame, found: Judged, target: float) -> list[str]:
    missed = f"the accuracy asked for, {_percentage(target / float(_pot(game)))} of the pot"
    if found.exploitability <= target:
        return []
    if found.ending == "interrupted":
        return [f"Interrupted before {missed}. This is the answer so far."]
    why = "it improves too slowly" if game.kind.zero_sum else "with these biases it need not converge"
    return [f"CFR cannot reach {missed}: {why}. This is its best answer. --method exact solves small games."]


def _percentage(part: float) -> str:
    return f"{np.format_float_positional(100 * part, precision=3, fractional=False, trim='-')}%"


def _mistakes(game: BettingGame, form: Form, player: Player, plan: Array, payoffs: Array) -> list[Mistake]:
    """As `model.response.losses` counts them: the costs add up to the player's gain."""
    worth, hands = form.best(player, payoffs), game.deal.ranges[player]
    costs = plan * (form.totals(player, worth, np.maximum) - worth) * form.ranges[player].weights / form.mass
    least, found = _ROUNDING * float(_pot(game)), []
    for node, (_, actions) in zip(game.tree.turns(player), form.decisions(player)):
        lines = [action.line for action in node.children]
        played, held = np.nonzero(costs[actions] > least)
        columns = played, held, worth[actions].argmax(axis=0)[held], costs[actions][played, held]
        found += [
            Mistake(player + 1, f"{hands[hand].name}:{lines[action]}", f"{hands[hand].name}:{lines[best]}", cost)
            for action, hand, best, cost in zip(*(column.tolist() for column in columns))
        ]
    return found
