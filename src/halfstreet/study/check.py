"""`check`: what a given pair of strategies earns, what it gives away, and where."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from halfstreet.engines.chooser import choose
from halfstreet.engines.engine import Engine
from halfstreet.errors import InputError, at
from halfstreet.formats import strategies
from halfstreet.formats.strategies import StrategyFile
from halfstreet.games.game import Game, address
from halfstreet.numbers.expressions import Written
from halfstreet.numbers.rationals import ONE, ZERO
from halfstreet.seats import PLAYERS, Pair, Player, both
from halfstreet.strategy.ev import Convention, convention
from halfstreet.strategy.frequencies import Fixed
from halfstreet.strategy.profile import Profile, summed
from halfstreet.strategy.solution import Mistake, Solution
from halfstreet.strategy.spots import spots
from halfstreet.strategy.tables import choices

# By how much one decision's probabilities may miss 1: in a solution that is not exact, and in any table of floats.
_ANY_SUM, _FLOAT_SUM = ONE * 10**9, ONE / 10**9
_ROUNDING = 1e-12  # of the game's scale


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
    engine, game = choose(game, patient=not file.rounded), game.resolving(file.table)
    given = choices(game, file.table, _ANY_SUM if file.rounded else ZERO if engine.exact else _FLOAT_SUM)
    profile = _completed(engine, game, given)
    play = engine.evaluate(profile)
    mistakes = both(lambda player: list(_mistakes(engine, profile, player)))
    least = 0 if engine.exact else _ROUNDING * float(game.scale)
    return Solution(
        _play=play,
        exact=engine.exact,
        values=both(play.value),
        felt_values=both(lambda player: play.value(player, felt=True)),
        gains=both(lambda player: sum((mistake.cost for mistake in mistakes[player]), play.figure(ZERO))),
        ev=ev,
        mistakes=sorted((m for own in mistakes for m in own if m.cost > least), key=lambda m: -m.cost),
    )


def _completed(engine: Engine, game: Game, given: Pair[Fixed]) -> Profile:
    """The profile that plays best at the decisions left open, to which a hand's own choices never lead."""
    stated = profile = Profile.stated(game, given, engine.figure)
    for player in PLAYERS:
        named = sum(len(row) for by_hand in given[player].values() for row in by_hand.values())
        if named < (len(game.lines[player]) - 1) * len(game.cards.ranges[player]):
            profile = profile.taking(player, engine.respond(stated, player, given[player]))
    return profile


def _mistakes(engine: Engine, profile: Profile, player: Player) -> Iterator[Mistake]:
    """Each action that a best response would not take. The costs add up to what that response gains."""
    response = engine.evaluate(engine.respond(profile, player))
    played, best = spots(engine.evaluate(profile.on(response.game))), spots(response)
    for decision in response.game.decisions[player]:
        worths = best.of(player, decision).worths(felt=True)
        better = [row.index(max(row)) for row in zip(*worths)]
        lines, spot = decision.addresses, played.of(player, decision)
        held = spot.held()
        for action, taken in enumerate(spot.mix):
            figures = enumerate(zip(held, taken, better))
            costs = [weight * often * (worths[other][h] - worths[action][h]) for h, (weight, often, other) in figures]
            instead = [other if cost else None for other, cost in zip(better, costs)]
            for name, hands in response.game.cards.addressed(player, instead.__getitem__) if any(costs) else ():
                if costs[hands[0]]:
                    cost = summed([costs[hand] for hand in hands]) / response.deals
                    yield Mistake(
                        player + 1, address(name, lines[action]), address(name, lines[better[hands[0]]]), cost
                    )


def _other_parameters(game: Game, file: StrategyFile) -> list[str]:
    differing = [
        f"-p {name}={file.parameters[name]}"
        for name, value in game.arguments.items()
        if str(file.parameters.get(name, value)) != str(value)
    ]
    return [f"The file was solved with other parameters. To use them, add {' '.join(differing)}."] if differing else []
