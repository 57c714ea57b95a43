"""`solve`: the one place that chooses a method for a game."""

from collections.abc import Mapping
from dataclasses import replace

from halfstreet.engines.exact.equilibrium import equilibrium
from halfstreet.engines.exact.extremes import spans
from halfstreet.engines.exact.form import SequenceForm
from halfstreet.errors import InputError, at, unknown
from halfstreet.games.cards.holdem.river import RiverDeal
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.rationals import ZERO, Figure, figure
from halfstreet.seats import Pair
from halfstreet.strategy import frequencies
from halfstreet.strategy.ev import Convention, convention
from halfstreet.strategy.frequencies import Frequency
from halfstreet.strategy.locks import locked_form
from halfstreet.strategy.solution import Solution, appraise
from halfstreet.study.equilibria import enumerated, with_equilibria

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
        from halfstreet.engines.interval.engine import solve_continuous

        return solve_continuous(game, locks or {}, all, counting)
    with at("lock"):
        stated = frequencies.frequencies(game, locks or {})
    if isinstance(game, BettingGame) and (method == "cfr" or (not method and is_large(game))):
        if all:
            cause = (
                "CFR finds only one equilibrium" if method else "this game is past the limit for a quick exact answer"
            )
            raise InputError(f"{game.name}: {cause}, so use --all on a smaller game, or with --method exact.")
        from halfstreet.engines.cfr.engine import solve_approximately

        return replace(solve_approximately(game, stated, counting, accuracy), locks=frequencies.table(stated))
    return _solve_exactly(game, stated, counting, all)


def is_large(game: BettingGame) -> bool:
    """Whether CFR is the better default. Card removal in hold'em makes each exact step much dearer."""
    return game.cells > (_QUICK_RIVER_CELLS if isinstance(game.deal, RiverDeal) else _QUICK_CELLS)


def _solve_exactly(game: FiniteGame, stated: list[Frequency], ev: Convention, everything: bool) -> Solution:
    form = locked_form(game, stated)
    # What may pass a limit comes first, so that a refusal comes at once.
    found = enumerated(game, form) if everything and not form.constant_sum else None
    ranges = _spans(game, form) if everything and form.constant_sum else None
    solution = appraise(game, equilibrium(game, form), (ZERO, ZERO), ev)
    solution = replace(solution, spans=ranges, locks=frequencies.table(stated))
    if everything and not (isinstance(game, BettingGame) and form.constant_sum):
        return with_equilibria(solution, form, found)
    return solution


def _spans(game: FiniteGame, form: SequenceForm) -> dict[str, Pair[Figure]]:
    return {
        game.addresses[player][sequence]: (figure(least), figure(most))
        for player, found in enumerate(spans(form))
        for sequence, (least, most) in found.items()
    }
