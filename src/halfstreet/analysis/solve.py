"""`solve`: the one place that chooses a method for a game."""

from collections.abc import Mapping
from dataclasses import replace

from halfstreet.analysis.ev import Convention, convention
from halfstreet.analysis.solution import Solution, appraise
from halfstreet.errors import InputError, at, listed, quote, unknown
from halfstreet.holdem.deal import RiverDeal
from halfstreet.model import frequencies
from halfstreet.model.betting import BettingGame
from halfstreet.model.expressions import Written
from halfstreet.model.frequencies import Frequency
from halfstreet.model.game import FiniteGame, Game
from halfstreet.model.numbers import PLAYERS, ZERO, figure
from halfstreet.model.sequence import SequenceForm
from halfstreet.solvers.equilibrium import equilibrium
from halfstreet.solvers.maximin import plans_of
from halfstreet.solvers.simplex import InfeasibleError
from halfstreet.solvers.spans import spans

_METHODS = "exact", "cfr"
_QUICK_CELLS, _QUICK_RIVER_CELLS = 60_000, 4_000  # hands × nodes


def solve(
    game: Game,
    *,
    locks: Mapping[str, Written] | None = None,
    all: bool = False,
    ev: str = "net",
    method: str | None = None,
    accuracy: Written | None = None,
) -> Solution:
    """An equilibrium with its proof.

    `locks` holds addresses to probabilities. `all` adds `spans`, or `equilibria`. `ev` says how the money of hands
    and actions is counted. `method` is "exact" or "cfr", by default whichever suits the game's size; CFR stops at an
    exploitability of `accuracy`, in chips or as a percentage of the pot.
    """
    counting = convention(ev)
    if (method := method and method.lower()) not in (None, *_METHODS):
        raise unknown("method", str(method), _METHODS)
    if method == "cfr" and not isinstance(game, BettingGame):
        raise InputError(f"{game.name}: CFR is for betting games with finitely many hands. Leave out --method.")
    if not isinstance(game, FiniteGame):
        from halfstreet.analysis.continuous import solve_continuous

        return solve_continuous(game, locks or {}, all, counting)
    with at("lock"):
        stated = frequencies.frequencies(game, locks or {})
    if isinstance(game, BettingGame) and (method == "cfr" or (not method and is_large(game))):
        if all:
            cause = (
                "CFR finds only one equilibrium" if method else "this game is past the limit for a quick exact answer"
            )
            raise InputError(f"{game.name}: {cause}, so use --all on a smaller game, or with --method exact.")
        from halfstreet.analysis.approximate import solve_approximately

        return replace(solve_approximately(game, stated, counting, accuracy), locks=frequencies.table(stated))
    return _solve_exactly(game, stated, counting, all)


def is_large(game: BettingGame) -> bool:
    """Whether CFR is the better default. Card removal in hold'em makes each exact step much dearer."""
    return game.cells > (_QUICK_RIVER_CELLS if isinstance(game.deal, RiverDeal) else _QUICK_CELLS)


def locked_form(game: FiniteGame, stated: list[Frequency]) -> SequenceForm:
    """The game's form under these locks, once it is known that they can all be kept."""
    if not stated:
        return game.form
    with at("lock"):
        if not _can_keep(game, stated):
            for entry in list(stated):
                if not _can_keep(game, rest := [other for other in stated if other is not entry]):
                    stated = rest
            named = listed(quote(f"{entry.address}={entry.value}") for entry in stated)
            raise InputError(f"no strategy keeps {named} together. Change or drop one.")
        return replace(game.form, locks=frequencies.locks(game, stated))


def _can_keep(game: FiniteGame, stated: list[Frequency]) -> bool:
    form = replace(game.form, locks=frequencies.locks(game, stated))
    try:
        for player in PLAYERS:
            if form.locks[player].quotas:
                plans_of(form, player).maximize({})
    except InfeasibleError:
        return False
    return True


def _solve_exactly(game: FiniteGame, stated: list[Frequency], ev: Convention, everything: bool) -> Solution:
    with at(game.name):
        form = game.form
    if stated:
        form = locked_form(game, stated)
    ranges = None
    if everything and form.constant_sum:
        ranges = {
            game.addresses[player][sequence]: (figure(least), figure(most))
            for player, found in enumerate(spans(form))
            for sequence, (least, most) in found.items()
        }
    solution = appraise(game, equilibrium(game, form), (ZERO, ZERO), ev)
    solution = replace(solution, spans=ranges, locks=frequencies.table(stated))
    if everything and not (isinstance(game, BettingGame) and form.constant_sum):
        from halfstreet.analysis.equilibria import with_equilibria

        solution = with_equilibria(solution, form)
    return solution
