"""`check`: what a given pair of strategies earns, what it gives away, and where."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from halfstreet import limits
from halfstreet.engines.exact.equilibrium import against_trembles
from halfstreet.engines.exact.form import Behaviour, Profile
from halfstreet.engines.exact.proof import gains
from halfstreet.engines.exact.response import complete, losses
from halfstreet.errors import InputError, at
from halfstreet.formats import strategies
from halfstreet.formats.strategies import StrategyFile
from halfstreet.games.game import FiniteGame, Game
from halfstreet.games.poker.game import BettingGame
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.rationals import Row, figure
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.ev import Convention, convention
from halfstreet.strategy.solution import Mistake, Solution, appraise
from halfstreet.strategy.tables import choices
from halfstreet.study.solve import is_large


def check(game: Game, strategy: Mapping[str, Written] | str | PathLike[str], *, ev: str = "net") -> Solution:
    """Judge a strategy for both players: a table of address to probability, or the path of a strategy file."""
    counting = convention(ev)
    with at("strategy" if isinstance(strategy, Mapping) else fspath(strategy)):
        file = strategies.of(strategy) if isinstance(strategy, Mapping) else strategies.read(Path(strategy))
        notes = _other_parameters(game, file)
        try:
            solution = _judge(game, file, counting)
        except InputError as error:
            raise type(error)(" ".join([str(error), *notes])) from None
    return replace(solution, notes=[*solution.notes, *notes])


def _judge(game: Game, file: StrategyFile, ev: Convention) -> Solution:
    if not isinstance(game, FiniteGame):
        from halfstreet.engines.interval.engine import check_continuous

        return check_continuous(game, file, ev)
    if isinstance(game, BettingGame) and is_large(game) and (file.rounded or game.cells > limits.EXACT_CELLS.most):
        from halfstreet.engines.cfr.engine import check_approximately

        return check_approximately(game, file, ev)
    profile = completed(game, choices(game, file.table, file.rounded))
    return replace(appraise(game, profile, gains(game.form, profile), ev), mistakes=_mistakes(game, profile))


def completed(game: FiniteGame, given: Pair[Row]) -> Profile:
    """The profile that plays best at the decisions left open, to which a player's own choices never lead."""
    form = game.form
    plans = form.plans(both(lambda player: complete(form, player, given[player], aims=())))

    def behaviour(player: Player) -> Behaviour:
        aims = form.felt[player].against(plans[1 - player]), against_trembles(game, form, player)
        return complete(form, player, given[player], aims)

    return both(behaviour)


def _mistakes(game: FiniteGame, profile: Profile) -> list[Mistake]:
    form, found = game.form, []
    for player in PLAYERS:
        payoffs = form.felt[player].against(form.plan(1 - player, profile[1 - player]))
        address = game.addresses[player]
        for cost, played, best in losses(form, player, payoffs, profile[player]):
            found.append(Mistake(player + 1, address[played], address[best], figure(cost)))
    return sorted(found, key=lambda mistake: -mistake.cost)


def _other_parameters(game: Game, file: StrategyFile) -> list[str]:
    differing = [
        f"-p {name}={file.parameters[name]}"
        for name, value in game.arguments.items()
        if str(file.parameters.get(name, value)) != str(value)
    ]
    return [f"The file was solved with other parameters. To use them, add {' '.join(differing)}."] if differing else []
